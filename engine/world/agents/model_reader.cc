#include "engine/world/agents/model_reader.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <optional>
#include <utility>

#include "engine/base/refusal.h"
#include "engine/base/suggestion.h"
#include "engine/base/words.h"
#include "engine/cib/secrets.h"
#include "engine/world/agents/expression_reader.h"
#include "engine/world/agents/filters.h"
#include "engine/yaml/yaml.h"

namespace forebeat::world::agents {
namespace {

constexpr std::size_t kMaxVariables = 250;
constexpr std::size_t kMaxEntries = 1000;

// In the order of Fact.
constexpr auto kFacts = std::to_array<std::string_view>(
    {"RSC",   "agent", "clone",  "clone_max", "promotable", "cold",    "node",
     "self",  "first", "online", "probed",    "role",       "planned", "running",
     "alive", "given", "nodes",  "quorum",    "fencing",    "read_at"});

struct Section {
  std::string_view key;
  Variable::Kind kind;
};

constexpr auto kSections = std::to_array<Section>({{"parameters", Variable::Kind::kParameter},
                                                   {"meta", Variable::Kind::kMeta},
                                                   {"attributes", Variable::Kind::kAttribute},
                                                   {"permanent", Variable::Kind::kPermanent},
                                                   {"properties", Variable::Kind::kProperty},
                                                   {"shared", Variable::Kind::kShared},
                                                   {"values", Variable::Kind::kValue},
                                                   {"state", Variable::Kind::kState}});

constexpr auto kModelKeys = std::to_array<std::string_view>(
    {"version", "agent", "release", "enabled", "only_if", "parameters", "meta", "attributes",
     "permanent", "properties", "shared", "values", "state", "needs", "doubts", "repairs",
     "rules"});

bool is_plain_name(std::string_view name, std::string_view punctuation) {
  const auto is_plain = [&](char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 ||
           punctuation.find(c) != std::string_view::npos;
  };
  return !name.empty() && name.size() <= 100 && std::ranges::all_of(name, is_plain);
}

AgentPattern read_pattern(const YAML::Node& node, int line) {
  const std::string text = scalar_of(node, "agent", line);
  if (text == "*") return {};
  std::vector<std::string> parts;
  for (const std::string_view part : split_text(text, ":")) parts.emplace_back(part);
  const bool is_ocf = !parts.empty() && parts.front() == "ocf";
  const auto is_partial = [](const std::string& part) {
    return part != "*" && part.find('*') != std::string::npos;
  };
  if (parts.size() != (is_ocf ? 3U : 2U) || std::ranges::any_of(parts, is_partial)) {
    refuse_yaml(line_of(node), "invalid-value",
                "write an agent as ocf:PROVIDER:TYPE or CLASS:TYPE; a whole part may be *");
  }
  std::ranges::replace(parts, std::string("*"), std::string());
  return {parts.front(), is_ocf ? parts[1] : "", parts.back()};
}

Moments read_moments(const YamlEntry& entry) {
  std::vector<std::string_view> names;
  for (int each = 0; each <= static_cast<int>(Moment::kAlways); ++each) {
    names.push_back(name_of(static_cast<Moment>(each)));
  }
  if (entry.value.IsSequence() && entry.value.size() == 0) {
    refuse_yaml(entry.line, "invalid-value", "'at' needs a moment");
  }
  Moments moments;
  for (const YAML::Node& item : items_of(entry.value)) {
    const std::string name = scalar_of(item, entry.key, entry.line);
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) {
      refuse_yaml(entry.line, "invalid-value",
                  concat({"there is no moment '", abridged(name), "'", did_you_mean(name, names)}));
    }
    moments.add(static_cast<Moment>(found - names.begin()));
  }
  return moments;
}

int read_exit_code(const YamlEntry& entry) {
  const std::int64_t code = number_in(scalar_of(entry.value, entry.key, entry.line)).value_or(-1);
  if (code < 0 || code > 255) refuse_yaml(entry.line, "invalid-value", "'exit' takes 0 to 255");
  return static_cast<int>(code);
}

std::vector<YAML::Node> list_in(const YamlEntry& entry) {
  if (entry.value.IsNull()) return {};
  if (!entry.value.IsSequence()) {
    refuse_yaml(entry.line, "invalid-value", concat({"'", entry.key, "' takes a list"}));
  }
  if (entry.value.size() > kMaxEntries) {
    refuse_over_limit("model-too-large", {.line = entry.line},
                      concat({"'", entry.key, "' is longer than the limit of 1,000"}));
  }
  return items_of(entry.value);
}

// The first `required` of the keys must be there.
std::vector<YamlEntry> complete_entries(const YAML::Node& map,
                                        std::initializer_list<std::string_view> keys,
                                        std::size_t required, std::string_view what) {
  std::vector<YamlEntry> entries = entries_of(map, keys, what);
  for (const std::string_view key : std::span(keys).first(required)) {
    if (std::ranges::count(entries, key, &YamlEntry::key) > 0) continue;
    refuse_yaml(line_of(map), "missing-key", concat({what, " needs '", key, "'"}));
  }
  return entries;
}

void collect_variables(const Expression& expression, std::vector<VariableId>& found) {
  using enum Expression::Kind;
  if (expression.kind == kLeast || expression.kind == kMost || expression.kind >= kIs) {
    found.push_back(expression.variable);
  }
  for (const Piece& piece : expression.pieces) {
    if (piece.source.variable) found.push_back(*piece.source.variable);
    for (const Filter& filter : piece.filters) {
      if (filter.argument.variable) found.push_back(*filter.argument.variable);
    }
  }
  for (const Expression& operand : expression.operands) collect_variables(operand, found);
}

// Reading a variable works out its definition, unless it is state, which is stored.
void require_no_cycle(const std::vector<Variable>& variables, VariableId id,
                      std::vector<std::optional<bool>>& done) {
  const Variable& variable = variables[id];
  if (variable.kind == Variable::Kind::kState || done[id] == true) return;
  if (done[id] == false) {
    refuse_yaml(variable.line, "invalid-value",
                concat({"'", variable.name, "' depends on itself"}));
  }
  done[id] = false;
  std::vector<VariableId> used;
  collect_variables(variable.definition, used);
  for (const VariableId each : used) require_no_cycle(variables, each, done);
  done[id] = true;
}

class ModelReader {
 public:
  Model read(const YAML::Node& root) && {
    const std::vector<YamlEntry> entries = entries_of(root, kModelKeys, "a model");
    read_variables(entries);
    for (const YamlEntry& entry : entries) read_entry(entry);
    if (model_.agents.empty()) refuse_yaml(line_of(root), "missing-key", "a model needs 'agent'");
    model_.rules.insert(model_.rules.begin(), refusals_.begin(), refusals_.end());
    return std::move(model_);
  }

 private:
  // All are named before any is defined, so that the order of the sections does not matter.
  void read_variables(const std::vector<YamlEntry>& entries) {
    std::vector<Variable>& variables = model_.variables;
    for (const std::string_view name : kFacts) {
      variables.push_back(
          {std::string(name), Variable::Kind::kFact, static_cast<Fact>(variables.size())});
    }
    std::vector<YAML::Node> definitions;
    for (const YamlEntry& entry : entries) {
      const auto* section = std::ranges::find(kSections, entry.key, &Section::key);
      if (section == kSections.end() || entry.value.IsNull()) continue;
      for (const auto& pair : map_in(entry)) {
        declare(scalar_of(pair.first, entry.key, entry.line), section->kind, line_of(pair.first));
        definitions.push_back(pair.second);
      }
    }
    if (std::ranges::count(variables, "score", &Variable::name) == 0) {
      declare("score", Variable::Kind::kAttribute, 0);
      definitions.emplace_back("master-${RSC}");
    }
    model_.score = expressions_.variable("score", 0);
    for (std::size_t place = 0; place < definitions.size(); ++place) {
      define(variables[kFacts.size() + place], definitions[place]);
    }
    std::vector<std::optional<bool>> done(variables.size());
    for (VariableId id = 0; id < variables.size(); ++id) require_no_cycle(variables, id, done);
  }

  static YAML::Node map_in(const YamlEntry& entry) {
    if (entry.value.IsMap()) return entry.value;
    refuse_yaml(entry.line, "invalid-value",
                concat({"'", entry.key, "' must be written as 'name: value'"}));
  }

  void declare(const std::string& name, Variable::Kind kind, int line) {
    const auto refuse = [&](std::string_view problem) {
      refuse_yaml(line, "invalid-value", concat({"'", abridged(name), "' ", problem}));
    };
    if (!is_plain_name(name, "_-.") || number_in(name)) refuse("is not a name");
    if (is_keyword(name) || std::ranges::count(kFacts, name) > 0) refuse("is a reserved name");
    if (std::ranges::count(model_.variables, name, &Variable::name) > 0)
      refuse("is declared twice");
    if (model_.variables.size() >= kFacts.size() + kMaxVariables && name != "score") {
      refuse_over_limit("model-too-large", {.line = line},
                        "the model declares more than the limit of 250 names");
    }
    Variable& variable =
        model_.variables.emplace_back(Variable{.name = name, .kind = kind, .line = line});
    if (name == "score" && !variable.is_node_attribute()) refuse("must be a node attribute");
    if (kind != Variable::Kind::kValue) variable.slot = model_.slots++;
  }

  void define(Variable& variable, const YAML::Node& node) {
    if (variable.kind >= Variable::Kind::kAttribute && node.IsNull()) {
      refuse_yaml(variable.line, "invalid-value",
                  concat({"'", variable.name, "' needs the name under which it is kept"}));
    }
    variable.definition = expressions_.value(node, variable.line);
    const bool is_setting =
        variable.kind == Variable::Kind::kParameter || variable.kind == Variable::Kind::kMeta;
    const bool is_in_cib =
        variable.is_node_attribute() || variable.kind == Variable::Kind::kProperty;
    if (is_setting ? is_secret_name(variable.name) : is_in_cib && is_secret_name(node.Scalar())) {
      refuse_yaml(variable.line, "invalid-value",
                  concat({"'", variable.name, "' may be a secret, which a model cannot read"}));
    }
  }

  Expression condition(const YamlEntry& entry) {
    return expressions_.condition(entry.value, entry.line);
  }
  Expression value(const YamlEntry& entry) { return expressions_.value(entry.value, entry.line); }
  static std::string scalar(const YamlEntry& entry) {
    return scalar_of(entry.value, entry.key, entry.line);
  }

  void read_entry(const YamlEntry& entry) {
    if (entry.key == "agent") {
      for (const YAML::Node& item : items_of(entry.value)) {
        model_.agents.push_back(read_pattern(item, entry.line));
      }
    } else if (entry.key == "release") {
      model_.release = scalar(entry);
    } else if (entry.key == "enabled") {
      const std::optional<bool> enabled = parse_boolean(scalar(entry));
      if (!enabled) refuse_yaml(entry.line, "invalid-value", "'enabled' takes true or false");
      model_.enabled = *enabled;
    } else if (entry.key == "only_if") {
      model_.only_if = condition(entry);
    } else if (entry.key == "needs") {
      for (const YAML::Node& item : list_in(entry)) read_need(item);
    } else if (entry.key == "doubts") {
      for (const YAML::Node& item : list_in(entry)) read_doubt(item);
    } else if (entry.key == "repairs") {
      for (const YAML::Node& item : list_in(entry)) read_repair(item);
    } else if (entry.key == "rules") {
      for (const YAML::Node& item : list_in(entry)) read_rule(item);
    }
  }

  void read_need(const YAML::Node& map) {
    Need need;
    Rule refusal{.line = line_of(map)};
    for (int each = 0; each <= static_cast<int>(Moment::kProbe); ++each) {
      refusal.moments.add(static_cast<Moment>(each));
    }
    for (const YamlEntry& entry :
         complete_entries(map, {"that", "because", "fix", "exit", "at"}, 2, "a need")) {
      if (entry.key == "that") need.condition = condition(entry);
      if (entry.key == "because") need.because = value(entry);
      if (entry.key == "exit") refusal.exit_code = read_exit_code(entry);
      if (entry.key == "at") refusal.moments = read_moments(entry);
      if (entry.key != "fix") continue;
      need.fix = scalar(entry);
      if (!is_plain_name(need.fix, "_-.=") || std::ranges::count(need.fix, '=') != 1) {
        refuse_yaml(entry.line, "invalid-value", "'fix' takes a meta-attribute, as NAME=VALUE");
      }
    }
    need.fatal = refusal.exit_code.has_value();
    refusal.condition = {.kind = Expression::Kind::kNot, .operands = {need.condition}};
    refusal.because = need.because;
    if (need.fatal) refusals_.push_back(std::move(refusal));
    model_.needs.push_back(std::move(need));
  }

  void read_doubt(const YAML::Node& map) {
    Doubt& doubt = model_.doubts.emplace_back();
    for (const YamlEntry& entry : complete_entries(map, {"if", "because"}, 2, "a doubt")) {
      if (entry.key == "if") doubt.condition = condition(entry);
      if (entry.key == "because") doubt.because = value(entry);
    }
  }

  void read_repair(const YAML::Node& map) {
    RepairRule& repair = model_.repairs.emplace_back();
    for (const YamlEntry& entry : complete_entries(map, {"if", "outcome", "task"}, 3, "a repair")) {
      if (entry.key == "if") repair.condition = condition(entry);
      if (entry.key == "outcome") repair.outcome = value(entry);
      if (entry.key == "task") repair.task = value(entry);
    }
  }

  void read_rule(const YAML::Node& map) {
    Rule rule{.line = line_of(map)};
    for (const YamlEntry& entry : complete_entries(
             map,
             {"at", "if", "each", "set", "remove_constraint", "exit", "because", "assume", "code"},
             1, "a rule")) {
      if (entry.key == "at") rule.moments = read_moments(entry);
      if (entry.key == "if") rule.condition = condition(entry);
      if (entry.key == "each") rule.each = condition(entry);
      if (entry.key == "set") rule.assignments = read_assignments(entry);
      if (entry.key == "remove_constraint") rule.removed_constraint = value(entry);
      if (entry.key == "exit") rule.exit_code = read_exit_code(entry);
      if (entry.key == "because") rule.because = value(entry);
      if (entry.key == "assume") rule.assumption = value(entry);
      if (entry.key == "code") rule.assumption_code = scalar(entry);
    }
    if (!is_plain_name(rule.assumption_code, "-")) {
      refuse_yaml(rule.line, "invalid-value", "'code' takes letters, digits and dashes");
    }
    model_.rules.push_back(std::move(rule));
  }

  std::vector<Assignment> read_assignments(const YamlEntry& entry) {
    std::vector<Assignment> assignments;
    for (const auto& pair : map_in(entry)) {
      const int line = line_of(pair.first);
      const VariableId id = expressions_.variable(scalar_of(pair.first, "set", line), line);
      Variable& variable = model_.variables[id];
      if (!variable.is_writable()) {
        refuse_yaml(line, "invalid-value",
                    concat({"'", variable.name, "' cannot be set; only state and attributes can"}));
      }
      if (std::ranges::count(assignments, id, &Assignment::variable) > 0) {
        refuse_yaml(line, "repeated-key", concat({"a rule sets '", variable.name, "' twice"}));
      }
      variable.is_set = true;
      assignments.push_back({id, expressions_.value(pair.second, line)});
    }
    return assignments;
  }

  Model model_;
  ExpressionReader expressions_{model_.variables};
  std::vector<Rule> refusals_;  // For the needs. They come before all other rules.
};

}  // namespace

Model read_model(std::string_view yaml) { return ModelReader().read(load_versioned_yaml(yaml)); }

Model read_built_in_model(std::string_view yaml) {
  return ModelReader().read(YAML::Load(std::string(yaml)));
}

}  // namespace forebeat::world::agents
