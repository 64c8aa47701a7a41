#pragma once

// What validation looks for, beyond what reading and scheduling report.

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/analysis/validate/validate.h"
#include "engine/cib/document.h"
#include "engine/scheduler/scheduler.h"
#include "engine/world/agents/adoption.h"

namespace forebeat {
struct WorkingSet;
}  // namespace forebeat

namespace forebeat::analysis {

class OrderGraph;

// What to do about a finding. See Finding for the fields.
struct Remedy {
  // NOLINTBEGIN(google-explicit-constructor): many remedies are only a sentence.
  Remedy(const char* text) : text(text) {}
  Remedy(std::string text, std::vector<scenario::Change> edits = {}, std::string action = {})
      : text(std::move(text)), edits(std::move(edits)), action(std::move(action)) {}
  // NOLINTEND(google-explicit-constructor)

  std::string text;
  std::vector<scenario::Change> edits;
  std::string action;
};

// Collects findings, with the repeats and the excess dropped as Diagnostics does.
class Findings {
 public:
  void add(const Finding& finding);
  void error(std::string_view code, Source source, std::string message, Remedy remedy);
  void risk(std::string_view code, Source source, std::string message, Remedy remedy,
            std::vector<std::string> also_concerns = {});

  std::vector<Finding> take() && { return std::move(list_); }

 private:
  Diagnostics admitted_;
  std::vector<Finding> list_;
};

// Whether a diagnostic of the scheduler is about the state of the cluster, not its configuration.
bool is_about_state(std::string_view code);
// Whether the reader or one of the checks below reports the same more precisely.
bool is_found_elsewhere(std::string_view code);

// Sorts by severity, then by the harm that each kind can do, then by line.
void rank(std::vector<Finding>& findings);

// Names that Pacemaker does not know but nearly does, and values that it cannot read.
void check_settings(const Element& configuration, Findings& findings);

struct AgentFacts {
  world::agents::Memory memory;
  std::vector<world::agents::UnmetNeed> needs;
  std::vector<world::agents::KeptConstraint> constraints;
};

// It needs a cluster that has not been scheduled yet.
AgentFacts ask_agents(WorkingSet& loaded, const world::agents::Catalogue& models);

// These find every hazard but that of storage, and need a cluster that has been loaded.
void check_timeouts(WorkingSet& cluster, Findings& findings);
void check_transition_delay(WorkingSet& cluster, Findings& findings);
void check_watchdog_timeout(WorkingSet& cluster, Findings& findings);
void check_fence_targets(WorkingSet& cluster, Findings& findings);

// The rest need a cluster that has been scheduled.
void check_agents(WorkingSet& cluster, const AgentFacts& facts, Findings& findings);
void check_references(WorkingSet& cluster, Findings& findings);
void check_cycles(const OrderGraph& graph, Findings& findings);
void check_roles(WorkingSet& cluster, Findings& findings);
void check_pairings(WorkingSet& cluster, const OrderGraph& graph, Findings& findings);
void check_recovery(WorkingSet& cluster, Findings& findings);
void check_operations(WorkingSet& cluster, Findings& findings);
void check_fencing(WorkingSet& cluster, world::Quorum quorum, Findings& findings);

}  // namespace forebeat::analysis
