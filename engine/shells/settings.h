#pragma once

// Sets of name-value pairs: parameters, meta-attributes, utilization, properties and defaults.

#include <string_view>

#include "engine/shells/draft.h"

namespace forebeat::shells {

inline constexpr std::string_view kParameters = "instance_attributes";
inline constexpr std::string_view kMeta = "meta_attributes";
inline constexpr std::string_view kUtilization = "utilization";
inline constexpr std::string_view kProperties = "cluster_property_set";
inline constexpr std::string_view kBootstrapOptions = "cib-bootstrap-options";

// `kind` is one of the element names above. The set has the id given, or one after its owner.
Item& add_set(Draft& draft, Item& owner, std::string_view kind, MaybeText id = {}, int line = 0);
Item& add_pair(Draft& draft, Item& set, const Pair& pair);
// Null if it has none.
Item* find_pair(Draft& draft, const Item& set, std::string_view name);
bool has_setting(Draft& draft, const Item& owner, std::string_view kind, std::string_view name);

// In all that follow, an empty value deletes.
void put_pair(Draft& draft, Item& set, const Pair& pair);
// Each tool has its own idea of which set is meant. These refuse where the tool fails.
// As pcs does: in the owner's first set alone, even if that has a rule or a later one has the name.
void put_in_first_set(Draft& draft, Item& owner, std::string_view kind, const Pairs& pairs);
// As crm does for nodes and the cluster: wherever the name is, or else in a set without a rule.
void put_everywhere(Draft& draft, Item& owner, std::string_view kind, const Pair& pair);
// As crm's start, stop and manage do: wherever the name is, or else in every set.
void put_in_every_set(Draft& draft, Item& owner, std::string_view kind, const Pair& pair);
// As crm_resource does: in the one set that has the name, or else in one named after the owner.
void put_in_named_set(Draft& draft, Item& owner, std::string_view kind, const Pair& pair);

// Whether all those come to the same, and decide the owner's value: no rule, reference, template or
// later set has a say in it.
bool is_plain(Draft& draft, Item& owner, std::string_view kind, std::string_view name);

// "Promoted" for "promoted", "Master" for "master". What is no role is returned as it is.
std::string role_text(std::string_view typed);
bool is_role(std::string_view typed);
bool is_promoted_role(MaybeText role);
// "INFINITY" for "inf" and so on. What is no such word is returned as it is.
std::string score_word(std::string_view typed);
bool is_score(std::string_view typed);

}  // namespace forebeat::shells
