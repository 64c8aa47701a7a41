#include "service/files/suite_file.h"

#include <algorithm>
#include <array>
#include <charconv>

#include "engine/base/refusal.h"
#include "engine/base/release.h"
#include "engine/base/words.h"
#include "engine/scenario/vocabulary.h"
#include "engine/world/clock.h"
#include "engine/yaml/yaml.h"
#include "service/files/scenario_file.h"

namespace forebeat::service {
namespace {

using Kind = analysis::Expectation::Kind;
using Keys = std::initializer_list<std::string_view>;

// Aliases let a small file repeat a large part.
constexpr std::size_t kMostSuiteBytes = std::size_t{64} << 20;

[[noreturn]] void refuse_value(const YamlEntry& entry, std::string_view wanted) {
  refuse_yaml(entry.line, "invalid-value", concat({"'", entry.key, "' takes ", wanted}));
}

std::string text_of(const YamlEntry& entry) {
  return scalar_of(entry.value, entry.key, entry.line);
}

std::size_t number_of(const YamlEntry& entry) {
  const std::string text = text_of(entry);
  std::size_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) {
    refuse_value(entry, "a whole number");
  }
  return number;
}

Role role_of(const YamlEntry& entry) {
  const Role role = parse_role(text_of(entry));
  if (role < Role::kStarted) refuse_value(entry, "promoted, unpromoted or started");
  return role == Role::kStarted ? Role::kUnknown : role;
}

std::uint64_t limit_of(const YamlEntry& entry) {
  const std::optional<EpochSeconds> seconds = parse_duration_text(text_of(entry));
  if (seconds.value_or(0) <= 0) refuse_value(entry, "a duration, such as 90s or 5min");
  return *seconds * 1000;
}

// What an expectation of this kind may say of a resource.
std::span<const std::string_view> detail_keys(Kind kind) {
  static constexpr auto kKeys =
      std::to_array<std::string_view>({"role", "resource", "node", "count", "at_least"});
  const std::span keys(kKeys);
  switch (kind) {
    case Kind::kRunning:
      return keys;
    case Kind::kPromoted:
      return keys.subspan(1);
    case Kind::kStopped:
      return keys.subspan(1, 2);
    case Kind::kUntouched:
    case Kind::kBlocked:
    case Kind::kNeverActiveTwice:
    case Kind::kNoOutage:
      return keys.subspan(1, 1);
    default:
      return keys.first(2);
  }
}

std::string release_in(const YamlEntry& entry) {
  std::string text = text_of(entry);
  if (const auto refusal = refusal_of([&] { parse_release_choice(text); })) {
    refuse_yaml(entry.line, refusal->diagnostic().code, refusal->what());
  }
  return text;
}

class SuiteReader {
 public:
  analysis::Suite read(const YAML::Node& root) {
    analysis::Suite suite;
    std::vector<analysis::Mention> ignored;
    const Keys keys = {"version",  "name",      "cib",    "proposed",          "agents",
                       "corosync", "time_zone", "ignore", "pacemaker_version", "checks"};
    for (const YamlEntry& entry : entries_of(root, keys, "a suite")) {
      if (entry.key == "ignore") ignored = mentions(entry);
      if (entry.key == "cib") suite.cibs = mentions(entry);
      if (entry.key == "time_zone") suite.time_zone = time_zone(entry);
      if (entry.key == "agents") suite.agents = mentions(entry);
      if (entry.key == "pacemaker_version") suite.pacemaker_version = release_in(entry);
      if (entry.key == "proposed") suite.proposed = mention(entry, entry.value);
      if (entry.key == "corosync") suite.corosync = mention(entry, entry.value);
      if (entry.key != "checks" || entry.value.IsNull()) continue;
      for (const YAML::Node& item : items_of(entry.value)) suite.checks.push_back(check(item));
    }
    if (suite.checks.empty()) refuse_yaml(line_of(root), "no-checks", "the suite has no checks");
    for (const analysis::Mention& each : ignored) add_waiver(each, suite);
    return suite;
  }

 private:
  void add_waiver(const analysis::Mention& text, analysis::Suite& suite) {
    // Each check tries every waiver.
    charge(suite.checks.size() * (sizeof(analysis::Waiver) + text.text.size()), text.line);
    suite.waivers.push_back(analysis::parse_waiver(text.text, text.line));
  }
  void charge(std::size_t bytes, int line) {
    bytes_ += bytes;
    if (bytes_ <= kMostSuiteBytes) return;
    refuse_over_limit("suite-too-large", {.line = line},
                      "the suite expands to more than the limit of 64 MiB");
  }

  analysis::Mention mention(const YamlEntry& entry, const YAML::Node& node) {
    analysis::Mention name{scalar_of(node, entry.key, entry.line), line_of(node)};
    if (name.text.empty()) refuse_value(entry, "a name that is not empty");
    charge(sizeof(analysis::Expectation) + name.text.size(), entry.line);
    return name;
  }

  std::vector<analysis::Mention> mentions(const YamlEntry& entry) {
    std::vector<analysis::Mention> names;
    for (const YAML::Node& item : items_of(entry.value)) names.push_back(mention(entry, item));
    if (names.empty()) refuse_value(entry, "at least one name");
    return names;
  }

  // Adds a resource, given by name or as a map, to the expectation.
  void add_target(const YamlEntry& entry, const YAML::Node& node,
                  analysis::Expectation& expectation) {
    analysis::Target& target = expectation.targets.emplace_back();
    if (expectation.kind == Kind::kPromoted) target.role = Role::kPromoted;
    if (!node.IsMap()) {
      target.resource = mention(entry, node);
      return;
    }
    const std::string what = concat({"'", entry.key, "'"});
    for (const YamlEntry& detail : entries_of(node, detail_keys(expectation.kind), what)) {
      if (detail.key == "resource") target.resource = mention(detail, detail.value);
      if (detail.key == "role") target.role = role_of(detail);
      if (detail.key == "node") expectation.nodes = mentions(detail);
      if (detail.key == "count") expectation.count = number_of(detail);
      if (detail.key != "at_least") continue;
      expectation.at_least = number_of(detail);
      if (expectation.at_least == 0U) refuse_value(detail, "1 or more, since 0 always holds");
    }
    if (target.resource.text.empty()) {
      refuse_yaml(line_of(node), "missing-key", what + " needs 'resource'");
    }
    if (expectation.count && expectation.at_least)
      refuse_value(entry, "count or at_least, not both");
  }

  void add_expectations(const YamlEntry& entry, std::vector<analysis::Expectation>& all) {
    const auto keys = analysis::expectation_keys();
    analysis::Expectation expectation{
        static_cast<Kind>(std::ranges::find(keys, entry.key) - keys.begin()), entry.line};
    charge(sizeof(analysis::Expectation), entry.line);
    const std::vector<YAML::Node> items = items_of(entry.value);
    switch (expectation.kind) {
      case Kind::kFenced:
        if (entry.value.IsNull()) refuse_value(entry, "at least one node");
        for (analysis::Mention& node : mentions(entry))
          all.emplace_back(expectation).nodes = {std::move(node)};
        return;
      case Kind::kNeverActiveTwice:
      case Kind::kNoOutage:
        if (entry.value.IsNull() || (entry.value.IsScalar() && text_of(entry) == "true")) break;
        [[fallthrough]];
      case Kind::kRunning:
      case Kind::kStopped:
      case Kind::kPromoted:
      case Kind::kBlocked:
      case Kind::kUntouched:
        if (items.empty()) refuse_value(entry, "at least one resource");
        for (const YAML::Node& item : items) add_target(entry, item, all.emplace_back(expectation));
        return;
      case Kind::kTogether:
      case Kind::kApart:
        if (items.size() < 2) refuse_value(entry, "a list of two or more resources");
        for (const YAML::Node& item : items) add_target(entry, item, expectation);
        break;
      case Kind::kTimeoutsUnder:
        expectation.limit_ms = limit_of(entry);
        break;
      default:
        if (!entry.value.IsNull() && !is_true(text_of(entry))) refuse_value(entry, "only 'true'");
    }
    all.push_back(std::move(expectation));
  }

  std::vector<analysis::Expectation> expectations(const YAML::Node& list) {
    std::vector<analysis::Expectation> all;
    if (list.IsNull()) return all;
    for (const YAML::Node& item : items_of(list)) {
      // A bare word is short for "word: true".
      YAML::Node bare(YAML::NodeType::Map);
      if (item.IsScalar()) bare.force_insert(item, YAML::Node(YAML::NodeType::Null));
      const YAML::Node& map = item.IsScalar() ? bare : item;
      for (const YamlEntry& entry :
           entries_of(map, analysis::expectation_keys(), "an expectation")) {
        add_expectations(entry, all);
      }
    }
    return all;
  }

  std::string time_zone(const YamlEntry& entry) {
    std::string name = mention(entry, entry.value).text;
    if (refusal_of([&] { world::parse_time_zone(name); }))
      refuse_value(entry, "a zone such as Europe/Berlin or +02:00");
    return name;
  }

  scenario::Scenario steps(const YamlEntry& entry) {
    if (entry.value.IsNull()) refuse_value(entry, "a list of steps");
    scenario::Scenario scenario = read_steps(entry.value);
    for (const scenario::Step& step : scenario) {
      charge(sizeof(scenario::Step), entry.line);
      for (const scenario::Change& each : step.changes)
        charge(sizeof(scenario::Change) + value_text(each).size(), entry.line);
    }
    return scenario;
  }

  void read_repetition(const YamlEntry& entry, analysis::Check& check) {
    if (entry.value.IsSequence()) {
      check.nodes = mentions(entry);
      check.for_each_node = true;
    } else if (const std::optional<bool> repeats = parse_boolean(text_of(entry))) {
      check.for_each_node = *repeats;
    } else {
      refuse_value(entry, "true or a list of nodes");
    }
  }

  analysis::Check check(const YAML::Node& node) {
    analysis::Check check{.line = line_of(node)};
    const Keys keys = {"name", "for_each_node", "when", "expect"};
    for (const YamlEntry& entry : entries_of(node, keys, "a check")) {
      if (entry.key == "name") check.name = mention(entry, entry.value).text;
      if (entry.key == "for_each_node") read_repetition(entry, check);
      if (entry.key == "when") check.when = steps(entry);
      if (entry.key == "expect") check.expect = expectations(entry.value);
    }
    if (check.name.empty()) refuse_yaml(check.line, "missing-key", "a check needs 'name'");
    if (check.expect.empty()) {
      refuse_yaml(check.line, "no-expectations",
                  concat({"the check '", abridged(check.name), "' expects nothing"}));
    }
    if (check.for_each_node && !analysis::mentions_each_node(check)) {
      refuse_yaml(check.line, "node-unused",
                  "a check with 'for_each_node' must use $node in 'when' or 'expect'");
    }
    return check;
  }

  std::size_t bytes_ = 0;
};

void emit_names(YAML::Emitter& out, const std::vector<analysis::Mention>& names) {
  out << YAML::Flow << YAML::BeginSeq;
  for (const analysis::Mention& name : names) out << name.text;
  out << YAML::EndSeq;
}

void emit_target(YAML::Emitter& out, const analysis::Expectation& expectation,
                 const analysis::Target& target) {
  const bool has_role = target.role != Role::kUnknown && expectation.kind != Kind::kPromoted;
  if (!has_role && expectation.nodes.empty() && !expectation.count && !expectation.at_least) {
    out << target.resource.text;
    return;
  }
  out << YAML::Flow << YAML::BeginMap << "resource" << target.resource.text;
  if (has_role) out << "role" << lower_case(role_name(target.role));
  if (!expectation.nodes.empty()) emit_names(out << "node", expectation.nodes);
  if (expectation.count) out << "count" << *expectation.count;
  if (expectation.at_least) out << "at_least" << *expectation.at_least;
  out << YAML::EndMap;
}

void emit_expectation(YAML::Emitter& out, const analysis::Expectation& expectation) {
  const std::string key(analysis::key_of(expectation.kind));
  if (expectation.kind == Kind::kFenced) {
    out << YAML::BeginMap << key << expectation.nodes.front().text << YAML::EndMap;
    return;
  }
  if (expectation.targets.empty() && expectation.limit_ms == 0) {
    out << key;
    return;
  }
  out << YAML::BeginMap << key;
  const bool several = expectation.targets.size() > 1;
  if (several) out << YAML::Flow << YAML::BeginSeq;
  for (const analysis::Target& target : expectation.targets) emit_target(out, expectation, target);
  if (several) out << YAML::EndSeq;
  if (expectation.limit_ms > 0) out << std::to_string(expectation.limit_ms / 1000) + "s";
  out << YAML::EndMap;
}

void emit_step(YAML::Emitter& out, const scenario::Step& step) {
  out << YAML::BeginMap;
  for (const scenario::Term& term : scenario::vocabulary()) {
    std::vector<analysis::Mention> values;
    for (const scenario::Change& change : step.changes) {
      if (change.kind == term.kind) values.push_back({value_text(change)});
    }
    if (values.size() == 1) out << std::string(term.name) << values.front().text;
    if (values.size() > 1) emit_names(out << std::string(term.name), values);
  }
  out << YAML::EndMap;
}

void emit_check(YAML::Emitter& out, const analysis::Check& check) {
  out << YAML::BeginMap << "name" << check.name;
  if (!check.nodes.empty()) {
    emit_names(out << "for_each_node", check.nodes);
  } else if (check.for_each_node) {
    out << "for_each_node" << true;
  }
  if (!check.when.empty()) {
    out << "when" << YAML::BeginSeq;
    for (const scenario::Step& step : check.when) emit_step(out, step);
    out << YAML::EndSeq;
  }
  out << "expect" << YAML::BeginSeq;
  for (const analysis::Expectation& expectation : check.expect) emit_expectation(out, expectation);
  out << YAML::EndSeq << YAML::EndMap;
}

}  // namespace

analysis::Suite read_suite_file(std::string_view bytes) {
  return SuiteReader().read(load_versioned_yaml(bytes));
}

std::string write_suite_file(const analysis::Suite& suite) {
  YAML::Emitter out;
  out << YAML::BeginMap << "version" << 1;
  if (suite.cibs.size() == 1) out << "cib" << suite.cibs.front().text;
  if (suite.cibs.size() > 1) emit_names(out << "cib", suite.cibs);
  if (suite.proposed) out << "proposed" << suite.proposed->text;
  if (!suite.agents.empty()) emit_names(out << "agents", suite.agents);
  if (suite.corosync) out << "corosync" << suite.corosync->text;
  if (!suite.pacemaker_version.empty()) out << "pacemaker_version" << suite.pacemaker_version;
  out << "checks" << YAML::BeginSeq;
  for (const analysis::Check& check : suite.checks) emit_check(out, check);
  out << YAML::EndSeq << YAML::EndMap;
  return concat({out.c_str(), "\n"});
}

}  // namespace forebeat::service
