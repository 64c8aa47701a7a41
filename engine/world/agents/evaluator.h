#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "engine/world/agents/answer.h"
#include "engine/world/agents/scene.h"

namespace forebeat::world::agents {

// Works out a model's values and conditions for the agent on one node. Each is asked about a site,
// which need not be that agent's own. It throws a Refusal if the model takes too many steps.
class Evaluator {
 public:
  // If `as_started`, the agent has the settings that its instance was started with, as in a stop.
  Evaluator(const Scene& scene, SiteIndex self, bool as_started = false);

  std::string value(const Expression& expression, SiteIndex site);
  bool holds(const Expression& condition, SiteIndex site);
  std::string read(const Variable& variable, SiteIndex site);
  // The name under which an attribute or a property is kept. Empty if a part of it is missing.
  std::string name_of(const Variable& variable, SiteIndex site);
  std::vector<SiteIndex> sites_where(const Expression& condition);
  // The sentence, with the resource as its subject where that lets it stand for several.
  Assumed assumption(const Rule& rule, SiteIndex site);

 private:
  void step();
  [[noreturn]] void refuse(std::string_view limit) const;
  const Variable& variable(VariableId id) const { return model_.variables[id]; }
  std::string value_of(const Operand& operand, SiteIndex site);
  std::string value_of(const Piece& piece, SiteIndex site);
  std::string joined(std::span<const Piece> pieces, SiteIndex site);
  std::string extreme(const Expression& expression);
  bool compares(const Expression& condition, SiteIndex site);
  bool all_hold(const Expression& condition, SiteIndex site);

  const Scene& scene_;
  const Model& model_;
  SiteIndex self_;
  bool as_started_;
  std::uint64_t steps_left_;
};

}  // namespace forebeat::world::agents
