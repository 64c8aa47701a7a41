#pragma once

// The one vocabulary in which messages, query parameters, flags and files say what happens. A new
// kind of change needs a row in vocabulary.cc and a field of the same name in api/scenario.proto.

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "engine/scenario/change.h"

namespace forebeat::scenario {

// How a value is written, and so which fields of a Change it fills.
enum class Form : std::uint8_t {
  kNode,
  kNodes,  // With commas between.
  kResource,
  kName,
  kText,  // Into `value`, as it is.
  kResourceOnNode,
  kResourceMaybeOnNode,
  kSetting,
  kResourceSetting,
  kNodeSetting,
  kScore,
  kOperation,
  kFlag,
  kDuration,
};

struct Term {
  Change::Kind kind = Change::Kind::kNodeFail;
  std::string_view name;  // "node_fail". A flag has dashes instead.
  Form form = Form::kNode;
  std::string_view syntax;  // "RESOURCE[@NODE]".
  std::string_view help;
  bool is_event = false;  // If not, it is an edit.
  bool repeats = true;    // A step may have it more than once.
};

// Events, then edits, in the order in which to present them.
std::span<const Term> vocabulary();
const Term& term_of(Change::Kind kind);
// Null if there is none of that name.
const Term* find_term(std::string_view name);

// "start", "probe", "reload-agent".
std::string_view action_name(AgentAction action);

// Throws a Refusal for a value that no cluster could make sense of.
Change parse_change(const Term& term, std::string_view text, int line = 0);

// What parse_change reads as this change: "db@node2". It may hold a secret.
std::string value_text(const Change& change);

// "move db@node2". What might be a secret is left out: "param db:password".
std::string change_text(const Change& change);

// Throws a Refusal whose message starts with the change's text.
[[noreturn]] void refuse_change(const Change& change, std::string_view code,
                                std::string_view problem);

}  // namespace forebeat::scenario
