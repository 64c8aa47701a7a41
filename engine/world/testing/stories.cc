#include "engine/world/testing/stories.h"

#include "engine/scenario/vocabulary.h"

namespace forebeat::world {

scenario::Scenario scenario_of(const Story& story) {
  scenario::Scenario scenario(story.empty() ? 0 : 1);
  for (const std::string& line : story) {
    if (line == "then") {
      scenario.emplace_back();
      continue;
    }
    const std::size_t space = line.find(' ');
    scenario.back().changes.push_back(scenario::parse_change(
        *scenario::find_term(line.substr(0, space)), line.substr(space + 1)));
  }
  return scenario;
}

std::string dump_of(const TestCib& cib) {
  std::string xml = cib.xml();
  const std::string date = concat({"execution-date=\"", std::to_string(TestCib::kNow), "\""});
  return xml.erase(xml.find(date), date.size());
}

Situation situation_of(std::string_view xml) {
  const DateTime now{.epoch = TestCib::kNow};
  return begin_situation(read_cib(xml), {.now = now, .wall_clock = now});
}

Situation settled(const TestCib& cib) { return settle(situation_of(cib.xml()), {}).end; }

Plan plan_of(const TestCib& cib, const Story& story) {
  return settle(settled(cib), scenario_of(story));
}

std::string effects_text(const std::vector<analysis::Effect>& effects) {
  std::string text;
  for (const analysis::Effect& effect : effects) {
    if (effect.kind == analysis::Effect::Kind::kUntouched || effect.fence_device) continue;
    text += concat({text.empty() ? "" : "; ", effect.resource, " ", describe(effect)});
  }
  return text;
}

std::string effects_text(const Plan& plan) { return effects_text(analysis::effects_of(plan)); }

std::string assumed(const Plan& plan) {
  std::string codes;
  for (const Assumption& assumption : plan.end.assumptions.list()) {
    codes += concat({codes.empty() ? "" : " ", assumption.code});
  }
  return codes;
}

std::string monitored(std::string_view id, std::string_view body) {
  return concat({R"(<primitive id=")", id, R"(">)", body,
                 R"(<operations><op name="monitor" interval="10s"/></operations></primitive>)"});
}

std::string promotable(std::string_view id) {
  return concat({R"(<clone id=")", id, R"(-clone">)",
                 pair_set("meta_attributes", "promotable", "true"), R"(<primitive id=")", id,
                 R"("><operations>
                    <op name="monitor" interval="10s" role="Promoted"/>
                    <op name="monitor" interval="11s" role="Unpromoted"/>
                  </operations></primitive></clone>)"});
}

std::string remote_node(std::string_view id) {
  return concat({R"(<primitive id=")", id, R"(" class="ocf" provider="pacemaker" type="remote">
                    <operations><op name="monitor" interval="30s"/></operations></primitive>)"});
}

std::string pair_set(std::string_view kind, std::string_view name, std::string_view value) {
  return concat(
      {"<", kind, R"(><nvpair name=")", name, R"(" value=")", value, R"("/></)", kind, ">"});
}

}  // namespace forebeat::world
