#include "engine/world/agents/behaviour/trial.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <utility>

#include "engine/base/words.h"
#include "engine/cib/reader.h"
#include "engine/cib/writer.h"
#include "engine/model/working_set.h"
#include "engine/world/agents/catalogue.h"
#include "engine/world/testing/stories.h"

namespace forebeat::world::agents {
namespace {

std::string pairs_xml(std::string_view kind, std::string_view pairs) {
  std::string xml;
  for (const std::string_view pair : split_text(pairs, " ")) {
    const auto [name, value] = split_once(pair, '=');
    xml += concat({"<nvpair name=\"", name, "\" value=\"", *value, "\"/>"});
  }
  for (std::size_t place = 0; (place = xml.find('~')) != std::string::npos;) xml[place] = ' ';
  return xml.empty() ? "" : concat({"<", kind, ">", xml, "</", kind, ">"});
}

std::string primitive_xml(std::string_view id, std::string_view agent, std::string_view sets,
                          std::string_view operations) {
  const auto [provider, type] = split_once(agent, ':');
  return concat({"<primitive id=\"", id, R"(" class="ocf" provider=")", provider, "\" type=\"",
                 *type, "\">", sets, "<operations>", operations, "</operations></primitive>"});
}

scenario::Scenario read_story(std::string_view story) {
  Story lines;
  for (const std::string_view step : split_text(story, ";")) {
    if (!lines.empty()) lines.emplace_back("then");
    for (const std::string_view change : split_text(step, "+")) {
      const std::size_t first = change.find_first_not_of(' ');
      lines.emplace_back(change.substr(first, change.find_last_not_of(' ') - first + 1));
    }
  }
  return scenario_of(lines);
}

Situation open(std::string_view xml, const std::vector<std::string>& models, EpochSeconds time) {
  const DateTime now{.epoch = time};
  return begin_situation({.cib = read_cib(xml).document,
                          .environment = {.now = now, .wall_clock = now},
                          .agents = Memory(Catalogue(models))});
}

Situation reopen(const Situation& situation, const std::vector<std::string>& models) {
  return open(to_xml(situation.cib), models, situation.now());
}

std::string roles_of(const Plan& plan, std::string_view resource) {
  if (!plan.settles()) return "loops";
  const ClusterStatus& status = *plan.end.status;
  std::string letters(status.nodes.size(), '-');
  for (const ResourceStatus& root : status.resources) {
    for_each_status(root, [&](const ResourceStatus& each, const ResourceStatus* /*parent*/) {
      if (each.configured_id != resource) return;
      for (const NodeIndex node : each.active_nodes)
        letters[node] = each.role == Role::kPromoted ? 'P' : 'R';
    });
  }
  std::string text;
  for (std::size_t node = 0; node < letters.size(); ++node) {
    const bool fenced = std::ranges::count(plan.fenced_nodes, status.nodes[node].name) > 0;
    text += concat({node == 0 ? "" : " ", letters.substr(node, 1), fenced ? "!" : ""});
  }
  return text;
}

}  // namespace

std::string primitive(std::string_view id, std::string_view agent, std::string_view parameters,
                      std::string_view meta) {
  return primitive_xml(
      id, agent, pairs_xml("instance_attributes", parameters) + pairs_xml("meta_attributes", meta),
      R"(<op name="monitor" interval="10s"/>)");
}

std::string clone_of(std::string_view id, std::string_view agent, std::string_view parameters,
                     std::string_view meta) {
  return concat({"<clone id=\"", id, "-clone\">", pairs_xml("meta_attributes", meta),
                 primitive(id, agent, parameters), "</clone>"});
}

std::string database(std::string_view agent, std::string_view parameters, std::string_view meta) {
  return concat({R"(<clone id="db-clone">)",
                 pairs_xml("meta_attributes", concat({"promotable=true ", meta})),
                 primitive_xml("db", agent, pairs_xml("instance_attributes", parameters),
                               R"(<op name="monitor" interval="10s" role="Promoted"/>
                                  <op name="monitor" interval="11s" role="Unpromoted"/>)"),
                 "</clone>"});
}

TestCib cluster_of(int nodes, std::string_view resources) {
  std::vector<std::string> names;
  names.reserve(nodes);
  for (int place = 0; place < nodes; ++place) names.emplace_back(1, 'a' + place);
  return TestCib(names).fencing().resources(resources);
}

TestCib with_address(TestCib cib) {
  return cib.resources(primitive("ip", "heartbeat:IPaddr2")).constraints(R"(
      <rsc_colocation rsc="ip" with-rsc="db-clone" with-rsc-role="Promoted" score="INFINITY"/>
      <rsc_order first="db-clone" first-action="promote" then="ip" then-action="start" symmetrical="false"/>
      <rsc_order first="db-clone" first-action="demote" then="ip" then-action="stop" symmetrical="false"/>)");
}

Trial::Trial(const TestCib& cib, std::vector<std::string> models) : models_(std::move(models)) {
  starts_.push_back(settle(open(cib.xml(), models_, TestCib::kNow), {}).end);
  starts_.push_back(reopen(starts_.front(), models_));
  EXPECT_EQ(settle(starts_.back(), {}).rounds, 0U) << "the saved CIB is not at rest";
}

Plan Trial::plan(std::string_view story) const { return settle(starts_.back(), read_story(story)); }

Trial Trial::saved_after(std::string_view story) const {
  Trial saved;
  saved.models_ = models_;
  saved.starts_.push_back(reopen(plan(story).end, models_));
  return saved;
}

template <typename Read>
std::string Trial::ask(std::string_view story, const Read& read) const {
  std::string answer = read(plan(story));
  if (starts_.size() == 1) return answer;
  const std::string remembered = read(settle(starts_.front(), read_story(story)));
  return answer == remembered ? answer
                              : concat({answer, " as read, but ", remembered, " from cold"});
}

std::string Trial::after(std::string_view story, std::string_view resource) const {
  return ask(story, [&](const Plan& plan) { return roles_of(plan, resource); });
}

std::string Trial::values_after(std::string_view story, std::string_view attribute) const {
  return ask(story, [&](const Plan& plan) {
    std::string text;
    const Run run = load_run(plan.end);
    for (const Node* node : run.cluster().nodes) {
      text += concat({text.empty() ? "" : " ", node->attributes.find(attribute).value_or("-")});
    }
    return text;
  });
}

bool Trial::disturbs(std::string_view story, std::string_view resource) const {
  const Activities activities = plan(story).activities;
  const auto found = activities.find(std::string(resource));
  return found != activities.end() && !found->second.interrupted_on.empty();
}

std::string assumptions_of(const Plan& plan) {
  std::string text;
  for (const Assumption& assumption : plan.end.assumptions.list())
    text += assumption.message + "\n";
  return text;
}

}  // namespace forebeat::world::agents
