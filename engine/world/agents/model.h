#pragma once

// What one YAML file says of a resource agent, with every name resolved. docs/agents.md describes
// the language. Every value is text, and empty text is a value that is missing.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/cib/evaluator.h"

namespace forebeat::world::agents {

// The facts about an instance that every model can read.
enum class Fact : std::uint8_t {
  kResource,
  kAgent,
  kClone,
  kCloneMax,
  kPromotable,
  kCold,
  kNode,
  kSelf,
  kFirst,
  kOnline,
  kProbed,
  kRole,
  kPlanned,
  kRunning,
  kAlive,
  kGiven,
  kNodes,
  kQuorum,
  kFencing,
  kReadAt,
};

// A place in Model::variables.
using VariableId = std::size_t;

struct Operand {
  std::optional<VariableId> variable;
  std::string literal;  // If there is no variable.
};

struct Filter {
  enum class Kind : std::uint8_t {
    kLower,
    kCount,
    kWord,
    kBefore,
    kAfter,
    kIndex,
    kLookup,
    kPlus,
    kTimes
  };

  Kind kind = Kind::kLower;
  Operand argument;
};

// A run of plain text, or one ${...}.
struct Piece {
  Operand source;
  std::vector<Filter> filters;
};

// A value or a condition. A condition's value is "true" or "false".
struct Expression {
  enum class Kind : std::uint8_t {
    kText,   // `pieces`, joined.
    kCases,  // `operands` are conditions and values in turn. The first that holds decides.
    // Over the nodes on which operands[0] holds.
    kCount,
    kRank,
    kLeast,  // Of `variable`.
    kMost,
    // Conditions.
    kAll,
    kAny,
    kNot,   // Not all of them.
    kPeer,  // All of them hold on some other node.
    kIs,    // `variable` equals one of the operands.
    kAtLeast,
    kBelow,
  };

  Kind kind = Kind::kText;
  VariableId variable = 0;
  std::vector<Piece> pieces;
  std::vector<Expression> operands;
};

inline Expression always_true() { return {.kind = Expression::Kind::kAll}; }

struct Variable {
  enum class Kind : std::uint8_t {
    kFact,
    kValue,      // `definition` is worked out whenever it is read.
    kState,      // `definition` is its first value.
    kParameter,  // For these two it is the default.
    kMeta,
    kAttribute,  // For the rest it is the name under which the value is kept.
    kPermanent,
    kProperty,
    kShared,  // For each node, like an attribute that only models see.
  };

  bool is_node_attribute() const { return kind == Kind::kAttribute || kind == Kind::kPermanent; }
  bool is_writable() const { return kind == Kind::kState || kind >= Kind::kAttribute; }

  std::string name;
  Kind kind = Kind::kValue;
  Fact fact = Fact::kResource;
  Expression definition;
  std::size_t slot = 0;  // Its place in Site::slots, unless it is a fact or a value.
  bool is_set = false;   // Some rule sets it.
  int line = 0;
};

enum class Moment : std::uint8_t {
  kStart,
  kStop,
  kPromote,
  kDemote,
  kProbe,
  kKilled,
  kLost,
  kRest,
  kRepaired,
  kAlways,  // After each of the others but a probe, whatever its exit code.
};

// As a model writes it.
std::string_view name_of(Moment moment);

class Moments {
 public:
  void add(Moment moment) { bits_ |= bit_of(moment); }
  bool has(Moment moment) const { return (bits_ & bit_of(moment)) != 0; }

 private:
  static unsigned bit_of(Moment moment) { return 1U << static_cast<unsigned>(moment); }

  unsigned bits_ = 0;
};

struct Assignment {
  VariableId variable = 0;
  Expression value;
};

struct Rule {
  Moments moments;
  Expression condition = always_true();
  std::optional<Expression> each;  // The nodes that it acts on, if not the agent's own.
  std::vector<Assignment> assignments;
  Expression removed_constraint;
  std::optional<int> exit_code;  // No later rule of the moment applies.
  Expression because;
  Expression assumption;
  std::string assumption_code = "agent-model";
  int line = 0;
};

// What an agent needs of its configuration. A need with an exit code is among the rules as well.
struct Need {
  Expression condition;
  Expression because;
  std::string fix;  // A meta-attribute, as NAME=VALUE.
  bool fatal = false;
};

// A sign that a CIB was not written by the agent as the model describes it.
struct Doubt {
  Expression condition;
  Expression because;
};

// A state that only a person can end.
struct RepairRule {
  Expression condition;
  Expression outcome;
  Expression task;
};

// An empty part matches anything.
struct AgentPattern {
  bool matches(const Agent& agent) const;

  std::string standard;
  std::string provider;
  std::string type;
};

struct Model {
  bool acts_at(Moment moment) const;

  std::vector<AgentPattern> agents;
  std::string release;
  bool enabled = true;
  Expression only_if = always_true();
  std::vector<Variable> variables;
  VariableId score = 0;
  std::size_t slots = 0;
  std::vector<Need> needs;
  std::vector<Doubt> doubts;
  std::vector<RepairRule> repairs;
  std::vector<Rule> rules;
};

}  // namespace forebeat::world::agents
