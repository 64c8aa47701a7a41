#pragma once

// What happened to a cluster, as plain values. api/history.proto lists the codes and states.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/analysis/diff/shown_values.h"
#include "engine/analysis/explain/explanation.h"
#include "engine/base/values.h"

namespace forebeat::history {

using Names = std::vector<std::string>;

// One thing in which an input differs from the one before.
struct Change {
  std::string_view code;  // A constant.
  std::string description;
  Names resources;
  Names nodes;
  // It comes from outside the cluster, and so can begin an incident. The rest are its own doing.
  bool is_root = false;
  bool is_old = false;  // It came well before, while inputs are missing.
  std::vector<analysis::ValueChange> values;
  // Of a failed operation.
  std::string operation;
  std::string meaning;
  std::string exit_reason;
  // Of an edit.
  std::string xml_id;
  std::string user;
  std::string tool;
  std::string origin;
};

enum class Result : std::uint8_t { kNone, kDone, kInterrupted, kUnknown, kFailed, kBlocked };

// One line of a transition's summary, and what came of it.
struct Intent {
  bool is_fencing() const { return action == "fence" && resource.empty(); }

  std::string action;
  std::string resource;  // Of the fencing of a guest, its launcher.
  Names nodes;
  std::string description;
  std::string why;
  analysis::Weight weight = analysis::Weight::kLink;  // Of the weightiest cause.
  Result result = Result::kUnknown;
  std::string detail;
};

// A leftover that keeps a resource off a node: a ban, or a fail count at its threshold.
struct Obstacle {
  std::string resource;  // That it holds up, which need not be the one that it is about.
  std::string node;
  std::string xml_id;
  std::string description;
  bool leaves_it_stopped = false;
};

struct Entry {
  enum class Kind : std::uint8_t { kTransition, kGap, kDamaged, kFinalState };

  Kind kind = Kind::kTransition;
  EpochSeconds time = 0;  // 0 if nothing tells it.
  std::string input;
  std::string dc;
  int incident = 0;
  std::vector<Change> changes;
  std::vector<Intent> intents;
  std::vector<Obstacle> obstacles;
  Result result = Result::kNone;
  Names unplanned;
  int idle_inputs = 0;
  std::string problem;
  Names side;
  EpochSeconds done_at = 0;  // When the last operation ended that a later input shows of it.
};

// Inputs show when a failure was noticed, not when it struck, so the start has two bounds.
struct Outage {
  // Times have whole seconds, which widens both by one.
  EpochSeconds min_seconds() const { return std::max<EpochSeconds>(to - unseen - from - 1, 0); }
  std::optional<EpochSeconds> max_seconds() const {
    return ended && earliest ? std::optional(to - *earliest + 1) : std::nullopt;
  }

  std::string resource;
  bool promoted_role = false;
  std::optional<EpochSeconds> earliest;
  EpochSeconds from = 0;
  EpochSeconds to = 0;
  bool ended = false;
  std::size_t entry = 0;    // The place of the entry that caused it.
  EpochSeconds unseen = 0;  // For this long before `to`, it may have been back already.
};

struct Incident {
  int number = 0;
  EpochSeconds from = 0;
  EpochSeconds to = 0;
  Change cause;
  std::vector<Change> setbacks;  // What made things worse: mostly the first change of each kind.
  Names fenced;
  Names unconfirmed;  // It decided to fence them, and no input shows the result.
  Names unfenced;
  std::vector<Outage> outages;
  bool partition = false;
  bool is_one_sided = false;  // The lost nodes may only have been cut off, and have served on.
  std::string input;
};

// It lasts until the next of its lane begins, or else until the timeline ends.
struct Span {
  EpochSeconds from = 0;
  std::string_view state;  // A constant.
  Names nodes;
  Names promoted_nodes;
};

struct Lane {
  std::string name;
  Names holders;  // The groups, clones and bundles that hold a service, outermost first.
  std::vector<Span> spans;
};

struct Timeline {
  EpochSeconds from = 0;
  EpochSeconds to = 0;
  std::size_t inputs = 0;
  std::size_t copies = 0;
  std::vector<Incident> incidents;
  std::vector<Entry> entries;
  std::vector<Lane> services;
  std::vector<Lane> nodes;
  Names releases;
};

}  // namespace forebeat::history
