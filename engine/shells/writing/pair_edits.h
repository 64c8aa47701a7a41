#pragma once

// What an edit does to name-value pairs, and how cibadmin does exactly that.

#include <string>
#include <vector>

#include "engine/cib/document.h"
#include "engine/cib/secrets.h"

namespace forebeat::shells {

// One pair that is added, changed or removed. It points into the two configurations.
struct PairEdit {
  std::string_view name() const { return pair->attribute("name").value_or(""); }
  // Empty if it is removed.
  std::string_view value() const { return is_removed ? "" : pair->attribute("value").value_or(""); }

  const Element* owner = nullptr;
  const Element* set = nullptr;
  const Element* pair = nullptr;
  bool is_removed = false;
};

// Between two configurations that differ only in pairs, and in sets added after their siblings.
// A member's come before those of its group or clone.
std::vector<PairEdit> pair_edits(const Element& before, const Element& after);

std::string cibadmin_command(const PairEdit& edit, const SecretFilter& secrets);

}  // namespace forebeat::shells
