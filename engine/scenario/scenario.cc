#include "engine/scenario/scenario.h"

#include <algorithm>
#include <array>

#include "engine/base/refusal.h"
#include "engine/base/words.h"

namespace forebeat::scenario {
namespace {

using enum Change::Kind;

constexpr auto kVocabulary = std::to_array<Term>({
    {kNodeFail, "node_fail", "NODE", "The node crashes or is cut off", true},
    {kNodeUp, "node_up", "NODE", "The node joins the cluster", true},
    {kNodeShutdown, "node_shutdown", "NODE", "The node stops its resources and leaves", true},
    {kResourceFail, "resource_fail", "RESOURCE[@NODE]", "A monitor finds the resource failed",
     true},
    {kOpFail, "op_fail", "RESOURCE:OPERATION[@NODE][=CODE]",
     "The operation fails whenever it is tried", true},
    {kFenceFail, "fence_fail", "NODE", "Fencing the node fails whenever it is tried", true},
    {kQuorum, "quorum", "true|false", "Whether there is quorum, whichever nodes survive", true,
     false},
    {kTicketGrant, "ticket_grant", "TICKET", "The ticket is granted", true},
    {kTicketRevoke, "ticket_revoke", "TICKET", "The ticket is revoked", true},
    {kTicketStandby, "ticket_standby", "TICKET", "The ticket is put in standby", true},
    {kTicketActivate, "ticket_activate", "TICKET", "The ticket leaves standby", true},
    {kWait, "wait", "DURATION", "Time passes once the step has settled, as in 90s, 15min or 2d",
     true, false},
    {kStandby, "standby", "NODE", "Put the node in standby"},
    {kUnstandby, "unstandby", "NODE", "Take the node out of standby"},
    {kMaintenance, "maintenance", "NODE|RESOURCE|cluster", "Put it in maintenance"},
    {kUnmaintenance, "unmaintenance", "NODE|RESOURCE|cluster", "Take it out of maintenance"},
    {kMove, "move", "RESOURCE@NODE", "Move the resource, or its promoted role, to the node"},
    {kBan, "ban", "RESOURCE@NODE", "Keep the resource off the node"},
    {kClear, "clear", "RESOURCE[@NODE]", "Remove the constraints that moves and bans left"},
    {kCleanup, "cleanup", "RESOURCE[@NODE]", "Forget the resource's failures"},
    {kEnable, "enable", "RESOURCE", "Let the resource run"},
    {kDisable, "disable", "RESOURCE", "Stop the resource"},
    {kNodeAttribute, "node_attribute", "NODE:NAME=VALUE", "Set a node attribute"},
    {kPromotionScore, "promotion_score", "RESOURCE@NODE=SCORE",
     "The promotion score that the agent sets on the node"},
    {kMeta, "meta", "RESOURCE:NAME=VALUE", "Set a meta-attribute"},
    {kParam, "param", "RESOURCE:NAME=VALUE", "Set a parameter"},
    {kOption, "option", "NAME=VALUE", "Set a cluster option"},
    {kAdd, "add", "XML", "Add a constraint or a resource"},
    {kRemove, "remove", "ID", "Remove a constraint or a resource"},
});

}  // namespace

std::span<const Term> vocabulary() { return kVocabulary; }

const Term& term_of(Change::Kind kind) {
  return *std::ranges::find(kVocabulary, kind, &Term::kind);
}

const Term* find_term(std::string_view name) {
  const auto* found = std::ranges::find(kVocabulary, name, &Term::name);
  return found == kVocabulary.end() ? nullptr : found;
}

std::string change_text(const Change& change) {
  const Term& term = term_of(change.kind);
  std::string_view value = change.value;
  if (term.syntax.ends_with("=VALUE") || change.kind == kAdd) {
    const std::size_t equals = value.find('=');
    const bool has_name = change.kind != kAdd && equals != std::string_view::npos;
    value = value.substr(0, has_name ? equals : 0);
  }
  return concat({term.name, value.empty() ? "" : " ", value});
}

void check_syntax(const Change& change) {
  const std::string_view syntax = term_of(change.kind).syntax;
  bool valid = !change.value.empty();
  // The separators before the first optional part must be there, in order.
  std::size_t place = 0;
  for (const char c : syntax.substr(0, syntax.find('['))) {
    if (c == ':' || c == '@' || c == '=') place = change.value.find(c, place);
  }
  valid = valid && place != std::string::npos;
  if (change.kind == kQuorum) valid = parse_boolean(change.value).has_value();
  if (change.kind == kWait && !parse_duration_text(change.value)) {
    refuse_change(change, "invalid-change",
                  "expected a duration of up to ten years, such as 90s, 15min, 1h30m or 2d");
  }
  if (!valid) refuse_change(change, "invalid-change", concat({"expected ", syntax}));
}

void refuse_change(const Change& change, std::string_view code, std::string_view problem) {
  refuse_input(code, {.line = change.line}, concat({change_text(change), ": ", problem}));
}

}  // namespace forebeat::scenario
