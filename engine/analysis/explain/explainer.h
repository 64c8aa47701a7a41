#pragma once

#include <memory>
#include <string_view>

#include "engine/analysis/explain/explanation.h"
#include "engine/cib/document.h"
#include "engine/model/environment.h"

namespace forebeat::analysis {

struct Question {
  // A primitive, group, clone or bundle, or one instance, as in "db:1".
  std::string_view resource;
  // If not empty, asks why it is not on this node, or not promoted there.
  std::string_view node;
  // Whether to fill Explanation::placements.
  bool tables = true;
};

// Schedules one transition with the journal on, and answers questions about it. It is used on the
// thread that created it, and throws a Refusal for a run that fails or a name that is unknown.
class Explainer {
 public:
  Explainer(Document cib, Environment environment);
  Explainer(const Explainer&) = delete;
  Explainer& operator=(const Explainer&) = delete;
  ~Explainer();

  bool knows(std::string_view resource) const;
  // Whether the transition does anything to the resource, or wants to.
  bool acts_on(std::string_view resource) const;
  Explanation explain(const Question& question) const;
  // Why nodes are fenced. Empty if none is.
  std::vector<Reason> explain_fencing() const;

  // The ids of all primitives and instances.
  std::vector<std::string_view> primitives() const;

 private:
  struct Decided;
  std::unique_ptr<Decided> decided_;
};

}  // namespace forebeat::analysis
