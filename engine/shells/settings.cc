#include "engine/shells/settings.h"

#include <algorithm>

namespace forebeat::shells {
namespace {

std::string set_stem(const Item& owner, std::string_view kind) {
  if (kind == kProperties) return std::string(kBootstrapOptions);
  if (owner.name == "node") {
    return concat({"nodes-", owner.id(), kind == kUtilization ? "-utilization" : ""});
  }
  return concat({owner.id().empty() ? owner.name : owner.id(), "-", kind});
}

// Pacemaker reads the bootstrap options first, wherever they stand.
Item* first_set(Item& owner, std::string_view kind, bool must_be_plain) {
  Item* first = nullptr;
  for (Item* set : owner.each(kind)) {
    if (set->id() == kBootstrapOptions) return set;
    const bool fits = !must_be_plain || (!set->attribute("id-ref") && !set->child("rule"));
    if (first == nullptr && fits) first = set;
  }
  return first;
}

std::vector<Item*> sets_with(Draft& draft, const Item& owner, std::string_view kind,
                             std::string_view name) {
  std::vector<Item*> sets = owner.each(kind);
  std::erase_if(sets, [&](const Item* set) { return find_pair(draft, *set, name) == nullptr; });
  return sets;
}

bool has_reference(const Item& set) {
  return set.attribute("id-ref") || std::ranges::any_of(set.children, [](const Item* child) {
           return child->attribute("id-ref").has_value();
         });
}

}  // namespace

Item& add_set(Draft& draft, Item& owner, std::string_view kind, MaybeText id, int line) {
  return draft.add_named(owner, kind, id, set_stem(owner, kind), line);
}

Item& add_pair(Draft& draft, Item& set, const Pair& pair) {
  Item& item = draft.add_named(set, "nvpair", {}, concat({set.id(), "-", pair.name}), pair.line);
  draft.set_all(item, {{"name", pair.name}, {"value", pair.value}});
  return item;
}

Item* find_pair(Draft& draft, const Item& set, std::string_view name) {
  draft.budget().charge(set.children.size());
  const auto found = std::ranges::find_if(set.children, [&](const Item* pair) {
    return pair->name == "nvpair" && pair->attribute("name") == name;
  });
  return found == set.children.end() ? nullptr : *found;
}

bool has_setting(Draft& draft, const Item& owner, std::string_view kind, std::string_view name) {
  return !sets_with(draft, owner, kind, name).empty();
}

void put_pair(Draft& draft, Item& set, const Pair& pair) {
  Item* const old = find_pair(draft, set, pair.name);
  if (old != nullptr ? old->attribute("value") == pair.value : pair.value.empty()) return;
  if (const MaybeText shared = set.attribute("id-ref")) {
    refuse_at(draft.line(), concat({"the tool fails here, since ", abridged(set.parent->id()),
                                    " only refers to the set ", abridged(*shared),
                                    "; use crm_resource or cibadmin"}));
  }
  draft.claim(concat({set.id(), " ", pair.name}));
  if (old == nullptr) {
    add_pair(draft, set, pair);
  } else if (pair.value.empty()) {
    draft.remove(*old);
  } else {
    draft.set(*old, "value", pair.value, pair.line);
  }
}

void put_in_first_set(Draft& draft, Item& owner, std::string_view kind, const Pairs& pairs) {
  Item* set = first_set(owner, kind, /*must_be_plain=*/false);
  for (const Pair& pair : pairs) {
    if (set == nullptr && !pair.value.empty()) set = &add_set(draft, owner, kind, {}, pair.line);
    if (set != nullptr) put_pair(draft, *set, pair);
  }
}

void put_everywhere(Draft& draft, Item& owner, std::string_view kind, const Pair& pair) {
  const std::vector<Item*> sets = sets_with(draft, owner, kind, pair.name);
  for (Item* set : sets) put_pair(draft, *set, pair);
  if (!sets.empty() || pair.value.empty()) return;
  Item* const set = first_set(owner, kind, /*must_be_plain=*/true);
  put_pair(draft, set != nullptr ? *set : add_set(draft, owner, kind, {}, pair.line), pair);
}

void put_in_every_set(Draft& draft, Item& owner, std::string_view kind, const Pair& pair) {
  if (owner.child(kind) == nullptr || has_setting(draft, owner, kind, pair.name))
    return put_everywhere(draft, owner, kind, pair);
  for (Item* set : owner.each(kind)) put_pair(draft, *set, pair);
}

void put_in_named_set(Draft& draft, Item& owner, std::string_view kind, const Pair& pair) {
  const std::vector<Item*> sets = sets_with(draft, owner, kind, pair.name);
  if (sets.size() > 1) {
    refuse_at(draft.line(), concat({"the tool fails here, since ", abridged(owner.id()), " has ",
                                    abridged(pair.name), " in several sets; use cibadmin"}));
  }
  if (sets.empty() && pair.value.empty()) return;
  Item* set = sets.empty() ? draft.find(set_stem(owner, kind)) : sets.front();
  if (set == nullptr || set->parent != &owner) set = &add_set(draft, owner, kind, {}, pair.line);
  put_pair(draft, *set, pair);
}

bool is_plain(Draft& draft, Item& owner, std::string_view kind, std::string_view name) {
  const Item* const first = first_set(owner, kind, /*must_be_plain=*/false);
  const auto has_a_say = [&](const Item* set) {
    return set->child("rule") || has_reference(*set) ||
           (set != first && find_pair(draft, *set, name));
  };
  if (std::ranges::any_of(owner.each(kind), has_a_say)) return false;
  const Item* const model = draft.find(owner.attribute("template").value_or(""));
  return model == nullptr || std::ranges::none_of(model->each(kind), has_a_say);
}

std::string role_text(std::string_view typed) {
  if (!is_role(typed)) return std::string(typed);
  std::string role = lower_case(typed);
  role.front() = static_cast<char>(role.front() - 'a' + 'A');
  return role;
}

bool is_role(std::string_view typed) {
  return is_one_of(lower_case(typed),
                   {"started", "stopped", "promoted", "unpromoted", "master", "slave"});
}

bool is_promoted_role(MaybeText role) {
  return equals_ignoring_case(role, "promoted") || equals_ignoring_case(role, "master");
}

std::string score_word(std::string_view typed) {
  const std::string word = lower_case(typed);
  if (is_one_of(word, {"inf", "+inf", "infinity", "+infinity", "mandatory"})) return "INFINITY";
  if (is_one_of(word, {"-inf", "-infinity"})) return "-INFINITY";
  return word == "advisory" ? "0" : std::string(typed);
}

bool is_score(std::string_view typed) {
  const std::string word = score_word(typed);
  const std::string_view size =
      std::string_view(word).substr(word.starts_with('-') || word.starts_with('+') ? 1 : 0);
  return size == "INFINITY" || (!size.empty() && std::ranges::all_of(size, is_digit));
}

}  // namespace forebeat::shells
