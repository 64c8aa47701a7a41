#include "engine/analysis/check/suite.h"

#include <array>

#include "absl/strings/str_replace.h"

namespace forebeat::analysis {
namespace {

constexpr auto kKeys = std::to_array<std::string_view>(
    {"running", "stopped", "promoted", "together", "apart", "untouched", "nothing_fenced",
     "no_actions", "settles", "timeouts_under", "no_validation_errors", "fenced", "blocked",
     "nothing_lost", "never_active_twice", "no_outage"});

// Returns how many it replaced.
int substitute(std::string& text, const std::string& node) {
  return absl::StrReplaceAll({{"$node", node}, {"${node}", node}}, &text);
}

int substitute(Check& check, const std::string& node) {
  int count = 0;
  for (scenario::Step& step : check.when) {
    for (scenario::Change& change : step.changes) {
      for (std::string* text : texts_of(change)) count += substitute(*text, node);
    }
  }
  for (Expectation& expectation : check.expect) {
    for (Target& target : expectation.targets) count += substitute(target.resource.text, node);
    for (Mention& place : expectation.nodes) count += substitute(place.text, node);
  }
  return count;
}

}  // namespace

std::span<const std::string_view> expectation_keys() { return kKeys; }

std::string_view key_of(Expectation::Kind kind) { return kKeys[static_cast<std::size_t>(kind)]; }

Check for_node(Check check, std::string_view node) {
  substitute(check.name, std::string(node));
  substitute(check, std::string(node));
  return check;
}

bool mentions_each_node(const Check& check) {
  Check scratch = check;
  return substitute(scratch, "") > 0;
}

}  // namespace forebeat::analysis
