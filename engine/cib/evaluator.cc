#include "engine/cib/evaluator.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "engine/base/rules.h"
#include "engine/cib/conditions.h"
#include "engine/cib/id_index.h"

namespace forebeat {
namespace {

// The set that cluster tools write to, which beats every other whatever its score.
constexpr std::string_view kBootstrapOptions = "cib-bootstrap-options";

}  // namespace

struct Evaluator::Caches {
  std::vector<const Element*> find(const Element& root, std::string_view name,
                                   std::string_view id) {
    return indexes.try_emplace(&root, root).first->second.find(name, id);
  }

  // Every element that `reference` could mean.
  std::vector<const Element*> targets(const Element& reference, std::string_view id,
                                      const ReferenceScope& scope, const Element& document,
                                      const Release& release) {
    const bool whole_document = reference.name() == "operations" ||
                                (release.has(Rule::kIdRefSeesAll) && reference.name() != "rule") ||
                                (scope.element == nullptr && scope.template_element == nullptr);
    if (whole_document) return find(document, reference.name(), id);
    std::vector<const Element*> found;
    for (const Element* root : {scope.element, scope.template_element}) {
      if (root == nullptr) continue;
      for (const Element* target : find(*root, reference.name(), id)) found.push_back(target);
    }
    return found;
  }

  // What follows an attribute set of the configuration under its parent.
  std::span<const Element* const> siblings_after(const Element& set, const Element& document) {
    if (later_siblings.empty()) note_siblings(*document.child("configuration"));
    return later_siblings[&set];
  }

  void note_siblings(const Element& parent) {
    for (std::span<const Element* const> rest = parent.children(); !rest.empty();) {
      const Element& child = *rest.front();
      rest = rest.subspan(1);
      if (child.name() != "nvpair") later_siblings[&child] = rest;
      note_siblings(child);
    }
  }

  std::unordered_map<const Element*, IdIndex> indexes;
  std::unordered_map<const Element*, std::span<const Element* const>> later_siblings;
  std::unordered_map<const Element*, bool> date_results;
};

// One evaluation of one rule. A rule that is referred to is evaluated once, so that a web of
// references takes linear time.
class Evaluator::RuleWalk {
 public:
  RuleWalk(Evaluator& evaluator, const RuleInput& input, const ReferenceScope& scope)
      : evaluator_(evaluator), input_(input), scope_(scope) {}

  bool rule_passes(const Element& reference) {
    evaluator_.budget_.check_stack();
    const Element* const rule = evaluator_.resolve(reference, scope_);
    if (rule == nullptr) return false;
    if (rule == &reference) return conditions_pass(*rule);

    const auto [entry, is_new] = results_.try_emplace(rule);
    std::optional<bool>& result = entry->second;
    if (is_new) {
      path_.push_back(rule);
      result = conditions_pass(*rule);
      path_.pop_back();
    }
    if (!result) refuse_cycle(*rule);
    return *result;
  }

 private:
  bool conditions_pass(const Element& rule) {
    const MaybeText combiner = rule.attribute("boolean-op");
    const bool any_suffices = equals_ignoring_case(combiner, "or");
    if (combiner && !any_suffices && !equals_ignoring_case(combiner, "and")) {
      return reject(rule, "its boolean-op is unknown");
    }
    if (rule.id().empty()) return reject(rule, "it has no id");
    if (rule.children().empty()) {
      evaluator_.diagnostics_.warning(
          "empty-rule", rule.source(),
          concat({"rule ", rule.id(), " has no conditions, so it always passes"}));
      return true;
    }
    for (const Element* condition : rule.children()) {
      if (condition_passes(*condition) == any_suffices) return any_suffices;
    }
    return !any_suffices;
  }

  bool condition_passes(const Element& condition) {
    evaluator_.budget_.charge();
    const std::string_view kind = condition.name();
    if (kind == "rule") return rule_passes(condition);
    if (condition.id().empty()) return reject(condition, "it has no id");
    if (kind == "expression") {
      return attribute_expression_passes(condition, input_, evaluator_.release_,
                                         evaluator_.diagnostics_);
    }
    if (kind == "date_expression") return evaluator_.date_passes(condition);
    if (kind == "rsc_expression")
      return resource_expression_passes(condition, input_.agent, evaluator_.release_);
    if (kind == "op_expression") {
      return operation_expression_passes(condition, input_, evaluator_.diagnostics_);
    }
    return reject(condition, "it is not a known kind of condition");
  }

  bool reject(const Element& condition, std::string_view fault) const {
    return reject_condition(condition, fault, evaluator_.diagnostics_);
  }

  [[noreturn]] void refuse_cycle(const Element& rule) const {
    std::string cycle;
    for (auto step = std::find(path_.begin(), path_.end(), &rule); step != path_.end(); ++step) {
      cycle.append((*step)->id()).append(" -> ");
    }
    refuse_input("id-ref-cycle", rule.source(),
                 concat({"rules refer to each other in a cycle: ", cycle, rule.id()}));
  }

  Evaluator& evaluator_;
  const RuleInput& input_;
  const ReferenceScope& scope_;
  std::unordered_map<const Element*, std::optional<bool>> results_;  // Unset while under way.
  std::vector<const Element*> path_;
};

Evaluator::Evaluator(const Document& document, DateTime now, DateTime wall_clock,
                     Diagnostics& diagnostics, Budget& budget)
    : root_(document.root()),
      release_(document.release()),
      now_(now),
      wall_clock_(wall_clock),
      diagnostics_(diagnostics),
      budget_(budget),
      caches_(std::make_unique<Caches>()) {}

Evaluator::Evaluator(Evaluator&& other) noexcept = default;
Evaluator::~Evaluator() = default;

const Element* Evaluator::resolve(const Element& element, const ReferenceScope& scope) {
  const MaybeText id = element.attribute("id-ref");
  if (!id) return &element;
  const std::vector<const Element*> targets =
      caches_->targets(element, *id, scope, root_, release_);
  budget_.charge(targets.size());
  if (targets.size() == 1) return targets.front();

  std::string_view cause = "several have that id";
  if (targets.empty()) {
    cause = caches_->find(root_, element.name(), *id).empty()
                ? "none has that id"
                : "it lies outside the cloned, bundled or templated resource that refers to it";
  }
  diagnostics_.error(
      "unresolved-id-ref", {*id, element.line()},
      concat({"the reference to ", element.name(), " ", *id, " is ignored because ", cause}));
  return nullptr;
}

AttributeSets Evaluator::sets(std::initializer_list<const Element*> owners, std::string_view kind,
                              const ReferenceScope& scope) {
  AttributeSets result{.scope = scope};
  const Element* jump = nullptr;
  for (const Element* owner : owners) {
    if (owner == nullptr || jump != nullptr) continue;
    for (const Element* reference : owner->children(kind)) {
      if (release_.has(Rule::kSetWalkJumps) && reference->attribute("id-ref")) {
        jump = reference;
        break;
      }
      if (const Element* set = resolve(*reference, scope)) add_set(*set, result);
    }
  }
  if (jump != nullptr) add_sets_from(*jump, result);
  if (result.sets.size() < 2) return result;

  const auto strength = [&](const Element* set) {
    return std::pair(kind == "cluster_property_set" && set->id() == kBootstrapOptions,
                     score_of(*set));
  };
  // Among equal scores Pacemaker lets the last set in the document win.
  std::reverse(result.sets.begin(), result.sets.end());
  std::stable_sort(result.sets.begin(), result.sets.end(),
                   [&](const Element* a, const Element* b) { return strength(a) > strength(b); });
  return result;
}

void Evaluator::add_set(const Element& set, AttributeSets& sets) {
  sets.sets.push_back(&set);
  if (const Element* rule = set.child("rule")) note_dependencies(*rule, sets);
}

// Adds the target of the reference and the sets behind that, and never comes back.
void Evaluator::add_sets_from(const Element& reference, AttributeSets& sets) {
  std::unordered_set<const Element*> followed;
  for (const Element* next = &reference; next != nullptr && followed.insert(next).second;) {
    const Element* const target = resolve(*std::exchange(next, nullptr), sets.scope);
    if (target == nullptr) return;
    add_set(*target, sets);
    for (const Element* set :
         NamedChildren(caches_->siblings_after(*target, root_), target->name())) {
      budget_.charge();
      if (set->attribute("id-ref")) {
        next = set;
        break;
      }
      add_set(*set, sets);
    }
  }
}

void Evaluator::fill(NameValues& table, const AttributeSets& sets, const RuleInput& input) {
  evaluate(table, sets, input, Mode::kFillGaps);
}

void Evaluator::overwrite(NameValues& table, AttributeSets sets, const RuleInput& input) {
  if (!release_.has(Rule::kLowestSetWins)) {
    std::ranges::stable_sort(sets.sets, {}, [&](const Element* set) { return score_of(*set); });
  }
  evaluate(table, sets, input, Mode::kOverwrite);
}

void Evaluator::evaluate(NameValues& table, const AttributeSets& sets, const RuleInput& input,
                         Mode mode) {
  for (const Element* set : sets.sets) {
    budget_.charge(1 + set->children().size());
    const Element* const rule = set->child("rule");
    if (rule == nullptr || passes(*rule, input, sets.scope))
      fill_from(table, *set, sets.scope, mode);
  }
}

bool Evaluator::passes(const Element& rule, const RuleInput& input, const ReferenceScope& scope) {
  return RuleWalk(*this, input, scope).rule_passes(rule);
}

void Evaluator::propose_recheck(EpochSeconds time) {
  if (time > now_.epoch && (!recheck_time_ || time < *recheck_time_)) recheck_time_ = time;
}

// A broken reference is passed over here, and reported if evaluation ever reaches it.
void Evaluator::note_dependencies(const Element& rule, AttributeSets& sets) {
  std::vector<const Element*> pending = {&rule};
  std::unordered_set<const Element*> followed;
  while (!pending.empty()) {
    budget_.charge();
    const Element& condition = *pending.back();
    pending.pop_back();
    sets.depends_on_node |= condition.name() == "expression";
    sets.depends_on_agent |= condition.name() == "rsc_expression";
    sets.depends_on_operation |= condition.name() == "op_expression";
    pending.insert(pending.end(), condition.children().begin(), condition.children().end());
    if (const MaybeText id = condition.attribute("id-ref")) {
      for (const Element* target : caches_->targets(condition, *id, sets.scope, root_, release_)) {
        if (followed.insert(target).second) pending.push_back(target);
      }
    }
  }
}

void Evaluator::fill_from(NameValues& table, const Element& set, const ReferenceScope& scope,
                          Mode mode) {
  // The status of very old clusters wraps the pairs.
  const bool wrapped = !set.children().empty() && set.children().front()->name() == "attributes";
  for (const Element* reference : (wrapped ? *set.children().front() : set).children("nvpair")) {
    const Element* const pair = resolve(*reference, scope);
    if (pair == nullptr) continue;
    const MaybeText name = pair->attribute("name");
    const MaybeText value = pair->attribute("value");
    if (!name || !value) continue;
    if (equals_ignoring_case(value, "#default")) {
      diagnostics_.warning("deprecated-value", pair->source(),
                           concat({"the value #default, given for ", *name, ", is deprecated"}));
      budget_.charge(table.size());
      table.erase(*name);
    } else if (mode == Mode::kOverwrite) {
      table.set(*name, *value);
    } else {
      table.add(*name, *value);
    }
  }
}

Score Evaluator::score_of(const Element& set) {
  const std::optional<Score> score = parse_score(set.attribute("score").value_or("0"));
  if (!score) {
    diagnostics_.warning("invalid-score", set.source(),
                         concat({"the score of ", set.id(), " is invalid and counts as 0"}));
  }
  return score.value_or(0);
}

bool Evaluator::date_passes(const Element& expression) {
  const auto [entry, is_new] = caches_->date_results.try_emplace(&expression);
  if (is_new) {
    const DateVerdict verdict =
        evaluate_date_expression(expression, now_, wall_clock_, release_, diagnostics_);
    if (verdict.next_change) propose_recheck(*verdict.next_change);
    entry->second = verdict.passes;
  }
  return entry->second;
}

}  // namespace forebeat
