#include "engine/shells/identity.h"

#include <deque>
#include <map>
#include <set>
#include <string>
#include <utility>

#include "engine/base/values.h"
#include "engine/shells/settings.h"

namespace forebeat::shells {
namespace {

// Siblings of one key correspond in order.
std::string key_of(const Item& item, const std::set<std::string_view>& shared_ids) {
  const auto part = [&](std::string_view name) { return item.attribute(name).value_or(""); };
  if (item.name == "node") return concat({"node ", lower_case(part("uname"))});
  if (item.name == "op") {
    return concat(
        {"op ", part("name"), " ", std::to_string(parse_interval(part("interval")).value_or(0))});
  }
  if (item.name == "fencing-level") {
    return concat({part("index"), " ", part("target"), " ", part("target-pattern"), " ",
                   part("target-value")});
  }
  const bool goes_by_id =
      is_known_by_id(item) || (item.name == kProperties && shared_ids.contains(item.id()));
  return concat({item.name, " ", goes_by_id ? item.id() : part("name"), " ", part("id-ref")});
}

// The same for all spellings of an attribute's value.
std::string meaning_of(const Item& item, std::string_view name) {
  const MaybeText value = item.attribute(name);
  if (name == "first-action") return std::string(value.value_or("start"));
  if (name == "then-action") return value ? std::string(*value) : meaning_of(item, "first-action");
  if (name == "boolean-op") return std::string(value.value_or("and"));
  if (name == "sequential" || (name == "require-all" && item.name == "resource_set")) {
    return is_false(value) ? "false" : "true";
  }
  if (name == "type" && item.name == "node") return std::string(value.value_or("member"));
  if (!value) return "absent";
  if (name == "symmetrical") return is_true(value) ? "true" : "false";
  if (name == "score") return score_word(*value);
  if (name.ends_with("role") && is_promoted_role(value)) return "Promoted";
  if (name.ends_with("role") && value == "Slave") return "Unpromoted";
  return concat({"=", *value});
}

void adopt_spellings(Draft& draft, Item& fresh, const Item& old) {
  std::set<std::string> names;
  for (const Item* side : {&std::as_const(fresh), &old}) {
    for (const Pair& attribute : side->attributes) names.insert(attribute.name);
  }
  // The second action's default is the first.
  if (meaning_of(fresh, "first-action") != meaning_of(old, "first-action"))
    names.erase("then-action");
  const int line = fresh.line;
  for (const std::string& name : names) {
    if (meaning_of(fresh, name) != meaning_of(old, name)) continue;
    if (const MaybeText value = old.attribute(name)) {
      draft.set(fresh, name, *value);
    } else {
      draft.unset(fresh, name);
    }
  }
  fresh.line = line;
}

}  // namespace

bool is_known_by_id(const Item& item) {
  return is_resource(item) || is_constraint(item) ||
         is_one_of(item.name, {"tag", "template", "resource_ref", "obj_ref"});
}

void adopt_ids(Draft& draft, Item& fresh, const Item& old) {
  if (fresh.id_is_made && !old.id().empty() &&
      (fresh.name == "node" || draft.find(old.id()) == nullptr)) {
    draft.set(fresh, "id", old.id(), fresh.line);
  }
  // pcs does not say which nodes are remote.
  if (fresh.name == "node" && !fresh.attribute("type") && old.attribute("type") == "remote") {
    draft.set(fresh, "type", "remote", fresh.line);
  }
  adopt_spellings(draft, fresh, old);
  std::set<std::string_view> shared_ids;
  for (const Item* child : old.children) {
    if (draft.find(child->id()) != nullptr) shared_ids.insert(child->id());
  }
  std::map<std::string, std::deque<const Item*>> unmatched;
  for (const Item* child : old.children) unmatched[key_of(*child, shared_ids)].push_back(child);
  for (Item* child : fresh.children) {
    std::deque<const Item*>& candidates = unmatched[key_of(*child, shared_ids)];
    if (candidates.empty()) continue;
    adopt_ids(draft, *child, *candidates.front());
    candidates.pop_front();
  }
}

}  // namespace forebeat::shells
