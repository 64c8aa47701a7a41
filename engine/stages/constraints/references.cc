#include "engine/stages/constraints/references.h"

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "engine/model/resource_queries.h"

namespace forebeat {
namespace {

ResourceSet as_written(const Element& element) {
  ResourceSet set{&element};
  for (const Element* reference : element.children("resource_ref")) {
    set.members.push_back(reference->id());
  }
  return set;
}

}  // namespace

Resource* References::find(std::string_view id) const {
  Resource* resource = cluster_.resources.named(id);
  return resource != nullptr && resource->id != id ? &top(*resource) : resource;
}

Resource* References::require(const Element& constraint, MaybeText id) {
  Resource* resource = id ? find(*id) : nullptr;
  if (!id) {
    reject(constraint, "unknown-resource", "names no resource");
  } else if (resource == nullptr) {
    reject(constraint, "unknown-resource", concat({"names ", *id, ", which is no resource"}));
  }
  return resource;
}

std::optional<std::vector<ResourceSet>> References::sets_of(
    const Element& constraint, std::initializer_list<ConstraintSide> sides) {
  if (constraint.child("resource_set") != nullptr) {
    std::vector<ResourceSet> sets = own_sets(constraint);
    if (sets.empty()) return std::nullopt;
    return sets;
  }
  const auto names_resource = [&](const ConstraintSide& side) {
    const MaybeText id = constraint.attribute(side.resource);
    return !id || find(*id) != nullptr;
  };
  std::vector<ResourceSet> sets;
  if (std::ranges::all_of(sides, names_resource)) return sets;

  for (const ConstraintSide& side : sides) {
    const MaybeText id = constraint.attribute(side.resource);
    const Ids* tagged = names_resource(side) ? nullptr : stand_ins(*id);
    if (tagged == nullptr && require(constraint, id) == nullptr) return std::nullopt;
    ResourceSet& set = sets.emplace_back();
    set.members = tagged != nullptr ? *tagged : Ids{*id};
    set.implied.set("id", *id);
    if (tagged != nullptr) set.implied.set("sequential", "false");
    if (const MaybeText qualifier = constraint.attribute(side.qualifier)) {
      set.implied.set(side.set_attribute, *qualifier);
    }
  }
  return sets;
}

std::optional<Role> References::role(const Element& constraint, MaybeText text) {
  const Role role = text ? parse_role(*text) : Role::kStarted;
  if (role == Role::kStarted) return Role::kUnknown;
  if (role != Role::kUnknown) return role;
  reject(constraint, "invalid-role", concat({"has \"", *text, "\" for a role"}));
  return std::nullopt;
}

std::optional<Score> References::score(const Element& constraint, std::string_view text) {
  const std::optional<Score> score = cluster_.parse_score(text);
  if (!score) reject(constraint, "invalid-score", concat({"has \"", text, "\" for a score"}));
  return score;
}

void References::reject(const Element& constraint, std::string_view code,
                        std::string_view problem) {
  cluster_.diagnostics.error(code, constraint.source(),
                             concat({"the constraint ", constraint.id(), " ", problem}));
}

const References::Ids* References::stand_ins(std::string_view id) const {
  for (const auto* lists : {&cluster_.template_users, &cluster_.tags}) {
    const auto found = lists->find(id);
    if (found != lists->end()) return found->second.empty() ? nullptr : &found->second;
  }
  return nullptr;
}

bool References::expand(const Element& constraint, std::string_view id, Ids& path, Ids& out) {
  cluster_.budget.charge(1 + path.size());
  cluster_.budget.check_stack();
  const Ids* ids = find(id) == nullptr ? stand_ins(id) : nullptr;
  if (ids == nullptr) {
    cluster_.budget.charge_memory(sizeof(OrderingRecord));
    out.push_back(id);
    return require(constraint, id) != nullptr;
  }
  if (auto step = std::ranges::find(path, id); step != path.end()) {
    std::string cycle;
    for (; step != path.end(); ++step) cycle.append(*step).append(" -> ");
    refuse_input("tag-cycle", constraint.source(),
                 concat({"the constraint ", constraint.id(),
                         " names a tag that contains itself: ", cycle, id}));
  }
  path.push_back(id);
  const bool valid = std::ranges::all_of(
      *ids, [&](std::string_view member) { return expand(constraint, member, path, out); });
  path.pop_back();
  return valid;
}

std::vector<ResourceSet> References::own_sets(const Element& constraint) {
  std::vector<ResourceSet> written;
  std::vector<ResourceSet> expanded;
  bool valid = true;
  for (const Element* element : constraint.children("resource_set")) {
    written.push_back(as_written(*element));
    ResourceSet& set = expanded.emplace_back(ResourceSet{element});
    Ids path;
    for (const std::string_view id : written.back().members) {
      valid = valid && expand(constraint, id, path, set.members);
    }
  }
  // One bad name anywhere leaves every tag unexpanded.
  std::vector<ResourceSet> sets = std::move(valid ? expanded : written);
  const auto reference =
      std::ranges::find_if(sets, [](const ResourceSet& set) { return !!set.attribute("id-ref"); });
  if (reference != sets.end()) {
    const Element& element = *reference->element;
    sets.erase(reference, sets.end());
    follow_reference(constraint, element, sets);
  }
  return sets;
}

// Preserves a defect of Pacemaker's: after a set given by id-ref, reading goes on with the sets
// that follow it in its own constraint, and never comes back.
void References::follow_reference(const Element& constraint, const Element& reference,
                                  std::vector<ResourceSet>& sets) {
  std::unordered_set<const Element*> followed;
  for (const Element* next = &reference; next != nullptr;) {
    if (!followed.insert(next).second) {
      refuse_input("set-cycle", constraint.source(),
                   concat({"the reference to the set ", next->attribute("id-ref").value_or(""),
                           " in ", constraint.id(), " leads back to itself"}));
    }
    const Element* target = cluster_.evaluator.resolve(*std::exchange(next, nullptr));
    const std::optional<SetPosition> position = target ? position_of(*target) : std::nullopt;
    if (!position) return;
    for (const Element* set : position->constraint->children().subspan(position->index)) {
      if (set->name() != "resource_set") continue;
      if (set != target && set->attribute("id-ref")) {
        next = set;
        break;
      }
      sets.push_back(as_written(*set));
      cluster_.budget.charge(sets.back().members.size());
    }
  }
}

std::optional<References::SetPosition> References::position_of(const Element& set) {
  if (set_positions_.empty()) {
    for (const Element* constraint : cluster_.section("constraints")->children()) {
      for (std::size_t index = 0; index < constraint->children().size(); ++index) {
        set_positions_.emplace(constraint->children()[index], SetPosition{constraint, index});
      }
    }
  }
  const auto found = set_positions_.find(&set);
  if (found == set_positions_.end()) return std::nullopt;
  return found->second;
}

}  // namespace forebeat
