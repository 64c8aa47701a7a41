#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "engine/base/score.h"
#include "engine/base/values.h"
#include "engine/cib/evaluator.h"

namespace forebeat {

// The feature set that graphs and new history entries are marked with.
inline constexpr std::string_view kFeatureSet = "3.20.1";

enum class QuorumPolicy : std::uint8_t { kStop, kFreeze, kIgnore, kDemote, kFence };
enum class PlacementStrategy : std::uint8_t { kDefault, kUtilization, kMinimal, kBalanced };
enum class HealthStrategy : std::uint8_t {
  kNone,
  kMigrateOnRed,
  kOnlyGreen,
  kProgressive,
  kCustom
};

// The cluster options and the facts on <cib> that scheduling reads, as they are in effect.
struct ClusterOptions {
  bool has_quorum = false;
  MaybeText dc_id;
  MaybeText feature_set;
  MaybeText cluster_name;

  QuorumPolicy quorum_policy = QuorumPolicy::kStop;
  bool symmetric = true;
  bool maintenance_mode = false;
  bool stop_all_resources = false;
  bool stop_orphan_resources = true;
  bool cancel_orphan_operations = true;
  bool start_failure_is_fatal = true;
  bool startup_probes = true;
  bool remove_after_stop = false;
  bool shutdown_lock = false;
  IntervalMs shutdown_lock_limit = 0;
  IntervalMs node_pending_timeout = 0;

  bool fencing_enabled = true;
  std::string_view fencing_action = "reboot";
  bool have_watchdog = false;
  bool startup_fencing = true;
  bool concurrent_fencing = true;
  bool fence_remote_without_quorum = false;
  bool unfencing_in_use = false;
  IntervalMs priority_fencing_delay = 0;

  PlacementStrategy placement_strategy = PlacementStrategy::kDefault;
  HealthStrategy health_strategy = HealthStrategy::kNone;
  HealthScores health_scores;
  Score health_base = 0;  // Only under the progressive strategy.

  // Passed on to the graph as they were written.
  std::string_view cluster_delay = "60s";
  std::string_view fencing_timeout = "60s";
  std::string_view batch_limit = "0";
  MaybeText migration_limit;  // Only if it is a positive number.
};

ClusterOptions read_cluster_options(const Document& document, Evaluator& evaluator,
                                    Diagnostics& diagnostics);

// Every option that the release knows, under each of its names.
std::vector<std::string_view> cluster_option_names(const Release& release = {});

}  // namespace forebeat
