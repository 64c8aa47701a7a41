#pragma once

#include <yaml-cpp/yaml.h>

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/world/agents/model.h"

namespace forebeat::world::agents {

// Whether conditions or values have a use for the word, so that nothing can be called so.
bool is_keyword(std::string_view word);

// Reads the values and conditions of one model. Every method throws a Refusal that has the line;
// `line` is that of the key, which stands in when the value is empty.
class ExpressionReader {
 public:
  // The variables must have their names, and outlive the reader.
  explicit ExpressionReader(const std::vector<Variable>& variables) : variables_(variables) {}

  Expression value(const YAML::Node& node, int line);
  Expression condition(const YAML::Node& node, int line);
  // Text with ${...} in it.
  Expression text(std::string_view text, int line);
  VariableId variable(std::string_view name, int line) const;

 private:
  // Counts one part of the model for as long as it is being read. Aliases could otherwise make a
  // small file endless.
  class Part;

  Expression cases(const YAML::Node& list);
  Expression tally(const YAML::Node& map);
  Expression clause(const std::string& key, const YAML::Node& node, int line);
  Expression test(VariableId subject, const YAML::Node& node, int line);
  Expression comparison(Expression::Kind kind, VariableId subject, const YAML::Node& node,
                        int line);
  Piece substitution(std::string_view source, int line) const;
  Operand operand(std::string_view token, int line) const;

  const std::vector<Variable>& variables_;
  std::size_t parts_ = 0;
  std::size_t depth_ = 0;
};

}  // namespace forebeat::world::agents
