#pragma once

// Shows what one rule changes: a CIB is scheduled as the newest release that has the rule, and then
// as that release without it.

#include <functional>
#include <string>
#include <string_view>

#include "engine/base/rules.h"
#include "engine/testing/test_plan.h"

namespace forebeat {
struct WorkingSet;
}  // namespace forebeat

namespace forebeat::releases_test {

using View = std::function<std::string(const TestPlan&)>;

// "WITH THE RULE | WITHOUT".
std::string contrast(Rule rule, const std::string& cib, const View& view,
                     simulate::SimulateJob job = {});
inline std::string contrast(Rule rule, const TestCib& cib, const View& view,
                            const simulate::SimulateJob& job = {}) {
  return contrast(rule, cib.xml(), view, job);
}

// The same, for a rule that no report shows on a small CIB. It looks before orderings take effect.
std::string inspect(Rule rule, const TestCib& cib,
                    const std::function<std::string(WorkingSet&)>& view);

// As the methods of TestPlan.
View decisions();
View status(std::string part);
View report(std::string part);
View scores(std::string primitive);
View ranks();
View actions(std::string part);
View drawn(std::string part);
View waits(std::string then, std::string first);
View attribute(std::string key, std::string name);

// Pieces of a configuration. `more` is further XML attributes, and `inside` child elements.
std::string primitive(std::string_view id, std::string_view inside = "");
std::string with_op(std::string_view id, std::string_view op, std::string_view inside = "");
std::string group(std::string_view id, std::string_view inside);
std::string clone(std::string_view id, std::string_view inside);
std::string promotable(std::string_view id, std::string_view inside);
// Two replicas, one of them promoted, that take node attributes from their hosts.
std::string bundle(std::string_view id, std::string_view inside, std::string_view port = "4000");
std::string remote(std::string_view id);
std::string prefers(std::string_view resource, std::string_view node, std::string_view score);
std::string by_rule(std::string_view resource, std::string_view more, std::string_view inside);
std::string with(std::string_view dependent, std::string_view primary, std::string_view score,
                 std::string_view more = "");
std::string before(std::string_view first, std::string_view then, std::string_view more = "");

// Replaces the first occurrence, for what TestCib cannot say.
std::string replaced(std::string text, std::string_view from, std::string_view to);

inline constexpr std::string_view kOnNode1 =
    R"(<expression attribute="#uname" operation="eq" value="node1"/>)";
inline constexpr std::string_view kAsPromoted = R"(rsc-role="Promoted")";
inline constexpr std::string_view kWithPromoted = R"(with-rsc-role="Promoted")";

}  // namespace forebeat::releases_test
