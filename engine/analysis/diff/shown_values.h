#pragma once

// The old and new values of a change, as far as engine/cib/secrets.h lets them be shown.

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/cib/document.h"
#include "engine/cib/secrets.h"

namespace forebeat::analysis {

struct ValueChange {
  std::string name;  // Of the name-value pair, or of the XML attribute.
  // Each is absent if there is none, and kMask if it is hidden.
  std::optional<std::string> old_value;
  std::optional<std::string> new_value;
};

// The elements that hold another, outermost first.
using Ancestors = std::span<const Element* const>;

// Whether what lies there is handed to an agent: it is in any instance_attributes but a node's.
bool is_among_parameters(Ancestors ancestors);

// The XML attributes, but for the id, in which two elements differ. Of a name-value pair, only the
// value. Either element may be null.
std::vector<ValueChange> shown_values(const Element* old, const Element* proposed,
                                      Ancestors ancestors, const SecretFilter& filter);

}  // namespace forebeat::analysis
