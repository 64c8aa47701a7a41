#pragma once

// The one vocabulary in which messages, query parameters, flags and files say what happens.

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/cib/document.h"

namespace forebeat::scenario {

// One event or edit, as the user wrote it. Its value is read when it is applied.
struct Change {
  // The changes of a step apply in this order, so that a name exists by the time it is used.
  enum class Kind : std::uint8_t {
    kRemove,
    kAdd,
    kOption,
    kMeta,
    kParam,
    kNodeAttribute,
    kUnstandby,
    kStandby,
    kUnmaintenance,
    kMaintenance,
    kClear,
    kMove,
    kBan,
    kEnable,
    kDisable,
    kCleanup,
    kNodeUp,
    kPromotionScore,
    kResourceFail,
    kNodeShutdown,
    kNodeFail,
    kOpFail,
    kFenceFail,
    kTicketGrant,
    kTicketRevoke,
    kTicketStandby,
    kTicketActivate,
    kQuorum,
    kWait,
  };

  Kind kind = Kind::kNodeFail;
  std::string value;
  int line = 0;  // In the file that it was read from, for errors.
};

// What happens together. The cluster settles after each step.
struct Step {
  std::vector<Change> changes;
  // A CIB whose configuration replaces the cluster's, before the changes.
  std::optional<Document> proposal;
};

using Scenario = std::vector<Step>;

struct Term {
  Change::Kind kind = Change::Kind::kNodeFail;
  std::string_view name;    // "node_fail". A flag has dashes instead.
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

// "move db@node2". What might be a secret is left out: "param db:password".
std::string change_text(const Change& change);

// Throws a Refusal for a value that no cluster could make sense of, as far as that is plain to see.
void check_syntax(const Change& change);

// Throws a Refusal whose message starts with the change's text.
[[noreturn]] void refuse_change(const Change& change, std::string_view code,
                                std::string_view problem);

}  // namespace forebeat::scenario
