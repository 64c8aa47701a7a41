#pragma once

// One turn of a service's agents: it applies a model's rules, and gathers what they do.

#include <optional>
#include <string>

#include "engine/world/agents/answer.h"
#include "engine/world/agents/evaluator.h"
#include "engine/world/agents/scene.h"

namespace forebeat::world::agents {

// A hash of all that the service's agents can read of the cluster.
std::size_t inputs_of(const Scene& scene);

class Turn {
 public:
  // All must outlive the turn, which changes `service`, `shared` and `answer`.
  Turn(const Setting& setting, const Resource& primitive, Service& service,
       Memory::SharedValues& shared, Answer& answer)
      : service_(service),
        shared_(shared),
        answer_(answer),
        scene_(setting, primitive, service, shared) {}

  const Scene& scene() const { return scene_; }

  // Gives the sites from `first` on their first state, one variable after the other.
  void initialise(SiteIndex first);
  // Records the settings that a stop will be given, however the configuration changes until then.
  void remember_settings(SiteIndex site);

  // Applies the rules of a moment in order, until one has an exit code, which it returns.
  std::optional<int> act(Moment moment, SiteIndex site);
  // Writes the score that a scenario gave the site, if it gave one.
  void write_given_score(SiteIndex site);

  // Hands the writes to the answer, and brings the service's repairs up to date.
  void finish();

 private:
  void apply(const Rule& rule, Evaluator& evaluator, SiteIndex site);
  void assign(const Rule& rule, const Assignment& assignment, Evaluator& evaluator, SiteIndex site);
  void note(SiteIndex site, const Variable& variable, Note note, std::string_view before);
  void note_failure(Moment moment, SiteIndex site, const std::string& because);

  Service& service_;
  Memory::SharedValues& shared_;
  Answer& answer_;
  Scene scene_;
};

}  // namespace forebeat::world::agents
