#pragma once

// One event or edit. Code builds it field by field, so any name will do:
//
//   Change{.kind = Change::Kind::kMove, .resource = "db", .node = "a=b"}
//
// Text is read into one, once, by parse_change in vocabulary.h. Whether the names exist is found
// out when it is applied.

#include <cstdint>
#include <string>
#include <vector>

#include "engine/base/score.h"
#include "engine/base/values.h"

namespace forebeat::scenario {

// What a resource agent can be asked to do.
enum class AgentAction : std::uint8_t {
  kStart,
  kStop,
  kPromote,
  kDemote,
  kMonitor,  // A recurring one.
  kProbe,
  kMigrateTo,
  kMigrateFrom,
  kReload,
};

struct Change {
  // The changes of a step apply in this order, so that a name exists by the time it is used. Each
  // is followed by the fields that it reads; those in brackets may be empty.
  enum class Kind : std::uint8_t {
    // These edit the configuration.
    kPcs,            // value: commands, which the world applies with engine/shells
    kCrm,            // value: likewise
    kRemove,         // name
    kAdd,            // value
    kOption,         // name, [value]
    kMeta,           // resource, name, [value]
    kParam,          // resource, name, [value]
    kNodeAttribute,  // node, name, [value]
    kUnstandby,      // node
    kStandby,        // node
    kUnmaintenance,  // name
    kMaintenance,    // name
    kClear,          // resource, [node]
    kMove,           // resource, node
    kBan,            // resource, node
    kEnable,         // resource
    kDisable,        // resource
    // These do not.
    kCleanup,         // resource, [node]
    kRefresh,         // resource, [node]
    kRepair,          // resource, [node]
    kNodeUp,          // node, flag: it boots, and not only Pacemaker starts
    kPromotionScore,  // resource, node, score
    kResourceFail,    // resource, [node]
    kNodeShutdown,    // node
    kNodeFail,        // node
    kHeal,            // flag
    kPartition,       // nodes
    kOpFail,          // resource, action, [node], exit_code
    kFenceFail,       // node
    kTicketGrant,     // name
    kTicketRevoke,    // name
    kTicketStandby,   // name
    kTicketActivate,  // name
    kQuorum,          // flag
    kWait,            // duration
  };

  bool edits_configuration() const { return kind < Kind::kCleanup; }
  bool operator==(const Change&) const = default;

  Kind kind = Kind::kNodeFail;
  std::string resource;  // The configured id of a primitive, group, clone or bundle.
  std::string node;
  std::vector<std::string> nodes;
  std::string name;   // Of a setting, ticket or element, or of what is put in maintenance.
  std::string value;  // It may be a secret. Empty deletes a setting.
  AgentAction action = AgentAction::kStart;
  int exit_code = 1;
  Score score = 0;
  bool flag = true;
  EpochSeconds duration = 0;

  int line = 0;  // In the file that it was read from, for errors.
};

// The fields that hold text, for a caller that fills in a placeholder or counts bytes.
template <typename SomeChange>
auto texts_of(SomeChange& change) {
  std::vector texts = {&change.resource, &change.node, &change.name, &change.value};
  for (auto& node : change.nodes) texts.push_back(&node);
  return texts;
}

}  // namespace forebeat::scenario
