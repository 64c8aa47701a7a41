#include "engine/stages/constraints/orders.h"

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include "engine/base/rules.h"
#include "engine/planning/requests.h"

namespace forebeat {
namespace {

enum class OrderKind : std::uint8_t { kMandatory, kOptional, kSerialize };
enum class Direction : std::uint8_t { kOnlyForward, kForward, kInverse };

constexpr Traits kCounted = Trait::kEnoughFirstsRunnable | Trait::kFirstPutsThenInGraph;

std::optional<Task> inverse_of(Task task) {
  if (!changes_role(task)) return std::nullopt;
  Task inverse = Task::kPromote;
  if (beginning_of(task) == Task::kStart) inverse = Task::kStop;
  if (beginning_of(task) == Task::kStop) inverse = Task::kStart;
  if (beginning_of(task) == Task::kPromote) inverse = Task::kDemote;
  return is_completion(task) ? completion_of(inverse) : inverse;
}

struct OrderedSet {
  const ResourceSet* set = nullptr;
  std::vector<Resource*> members;
  Task task = Task::kStart;
};

class OrderReader {
 public:
  OrderReader(WorkingSet& cluster, References& references, const Element& constraint)
      : cluster_(cluster),
        references_(references),
        constraint_(constraint),
        kind_(read_kind(constraint.attribute("kind"), constraint.attribute("score"))),
        symmetric_(is_symmetric(kind_, constraint.attribute("symmetrical"))) {}

  void read() {
    const auto sets = references_.sets_of(
        constraint_, {{"first", "first-action", "action"}, {"then", "then-action", "action"}});
    if (!sets) return;
    if (sets->empty()) read_simple();
    std::optional<OrderedSet> previous;
    for (const ResourceSet& set : *sets) {
      std::optional<OrderedSet> current = resolve(set);
      if (!current) return;
      order_within(*current);
      if (previous) {
        order_between(*previous, *current, forward());
        if (symmetric_) order_between(*current, *previous, Direction::kInverse);
      }
      previous = std::move(current);
    }
  }

 private:
  OrderKind read_kind(MaybeText kind, MaybeText score) {
    if (!kind) {
      const bool optional = score && cluster_.parse_score(score).value_or(0) == 0;
      return optional ? OrderKind::kOptional : OrderKind::kMandatory;
    }
    if (kind == "Optional") return OrderKind::kOptional;
    if (kind == "Serialize") return OrderKind::kSerialize;
    if (kind != "Mandatory") {
      references_.reject(constraint_, "invalid-kind",
                         concat({"has \"", *kind, "\" for a kind, so Mandatory applies"}));
    }
    return OrderKind::kMandatory;
  }

  bool is_symmetric(OrderKind kind, MaybeText symmetrical) {
    if (kind != OrderKind::kSerialize) return !is_false(symmetrical);
    if (is_true(symmetrical)) {
      cluster_.diagnostics.warning(
          "symmetrical-ignored", constraint_.source(),
          concat({"the constraint ", constraint_.id(), " serializes, and cannot be symmetrical"}));
    }
    return false;
  }

  Traits traits_of(OrderKind kind, Direction direction, Task first) const {
    if (kind == OrderKind::kOptional) return Trait::kPlain;
    if (kind == OrderKind::kSerialize) {
      return cluster_.release.has(Rule::kSerializeIsPlain) ? Trait::kSerial | Trait::kPlain
                                                           : Trait::kSerial;
    }
    if (direction == Direction::kOnlyForward) return Trait::kPlain | Trait::kAsymmetric;
    if (direction == Direction::kInverse) return Trait::kPlain | Trait::kThenRequiresFirst;
    const bool gates =
        first == Task::kStart || first == Task::kPromote || first == Task::kMigrateFrom;
    return Trait::kPlain | Trait::kFirstRequiresThen |
           (gates ? Trait::kFirstMustBeRunnable : Traits{});
  }

  Direction forward() const { return symmetric_ ? Direction::kForward : Direction::kOnlyForward; }

  Task task_named(MaybeText name) { return cluster_.transition.task_named(name.value_or("start")); }

  std::optional<Task> inverse(Task task) {
    if (!inverse_of(task)) {
      cluster_.diagnostics.warning(
          "no-inverse-action", constraint_.source(),
          concat({"the constraint ", constraint_.id(), " is symmetrical, but ",
                  cluster_.transition.name_of(task), " has no inverse"}));
    }
    return inverse_of(task);
  }

  void record(const Side& first, const Side& then, Traits traits) {
    if (first.resource == then.resource && first.key == then.key) {
      // Pacemaker aborts, unless the action is one that never exists.
      const Task task = beginning_of(first.key.task);
      if (!first.resource->promotable && (task == Task::kPromote || task == Task::kDemote)) {
        references_.reject(constraint_, "self-ordering", "orders an action after itself");
        return;
      }
      refuse_input("self-ordering", constraint_.source(),
                   concat({"the constraint ", constraint_.id(), " orders an action of ",
                           first.resource->id, " after itself"}));
    }
    cluster_.transition.record(first, then, traits, &constraint_);
  }

  void read_simple() {
    Resource* first = references_.require(constraint_, constraint_.attribute("first"));
    Resource* then = references_.require(constraint_, constraint_.attribute("then"));
    if (first == nullptr || then == nullptr) return;
    const Task first_task = task_named(constraint_.attribute("first-action"));
    const MaybeText then_name = constraint_.attribute("then-action");
    const Task then_task = then_name ? task_named(then_name) : first_task;

    const bool restarts = kind_ == OrderKind::kOptional &&
                          cluster_.release.has(Rule::kRestartType) &&
                          equals_ignoring_case(then->meta.find("restart-type"), "restart");
    const Traits traits =
        traits_of(kind_, forward(), first_task) | (restarts ? Trait::kFirstRequiresThen : Traits{});
    if (const int minimum = minimum_instances(*first); minimum > 0) {
      Action& counter = counting_action(concat({"clone-one-or-more:", constraint_.id()}), minimum);
      for (Resource* instance : first->children) record({*instance, first_task}, counter, kCounted);
      record(counter, {*then, then_task}, traits | Trait::kFirstMustBeRunnable);
    } else {
      record({*first, first_task}, {*then, then_task}, traits);
    }
    if (!symmetric_) return;
    const std::optional<Task> undo_then = inverse(then_task);
    const std::optional<Task> undo_first = inverse(first_task);
    if (undo_then && undo_first) {
      record({*then, *undo_then}, {*first, *undo_first},
             traits_of(kind_, Direction::kInverse, *undo_then) |
                 (restarts ? Trait::kThenRequiresFirst : Traits{}));
    }
  }

  int minimum_instances(const Resource& first) const {
    if (!first.is<Clone>()) return 0;
    if (const MaybeText minimum = first.meta.find("clone-min")) {
      return parse_bounded_integer(minimum, 0);
    }
    const MaybeText require_all = constraint_.attribute("require-all");
    return require_all && !is_true(require_all) ? 1 : 0;
  }

  Action& counting_action(const std::string& name, int threshold) {
    Action*& action = cluster_.counting_actions[lower_case(name)];
    if (action == nullptr)
      action = &create_cluster_pseudo_action(cluster_, cluster_.text.keep(name));
    action->threshold = threshold;
    return *action;
  }

  std::optional<OrderedSet> resolve(const ResourceSet& set) {
    OrderedSet resolved{&set, {}, task_named(set.attribute("action"))};
    for (const std::string_view id : set.members) {
      resolved.members.push_back(references_.require(constraint_, id));
      if (resolved.members.back() == nullptr) return std::nullopt;
    }
    return resolved;
  }

  bool is_symmetric_within(const ResourceSet& set) {
    const MaybeText kind = set.attribute("kind");
    const MaybeText score = set.attribute("score");
    const OrderKind deciding = kind || score ? read_kind(kind, score) : kind_;
    if (const MaybeText own = set.attribute("symmetrical")) return is_symmetric(deciding, own);
    const MaybeText inherited = constraint_.attribute("symmetrical");
    return is_symmetric(deciding, inherited) && (!inherited || is_true(inherited));
  }

  void order_within(const OrderedSet& ordered) {
    const auto& [set, members, task] = ordered;
    if (members.size() < 2) return;
    const MaybeText own_kind = set->attribute("kind");
    const OrderKind kind = own_kind ? read_kind(own_kind, std::nullopt) : kind_;
    const bool symmetric = is_symmetric_within(*set);
    const bool sequential = is_true(set->attribute("sequential").value_or("true"));
    const Traits traits =
        traits_of(kind, symmetric ? Direction::kForward : Direction::kOnlyForward, task);

    const std::size_t reach = kind == OrderKind::kSerialize ? members.size() : (sequential ? 1 : 0);
    for (std::size_t first = 0; first < members.size(); ++first) {
      for (std::size_t then = first + 1; then < members.size() && then <= first + reach; ++then) {
        record({*members[first], task}, {*members[then], task}, traits);
      }
    }
    const std::optional<Task> undo = symmetric && sequential ? inverse(task) : std::nullopt;
    for (std::size_t later = 1; undo && later < members.size(); ++later) {
      record({*members[later], *undo}, {*members[later - 1], *undo},
             traits_of(kind, Direction::kInverse, *undo));
    }
  }

  // As in Pacemaker, between sets `sequential` counts only if it is written out.
  static std::span<Resource* const> facing_members(const OrderedSet& ordered, bool last) {
    const std::span<Resource* const> all = ordered.members;
    if (all.empty() || !is_true(ordered.set->attribute("sequential"))) return all;
    return last ? all.last(1) : all.first(1);
  }

  void order_between(const OrderedSet& from, const OrderedSet& to, Direction direction) {
    const bool inverted = direction == Direction::kInverse;
    const std::optional<Task> first_task = inverted ? inverse(from.task) : from.task;
    const std::optional<Task> then_task = inverted ? inverse(to.task) : to.task;
    if (!first_task || !then_task) return;
    const Traits traits = traits_of(
        kind_, direction, cluster_.release.has(Rule::kSetGatesByTarget) ? *then_task : *first_task);

    if (is_false(from.set->attribute("require-all")) && first_task != Task::kStop &&
        first_task != Task::kDemote) {
      const std::string_view id = from.set->attribute("id").value_or("");
      Action& counter = counting_action(concat({"one-or-more:", id}), 1);
      for (Resource* first : from.members) record({*first, *first_task}, counter, kCounted);
      for (Resource* then : to.members)
        record(counter, {*then, *then_task}, traits | Trait::kFirstMustBeRunnable);
      return;
    }
    for (Resource* first : facing_members(from, !inverted)) {
      for (Resource* then : facing_members(to, inverted)) {
        record({*first, *first_task}, {*then, *then_task}, traits);
      }
    }
  }

  WorkingSet& cluster_;
  References& references_;
  const Element& constraint_;
  OrderKind kind_;
  bool symmetric_;
};

}  // namespace

void read_order(WorkingSet& cluster, References& references, const Element& constraint) {
  OrderReader(cluster, references, constraint).read();
}

}  // namespace forebeat
