#pragma once

// Follows every service and node from input to input.
//
// Inputs are only the moments at which something went wrong or was asked for. What came of it is in
// the next one's history, with the time of each operation, so a service is followed through those.
// Where a cleanup, fencing or restart has erased them, the plan is presumed to have been carried
// out, and an outage has no end until a later input confirms that. During a partition it works if
// it does on any side.

#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "engine/analysis/history/outages.h"
#include "engine/analysis/history/passage.h"
#include "engine/analysis/history/timeline.h"
#include "engine/analysis/history/watch.h"

namespace forebeat::history {

class Lanes {
 public:
  // Which entries stand for the two ends of a passage.
  struct Entries {
    std::size_t before = 0;
    std::size_t after = 0;
  };

  // Applies the operations and the fencing between two inputs. `judged` says what came of each plan
  // of the first. Call `show` next.
  void follow(const Passage& passage, std::span<const Intent> judged, Entries entries);
  // Takes what an input shows. `others` are the latest inputs of the other sides of a partition.
  void show(const Sighting& sighting, std::size_t entry, std::span<const Sighting* const> others);

  // Fills in the lanes, and returns the outages in the order of their beginnings.
  std::vector<Outage> finish(Timeline& timeline) &&;

 private:
  using Nodes = std::set<std::string, std::less<>>;

  struct Service {
    Lane lane;
    Nodes working;
    Nodes promoted;
    Nodes presumed;  // Among `working`.
    bool promotable = false;
    bool wanted = true;
    bool promotion_wanted = true;
    bool expected = false;  // It has worked, or has been tried, since it was last meant to stop.
    bool promotion_expected = false;
    Outages outages;
    Outages role_outages;
    bool is_left_alone = false;  // It is in maintenance or unmanaged.
    bool is_cloned = false;
    bool went_with_node = false;  // It is down only as far as that node is.
    Watch watch;
    // By node: when a side without quorum began to stop or demote it, which fencing then erases.
    std::map<std::string, EpochSeconds, std::less<>> given_up_at;
  };

  Service* find_service(const Sighting& sighting, std::string_view resource);
  Lane& lane_of(const std::string& node);
  void take_settings(const Sighting& sighting);
  // If the node has only been shut down, what the cluster may not touch is presumed to run on.
  void lose_node(std::string_view node, const When& when, bool is_clean = false);
  // From then on it may have stopped there, at a time that no input has.
  static void doubt(Service& service, const std::string& node, EpochSeconds since);
  void doubt_node(const std::string& node, EpochSeconds since);
  static void leave(Service& service, const std::string& node, const When& when,
                    bool only_role = false);
  void lose_nodes(const Passage& passage, const Operation* next, Entries entries, Names& going);
  void stop_for_shutdown(const Passage& passage, std::size_t entry);
  // Those of the plan's steps that follow `shown`, or all of them if that is null.
  void presume(const Passage& passage, const Plan& plan, const Operation* shown, std::size_t entry);
  static When death_of(const Service& service, std::optional<EpochSeconds> last_seen,
                       EpochSeconds known, std::size_t entry);
  static void confirm(Service& service, const analysis::Instance& instance, EpochSeconds time);
  void note_survivors(const Passage& passage);
  void note_what_is_given_up(const Sighting& sighting);
  void note_returns(const Passage& passage, std::size_t entry);
  void note_instances_from_gap(const Passage& passage);
  void note_erasures(const Passage& passage);
  void expect_what_lost_nodes_ran(const Sighting& first);
  static void reopen(Service& service, EpochSeconds known);
  static void disprove(const Passage& passage, Service& service, const std::string& node,
                       const When& found_dead);
  static void arrive(const Passage& passage, const Operation& result, Service& service,
                     std::size_t entry);
  void apply(const Passage& passage, const Operation& result, Entries entries);
  void reconcile(Service& service, const analysis::Snapshot::Resource& resource,
                 const Sighting& sighting, std::span<const Sighting* const> others,
                 std::size_t entry);
  void show_nodes(const Sighting& sighting, std::span<const Sighting* const> others);
  static void update(Service& service, const When& when);

  std::map<std::string, Service, std::less<>> services_;
  Names service_order_;
  std::vector<Lane> nodes_;
  // Of the passage that was followed last.
  std::optional<EpochSeconds> last_seen_;
  Nodes fenced_;
};

}  // namespace forebeat::history
