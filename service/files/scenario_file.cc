#include "service/files/scenario_file.h"

#include <array>

#include "engine/base/refusal.h"
#include "engine/scenario/vocabulary.h"
#include "engine/yaml/yaml.h"

namespace forebeat::service {
namespace {

// Aliases let a small file repeat a large step.
constexpr std::size_t kMaxScenarioBytes = std::size_t{16} << 20;

scenario::Step read_step(const YAML::Node& node, std::size_t& bytes) {
  std::vector<std::string_view> names;
  for (const scenario::Term& term : scenario::vocabulary()) names.push_back(term.name);
  scenario::Step step;
  for (const YamlEntry& entry : entries_of(node, names, "a step")) {
    const scenario::Term& term = *scenario::find_term(entry.key);
    const std::vector<YAML::Node> values = items_of(entry.value);
    if (values.empty() || (values.size() > 1 && !term.repeats)) {
      refuse_yaml(entry.line, "invalid-value", concat({"'", term.name, "' takes ", term.syntax}));
    }
    for (const YAML::Node& value : values) {
      step.changes.push_back(
          parse_change(term, scalar_of(value, term.name, entry.line), line_of(value)));
      bytes += sizeof(scenario::Change) + value.Scalar().size();
      if (bytes > kMaxScenarioBytes) {
        refuse_over_limit("scenario-too-large", {.line = entry.line},
                          "the scenario expands to more than the limit of 16 MiB");
      }
    }
  }
  return step;
}

}  // namespace

scenario::Scenario read_steps(const YAML::Node& steps) {
  scenario::Scenario scenario;
  std::size_t bytes = 0;
  for (const YAML::Node& step : items_of(steps)) scenario.push_back(read_step(step, bytes));
  return scenario;
}

scenario::Scenario read_scenario_file(std::string_view text) {
  constexpr auto kKeys = std::to_array<std::string_view>({"version", "name", "steps"});
  const YAML::Node root = load_versioned_yaml(text);
  for (const YamlEntry& entry : entries_of(root, kKeys, "a scenario")) {
    if (entry.key == "steps" && !entry.value.IsNull()) return read_steps(entry.value);
  }
  refuse_yaml(line_of(root), "missing-key", "a scenario needs 'steps'");
}

}  // namespace forebeat::service
