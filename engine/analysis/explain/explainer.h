#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/analysis/explain/absences.h"
#include "engine/analysis/explain/explanation.h"
#include "engine/analysis/explain/link.h"
#include "engine/cib/document.h"
#include "engine/model/environment.h"
#include "engine/world/agents/memory.h"

namespace forebeat {
class Run;
struct Outcome;
struct WorkingSet;
}  // namespace forebeat

namespace forebeat::analysis {

struct Question {
  // A primitive, group, clone or bundle, or one instance, as in "db:1". Failing those, a node.
  std::string_view resource;
  // With a resource, asks why it is not on this node, or not promoted there. Without one, why the
  // node is fenced, unclean or empty.
  std::string_view node;
  // Whether to fill Explanation::placements.
  bool tables = true;
};

// What only the cluster around the scheduler knows.
struct Surroundings {
  // What keeps the transition from being carried out, if anything does.
  std::optional<Reason> hindrance;
  world::agents::Memory agents;
  // Where a primitive is not as the status has it. The `resource` of each is a configured id.
  std::vector<Reason> blind_spots;
  bool awaits_recheck = false;  // The cluster has gone idle without carrying the transition out.
};

// Schedules one transition with the journal on, and answers questions about it. It is used on the
// thread that created it, and throws a Refusal for a run that fails or a name that is unknown.
class Explainer {
 public:
  Explainer(Document cib, Environment environment, Surroundings surroundings = {});
  // For a run that has been scheduled with the journal on. `outcome` needs only the decisions.
  Explainer(Run run, Outcome outcome);
  Explainer(const Explainer&) = delete;
  Explainer& operator=(const Explainer&) = delete;
  ~Explainer();

  bool knows(std::string_view resource) const;
  // Whether the transition does anything to the resource, or wants to and cannot.
  bool acts_on(std::string_view resource) const;
  bool fences(std::string_view node) const;
  // Where the transition means the resource to end up, in a form that can only be compared.
  std::vector<std::string> destination(std::string_view resource) const;

  Explanation explain(const Question& question) const;
  // Why each of them is down. It has no placements.
  Explanation explain_absences(std::span<const Absence> absences) const;
  // The same causes, for a caller that acts on them. They point into `cluster`.
  std::vector<Link> causes_of(const Absence& absence) const;
  // Why nodes are fenced. Empty if none is.
  std::vector<Reason> explain_fencing() const;

  const WorkingSet& cluster() const;
  // The ids of all primitives and instances.
  std::vector<std::string_view> primitives() const;
  std::vector<std::string_view> nodes() const;

 private:
  struct Decided;

  Explanation explain_node(std::string_view name) const;

  std::unique_ptr<Decided> decided_;
};

}  // namespace forebeat::analysis
