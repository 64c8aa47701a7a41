#pragma once

// The one rule for what in a CIB may be shown. No list of words can name every password, so the
// rule runs the other way: an agent's parameter or a container's option is hidden unless its name
// is not secret-like and its value cannot be a secret. Such a value is a number, a boolean, a
// duration, an address, a plain path, a name from the cluster, or a list of those.

#include <functional>
#include <set>
#include <string>
#include <string_view>

#include "engine/cib/document.h"

namespace forebeat {

// What stands in for a hidden value.
inline constexpr std::string_view kMask = "****";

// Whether a parameter of this name is likely to hold a password, a token or a key.
bool is_secret_name(std::string_view name);

// Whether the value is what crm_report, sos, supportconfig or a person leaves in a password's
// place.
bool is_masked(std::string_view name, std::string_view value);

// Whether free text spells out a secret, as "--password x", "token=x" and "db://me:x@host" do.
bool spells_out_secret(std::string_view text);

// Applies the rule for one cluster. Any number of threads may read it.
class SecretFilter {
 public:
  // Knows no names, and so hides the values that are names.
  SecretFilter() = default;
  explicit SecretFilter(const Document& cib) { add_names(cib); }

  // Admits the names of the CIB's nodes, resources and tickets.
  void add_names(const Document& cib);
  // Admits the value of this attribute if it is such a name.
  void add_name(std::string_view element, std::string_view attribute, std::string_view value);

  // The value of an agent's parameter or a container's option, or kMask.
  std::string_view parameter(std::string_view name, std::string_view value) const;

  // The value of a cluster option, a meta-attribute or a node attribute, or kMask. Pacemaker reads
  // these itself and crm_mon shows them, so they are hidden only if they look like a secret.
  static std::string_view setting(std::string_view name, std::string_view value);

 private:
  void add_names(const Element& parent);
  bool is_harmless(std::string_view word) const;

  std::set<std::string, std::less<>> names_;
};

}  // namespace forebeat
