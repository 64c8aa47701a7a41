#pragma once

// The differences between two configurations, and the configurations that lie between them.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/analysis/diff/shown_values.h"
#include "engine/cib/document.h"

namespace forebeat::analysis {

struct ConfigurationChange {
  enum class Kind : std::uint8_t { kAdded, kRemoved, kModified };

  Kind kind = Kind::kModified;
  std::string element;  // "nvpair".
  std::string xml_id;
  int line = 0;             // In the proposal or, if it is removed, in the current CIB.
  std::string description;  // It never holds the value of a parameter.
  // The resources that it lies in, holds or names.
  std::vector<std::string> resources;
  std::vector<std::string> defines;  // Those that come or go with it.
  // The primitive whose agent or parameters it changes. Empty if it is those of several.
  std::optional<std::string> redefines;
  std::vector<ValueChange> values;
  bool writes_mask = false;  // It replaces a parameter's value by a mask such as "****".
};

// In the order of the proposal. Elements are matched by id, and name-value pairs by name.
std::vector<ConfigurationChange> list_changes(const Document& current, const Document& proposal);

// A CIB, without status, that has only those of the changes for which `taken` is true.
Document take_changes(const Document& current, const Document& proposal,
                      const std::vector<bool>& taken);

}  // namespace forebeat::analysis
