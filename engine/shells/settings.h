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
// As pcs does: in the owner's first set alone, even if a later one has the name.
void put_in_first_set(Draft& draft, Item& owner, std::string_view kind, const Pairs& pairs);
// As crm and Pacemaker's own tools do: wherever the name is, or else in a set without a rule.
void put_everywhere(Draft& draft, Item& owner, std::string_view kind, const Pair& pair);

// "Promoted" for "promoted", "Master" for "master". What is no role is returned as it is.
std::string role_text(std::string_view typed);
bool is_role(std::string_view typed);
bool is_promoted_role(MaybeText role);
// "INFINITY" for "inf" and so on. What is no such word is returned as it is.
std::string score_word(std::string_view typed);
bool is_score(std::string_view typed);

}  // namespace forebeat::shells
