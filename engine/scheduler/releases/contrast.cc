#include "engine/scheduler/releases/contrast.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "engine/cib/reader.h"
#include "engine/model/working_set.h"
#include "engine/stages/actions/actions.h"
#include "engine/stages/constraints/constraints.h"
#include "engine/stages/placement/placement.h"
#include "engine/stages/state/state.h"

namespace forebeat::releases_test {
namespace {

std::string element(std::string_view name, std::string_view id, std::string_view inside) {
  return concat({"<", name, " id=\"", id, "\">", inside, "</", name, ">"});
}

std::string with_and_without(Rule rule, const std::function<std::string(const Release&)>& answer) {
  const ReleaseSet having = std::ranges::find(rule_table(), rule, &RuleRow::rule)->releases;
  Release release(release_table()[std::bit_width(having) - 1], ReleaseBasis::kRequested);
  const std::string with_rule = answer(release);
  release.set(rule, false);
  return concat({with_rule, " | ", answer(release)});
}

}  // namespace

std::string contrast(Rule rule, const std::string& cib, const View& view,
                     simulate::SimulateJob job) {
  return with_and_without(rule, [&](const Release& release) {
    job.release = release;
    return view(TestPlan(cib, job));
  });
}

std::string inspect(Rule rule, const TestCib& cib,
                    const std::function<std::string(WorkingSet&)>& view) {
  return with_and_without(rule, [&](const Release& release) {
    WorkingSet cluster(read_cib(cib.xml(), {}, release).document, {.now = {TestCib::kNow}});
    load_cluster(cluster);
    apply_constraints(cluster);
    add_implied_constraints(cluster);
    assign_resources(cluster);
    plan_actions(cluster);
    return view(cluster);
  });
}

View decisions() { return &TestPlan::decisions; }

View status(std::string part) {
  return [part = std::move(part)](const TestPlan& plan) { return plan.status(part); };
}

View report(std::string part) {
  return [part = std::move(part)](const TestPlan& plan) { return plan.report(part); };
}

View scores(std::string primitive) {
  return [id = std::move(primitive)](const TestPlan& plan) { return plan.scores(id); };
}

View ranks() { return &TestPlan::promotion_ranks; }

View actions(std::string part) {
  return [part = std::move(part)](const TestPlan& plan) { return plan.actions(part); };
}

View drawn(std::string part) {
  return
      [part = std::move(part)](const TestPlan& plan) { return plan.draws(part) ? "drawn" : "not"; };
}

View waits(std::string then, std::string first) {
  return [then = std::move(then), first = std::move(first)](const TestPlan& plan) {
    return plan.waits(then, first) ? "waits" : "does not";
  };
}

View attribute(std::string key, std::string name) {
  return [key = std::move(key), name = std::move(name)](const TestPlan& plan) {
    return plan.attribute(key, name);
  };
}

std::string primitive(std::string_view id, std::string_view inside) {
  return element("primitive", id, inside);
}

std::string with_op(std::string_view id, std::string_view op, std::string_view inside) {
  return primitive(id, concat({"<operations><op ", op, ">", inside, "</op></operations>"}));
}

std::string group(std::string_view id, std::string_view inside) {
  return element("group", id, inside);
}

std::string clone(std::string_view id, std::string_view inside) {
  return element("clone", id, inside);
}

std::string promotable(std::string_view id, std::string_view inside) {
  return clone(id, concat({meta({{"promotable", "true"}}), inside}));
}

std::string bundle(std::string_view id, std::string_view inside, std::string_view port) {
  return element("bundle", id,
                 concat({meta({{"container-attribute-target", "host"}}),
                         R"(<podman image="i" promoted-max="1" replicas="2"/>)",
                         R"(<network control-port=")", port, R"("/>)", inside}));
}

std::string remote(std::string_view id) {
  return concat({"<primitive id=\"", id, R"(" class="ocf" provider="pacemaker" type="remote"/>)"});
}

std::string prefers(std::string_view resource, std::string_view node, std::string_view score) {
  return concat(
      {"<rsc_location rsc=\"", resource, "\" node=\"", node, "\" score=\"", score, "\"/>"});
}

std::string by_rule(std::string_view resource, std::string_view more, std::string_view inside) {
  return concat(
      {"<rsc_location rsc=\"", resource, "\"><rule ", more, ">", inside, "</rule></rsc_location>"});
}

std::string with(std::string_view dependent, std::string_view primary, std::string_view score,
                 std::string_view more) {
  return concat({"<rsc_colocation rsc=\"", dependent, "\" with-rsc=\"", primary, "\" score=\"",
                 score, "\" ", more, "/>"});
}

std::string before(std::string_view first, std::string_view then, std::string_view more) {
  return concat({"<rsc_order first=\"", first, "\" then=\"", then, "\" ", more, "/>"});
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  return text.replace(text.find(from), from.size(), to);
}

}  // namespace forebeat::releases_test
