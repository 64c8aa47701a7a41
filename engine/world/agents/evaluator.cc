#include "engine/world/agents/evaluator.h"

#include <algorithm>
#include <optional>

#include "engine/base/refusal.h"
#include "engine/world/agents/filters.h"

namespace forebeat::world::agents {
namespace {

using Kind = Expression::Kind;

// Values that use each other twice over, or peers within peers, grow without a loop. The built-in
// models take a few steps for each pair of nodes.
constexpr std::uint64_t kSteps = 1'000'000;
constexpr std::uint64_t kStepsPerPairOfNodes = 1000;
constexpr std::size_t kMaxValueBytes = std::size_t{64} << 10;

}  // namespace

Evaluator::Evaluator(const Scene& scene, SiteIndex self, bool as_started)
    : scene_(scene),
      model_(*scene.service().model),
      self_(self),
      as_started_(as_started),
      steps_left_(kSteps + (kStepsPerPairOfNodes * scene.service().sites.size() *
                            scene.service().sites.size())) {}

void Evaluator::refuse(std::string_view limit) const {
  refuse_over_limit("model-too-costly", {.xml_id = scene_.service().id},
                    concat({"the model of the agent ", scene_.service().type, " ", limit}));
}

void Evaluator::step() {
  scene_.budget().charge();
  scene_.budget().check_stack();
  if (--steps_left_ == 0) refuse("takes more than the limit of a million steps for one operation");
}

std::string Evaluator::read(const Variable& variable, SiteIndex site) {
  step();
  switch (variable.kind) {
    case Variable::Kind::kFact:
      if (variable.fact == Fact::kSelf) return site == self_ ? "true" : "false";
      return scene_.fact(variable.fact, site);
    case Variable::Kind::kValue:
      return value(variable.definition, site);
    case Variable::Kind::kState:
      return scene_.service().sites[site].slots[variable.slot];
    case Variable::Kind::kParameter:
    case Variable::Kind::kMeta: {
      const std::string& started_with = scene_.service().sites[self_].slots[variable.slot];
      if (as_started_ && !started_with.empty()) return started_with;
      const std::string_view configured = scene_.setting(variable, site).value_or("");
      return configured.empty() ? value(variable.definition, site) : std::string(configured);
    }
    default:
      const std::string name = name_of(variable, site);
      return name.empty() ? "" : std::string(scene_.read(variable.kind, site, name));
  }
}

std::string Evaluator::name_of(const Variable& variable, SiteIndex site) {
  if (variable.definition.kind != Kind::kText) return value(variable.definition, site);
  std::string name;
  for (const Piece& piece : variable.definition.pieces) {
    const std::string part = value_of(piece, site);
    if (part.empty() || name.size() > kMaxValueBytes) return {};
    name += part;
  }
  return name;
}

std::string Evaluator::value_of(const Operand& operand, SiteIndex site) {
  return operand.variable ? read(variable(*operand.variable), site) : operand.literal;
}

std::string Evaluator::value_of(const Piece& piece, SiteIndex site) {
  std::string text = value_of(piece.source, site);
  for (const Filter& filter : piece.filters) {
    step();
    text = apply_filter(filter.kind, text, value_of(filter.argument, site));
  }
  return text;
}

std::string Evaluator::joined(std::span<const Piece> pieces, SiteIndex site) {
  std::string text;
  for (const Piece& piece : pieces) {
    text += value_of(piece, site);
    if (text.size() > kMaxValueBytes) refuse("makes a text longer than the limit of 64 KiB");
  }
  return text;
}

std::vector<SiteIndex> Evaluator::sites_where(const Expression& condition) {
  std::vector<SiteIndex> sites;
  for (SiteIndex site = 0; site < scene_.service().sites.size(); ++site) {
    if (holds(condition, site)) sites.push_back(site);
  }
  return sites;
}

std::string Evaluator::extreme(const Expression& expression) {
  std::optional<std::int64_t> best;
  std::string best_text;
  for (const SiteIndex site : sites_where(expression.operands.front())) {
    std::string text = read(variable(expression.variable), site);
    const std::optional<std::int64_t> number = number_in(text);
    if (!number || (best && (expression.kind == Kind::kLeast ? number >= best : number <= best))) {
      continue;
    }
    best = number;
    best_text = std::move(text);
  }
  return best_text;
}

std::string Evaluator::value(const Expression& expression, SiteIndex site) {
  step();
  const std::vector<Expression>& operands = expression.operands;
  switch (expression.kind) {
    case Kind::kText:
      return joined(expression.pieces, site);
    case Kind::kCases:
      for (std::size_t place = 0; place < operands.size(); place += 2) {
        if (holds(operands[place], site)) return value(operands[place + 1], site);
      }
      return {};
    case Kind::kCount:
      return std::to_string(sites_where(operands.front()).size());
    case Kind::kRank:
      return std::to_string(std::ranges::count_if(sites_where(operands.front()),
                                                  [&](SiteIndex each) { return each < site; }));
    case Kind::kLeast:
    case Kind::kMost:
      return extreme(expression);
    default:
      return holds(expression, site) ? "true" : "false";
  }
}

bool Evaluator::compares(const Expression& condition, SiteIndex site) {
  const std::string subject = read(variable(condition.variable), site);
  if (condition.kind == Kind::kIs) {
    return std::ranges::any_of(condition.operands, [&](const Expression& wanted) {
      return matches(subject, value(wanted, site));
    });
  }
  const std::optional<std::int64_t> number = number_in(subject);
  if (!number) return false;
  const std::optional<std::int64_t> bound = number_in(value(condition.operands.front(), site));
  return bound && (condition.kind == Kind::kAtLeast ? number >= bound : number < bound);
}

bool Evaluator::all_hold(const Expression& condition, SiteIndex site) {
  return std::ranges::all_of(condition.operands,
                             [&](const Expression& each) { return holds(each, site); });
}

bool Evaluator::holds(const Expression& condition, SiteIndex site) {
  step();
  switch (condition.kind) {
    case Kind::kAll:
      return all_hold(condition, site);
    case Kind::kNot:
      return !all_hold(condition, site);
    case Kind::kAny:
      return std::ranges::any_of(condition.operands,
                                 [&](const Expression& each) { return holds(each, site); });
    case Kind::kPeer:
      for (SiteIndex peer = 0; peer < scene_.service().sites.size(); ++peer) {
        if (peer != site && all_hold(condition, peer)) return true;
      }
      return false;
    default:
      return compares(condition, site);
  }
}

Assumed Evaluator::assumption(const Rule& rule, SiteIndex site) {
  const std::span<const Piece> pieces = rule.assumption.pieces;
  const auto subject = std::ranges::find_if(pieces, [&](const Piece& piece) {
    return piece.source.variable == static_cast<VariableId>(Fact::kResource) &&
           piece.filters.empty();
  });
  const std::string opening = joined({pieces.begin(), subject}, site);
  if (subject == pieces.end() || opening.find('%') != std::string::npos) {
    return {rule.assumption_code, value(rule.assumption, site)};
  }
  return {rule.assumption_code, concat({opening, "%", joined({subject + 1, pieces.end()}, site)}),
          scene_.service().id};
}

}  // namespace forebeat::world::agents
