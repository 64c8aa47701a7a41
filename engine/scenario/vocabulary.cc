#include "engine/scenario/vocabulary.h"

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

#include "absl/strings/str_join.h"
#include "engine/base/refusal.h"
#include "engine/base/suggestion.h"
#include "engine/base/text.h"
#include "engine/base/words.h"

namespace forebeat::scenario {
namespace {

using enum Change::Kind;

constexpr auto kVocabulary = std::to_array<Term>({
    {kNodeFail, "node_fail", Form::kNode, "NODE", "The node crashes", true},
    {kNodeUp, "node_up", Form::kNode, "NODE", "The node joins the cluster", true},
    {kNodeShutdown, "node_shutdown", Form::kNode, "NODE", "The node stops its resources and leaves",
     true},
    {kResourceFail, "resource_fail", Form::kResourceMaybeOnNode, "RESOURCE[@NODE]",
     "A monitor finds the resource failed", true},
    {kOpFail, "op_fail", Form::kOperation, "RESOURCE:OPERATION[@NODE][=CODE]",
     "The operation fails whenever it is tried", true},
    {kFenceFail, "fence_fail", Form::kNode, "NODE", "Fencing the node fails whenever it is tried",
     true},
    {kPartition, "partition", Form::kNodes, "NODE[,NODE...]",
     "These nodes are cut off from the rest", true},
    {kHeal, "heal", Form::kFlag, "true", "The partition ends", true, false},
    {kQuorum, "quorum", Form::kFlag, "true|false",
     "Whether there is quorum, whichever nodes survive", true, false},
    {kTicketGrant, "ticket_grant", Form::kName, "TICKET", "The ticket is granted", true},
    {kTicketRevoke, "ticket_revoke", Form::kName, "TICKET", "The ticket is revoked", true},
    {kTicketStandby, "ticket_standby", Form::kName, "TICKET", "The ticket is put in standby", true},
    {kTicketActivate, "ticket_activate", Form::kName, "TICKET", "The ticket leaves standby", true},
    {kWait, "wait", Form::kDuration, "DURATION",
     "Time passes once the step has settled, as in 90s, 15min or 2d", true, false},
    {kStandby, "standby", Form::kNode, "NODE", "Put the node in standby"},
    {kUnstandby, "unstandby", Form::kNode, "NODE", "Take the node out of standby"},
    {kMaintenance, "maintenance", Form::kName, "NODE|RESOURCE|cluster", "Put it in maintenance"},
    {kUnmaintenance, "unmaintenance", Form::kName, "NODE|RESOURCE|cluster",
     "Take it out of maintenance"},
    {kMove, "move", Form::kResourceOnNode, "RESOURCE@NODE",
     "Move the resource, or its promoted role, to the node"},
    {kBan, "ban", Form::kResourceOnNode, "RESOURCE@NODE", "Keep the resource off the node"},
    {kClear, "clear", Form::kResourceMaybeOnNode, "RESOURCE[@NODE]",
     "Remove the constraints that moves and bans left"},
    {kCleanup, "cleanup", Form::kResourceMaybeOnNode, "RESOURCE[@NODE]",
     "Forget the resource's failures"},
    {kRefresh, "refresh", Form::kResourceMaybeOnNode, "RESOURCE[@NODE]",
     "Forget the resource's whole history, and probe it again"},
    {kRepair, "repair", Form::kResourceMaybeOnNode, "RESOURCE[@NODE]",
     "Register or rebuild a former primary, and clean up"},
    {kEnable, "enable", Form::kResource, "RESOURCE", "Let the resource run"},
    {kDisable, "disable", Form::kResource, "RESOURCE", "Stop the resource"},
    {kNodeAttribute, "node_attribute", Form::kNodeSetting, "NODE:NAME=VALUE",
     "Set a node attribute"},
    {kPromotionScore, "promotion_score", Form::kScore, "RESOURCE@NODE=SCORE",
     "The promotion score that the agent sets on the node"},
    {kMeta, "meta", Form::kResourceSetting, "RESOURCE:NAME=VALUE", "Set a meta-attribute"},
    {kParam, "param", Form::kResourceSetting, "RESOURCE:NAME=VALUE", "Set a parameter"},
    {kOption, "option", Form::kSetting, "NAME=VALUE", "Set a cluster option"},
    {kAdd, "add", Form::kText, "XML", "Add a constraint or a resource"},
    {kRemove, "remove", Form::kName, "ID", "Remove a constraint or a resource"},
    {kPcs, "pcs", Form::kText, "FILE", "Apply these pcs commands"},
    {kCrm, "crm", Form::kText, "FILE", "Apply these crm commands, or load this crm text"},
});

// In the order of AgentAction.
constexpr auto kActionNames =
    std::to_array<std::string_view>({"start", "stop", "promote", "demote", "monitor", "probe",
                                     "migrate_to", "migrate_from", "reload-agent"});

constexpr int kHighestExitCode = 255;
constexpr auto kNowhere = std::string_view::npos;

// The term and as much of `text` as cannot be a secret.
std::string public_text(const Term& term, std::string_view text) {
  if (term.form == Form::kText) text = {};
  if (term.syntax.ends_with("=VALUE"))
    text = text.substr(0, text.find('=') == kNowhere ? 0 : text.find('='));
  return concat({term.name, text.empty() ? "" : " ", text});
}

// A node's name may hold any of the separators, so each is looked for from the side that has the
// resource's id, the setting's name or the number.
class Parser {
 public:
  Parser(const Term& term, std::string_view text, int line)
      : term_(term), text_(text), change_{.kind = term.kind, .line = line} {}

  Change parse() && {
    switch (term_.form) {
      case Form::kNode:
        change_.node = required(text_);
        break;
      case Form::kNodes:
        read_nodes();
        break;
      case Form::kResource:
        change_.resource = required(text_);
        break;
      case Form::kName:
        change_.name = required(text_);
        break;
      case Form::kText:
        change_.value = required(text_);
        break;
      case Form::kResourceOnNode:
      case Form::kResourceMaybeOnNode:
        change_.resource = take_node(text_, term_.form == Form::kResourceOnNode);
        break;
      case Form::kSetting:
        read_setting(text_);
        break;
      case Form::kResourceSetting:
        read_owned_setting(change_.resource, text_.substr(0, text_.find('=')).find(':'));
        break;
      case Form::kNodeSetting:
        read_owned_setting(change_.node, text_.find(':'));
        break;
      case Form::kScore:
        read_score();
        break;
      case Form::kOperation:
        read_operation();
        break;
      case Form::kFlag:
        change_.flag = required(parse_boolean(text_));
        break;
      case Form::kDuration:
        read_duration();
    }
    return std::move(change_);
  }

 private:
  [[noreturn]] void refuse(std::string_view problem,
                           std::string_view code = "invalid-change") const {
    refuse_input(code, {.line = change_.line}, concat({public_text(term_, text_), ": ", problem}));
  }
  [[noreturn]] void refuse_syntax() const { refuse(concat({"expected ", term_.syntax})); }

  std::string_view required(std::string_view part) const {
    if (part.empty()) refuse_syntax();
    return part;
  }
  template <typename Value>
  Value required(std::optional<Value> value) const {
    if (!value) refuse_syntax();
    return *value;
  }

  // What stands before and after a separator, which must have been found. Only the tail may be
  // empty.
  std::pair<std::string_view, std::string_view> around(std::string_view text,
                                                       std::size_t place) const {
    if (place == kNowhere) refuse_syntax();
    return {required(text.substr(0, place)), text.substr(place + 1)};
  }

  // Reads "@NODE", and returns what stands before it.
  std::string_view take_node(std::string_view text, bool needed) {
    const std::size_t at = text.find('@');
    if (at == kNowhere && !needed) return required(text);
    const auto [head, node] = around(text, at);
    change_.node = required(node);
    return head;
  }

  void read_nodes() {
    for (const std::string_view node : split_text(text_, ", ")) change_.nodes.emplace_back(node);
    if (change_.nodes.empty()) refuse_syntax();
  }

  void read_setting(std::string_view text) {
    std::tie(change_.name, change_.value) = around(text, text.find('='));
  }

  void read_owned_setting(std::string& owner, std::size_t colon) {
    const auto [head, setting] = around(text_, colon);
    owner = head;
    read_setting(setting);
  }

  void read_score() {
    const auto [place, score] = around(text_, text_.rfind('='));
    change_.resource = take_node(place, true);
    change_.score = required(parse_score(required(score)));
  }

  void read_operation() {
    const std::string_view subject = take_node(take_exit_code(), false);
    // An orphan's id can have a colon of its own.
    const auto [resource, action] = around(subject, subject.rfind(':'));
    change_.resource = resource;
    const auto* found = std::ranges::find(kActionNames, required(action));
    if (found == kActionNames.end()) {
      refuse(concat({"there is no operation '", action, "'", did_you_mean(action, kActionNames)}),
             "unknown-operation");
    }
    change_.action = static_cast<AgentAction>(found - kActionNames.begin());
  }

  // Reads "=CODE", and returns what stands before it.
  std::string_view take_exit_code() {
    const std::size_t equals = text_.rfind('=');
    if (equals == kNowhere) return text_;
    const auto [subject, digits] = around(text_, equals);
    const std::optional<std::int64_t> code = parse_integer(digits);
    if (!code && !digits.empty() && subject.find('@') != kNowhere) return text_;
    if (!code || *code < 1 || *code > kHighestExitCode || std::to_string(*code) != digits) {
      refuse("the exit code must be from 1 to 255");
    }
    change_.exit_code = static_cast<int>(*code);
    return subject;
  }

  void read_duration() {
    const std::optional<EpochSeconds> duration = parse_duration_text(text_);
    if (!duration)
      refuse("expected a duration of up to ten years, such as 90s, 15min, 1h30m or 2d");
    change_.duration = *duration;
  }

  const Term& term_;
  std::string_view text_;
  Change change_;
};

// In the largest unit that it is a whole number of.
std::string exact_duration(EpochSeconds seconds) {
  constexpr auto kUnits = std::to_array<std::pair<EpochSeconds, std::string_view>>(
      {{86'400, "d"}, {3600, "h"}, {60, "min"}});
  for (const auto& [length, unit] : kUnits) {
    if (seconds > 0 && seconds % length == 0)
      return concat({std::to_string(seconds / length), unit});
  }
  return concat({std::to_string(seconds), "s"});
}

// The value, up to what might be a secret.
std::string subject_text(const Change& change) {
  const std::string at = change.node.empty() ? "" : "@" + change.node;
  switch (term_of(change.kind).form) {
    case Form::kNode:
      return change.node;
    case Form::kNodes:
      return absl::StrJoin(change.nodes, ",");
    case Form::kResource:
    case Form::kResourceOnNode:
    case Form::kResourceMaybeOnNode:
      return change.resource + at;
    case Form::kName:
    case Form::kSetting:
      return change.name;
    case Form::kResourceSetting:
      return concat({change.resource, ":", change.name});
    case Form::kNodeSetting:
      return concat({change.node, ":", change.name});
    case Form::kScore:
      return concat({change.resource, at, "=", score_text(change.score)});
    case Form::kOperation: {
      const bool has_code = change.exit_code != 1 || at.find('=') != kNowhere;
      return concat({change.resource, ":", action_name(change.action), at,
                     has_code ? "=" + std::to_string(change.exit_code) : ""});
    }
    case Form::kFlag:
      return change.flag ? "true" : "false";
    case Form::kDuration:
      return exact_duration(change.duration);
    case Form::kText:
      break;
  }
  return {};
}

}  // namespace

std::span<const Term> vocabulary() { return kVocabulary; }

const Term& term_of(Change::Kind kind) {
  return *std::ranges::find(kVocabulary, kind, &Term::kind);
}

const Term* find_term(std::string_view name) {
  const auto* found = std::ranges::find(kVocabulary, name, &Term::name);
  return found == kVocabulary.end() ? nullptr : found;
}

std::string_view action_name(AgentAction action) {
  return kActionNames[static_cast<std::size_t>(action)];
}

Change parse_change(const Term& term, std::string_view text, int line) {
  return Parser(term, text, line).parse();
}

std::string value_text(const Change& change) {
  const Term& term = term_of(change.kind);
  if (term.form == Form::kText) return change.value;
  const std::string subject = subject_text(change);
  return term.syntax.ends_with("=VALUE") ? concat({subject, "=", change.value}) : subject;
}

std::string change_text(const Change& change) {
  const std::string subject = subject_text(change);
  return concat({term_of(change.kind).name, subject.empty() ? "" : " ", subject});
}

void refuse_change(const Change& change, std::string_view code, std::string_view problem) {
  refuse_input(code, {.line = change.line}, concat({change_text(change), ": ", problem}));
}

}  // namespace forebeat::scenario
