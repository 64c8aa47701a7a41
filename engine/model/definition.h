#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "engine/base/name_values.h"
#include "engine/base/values.h"
#include "engine/cib/evaluator.h"
#include "engine/model/action.h"

namespace forebeat {

struct Node;

// A configured <op>.
struct Operation {
  const Element* element = nullptr;
  ReferenceScope scope;
  std::string_view name;
  IntervalMs interval = 0;
  bool enabled = true;
  bool referenced = false;  // It was reached through an id-ref.
};

// A resource's XML, read once however many instances are made from it.
struct Definition {
  // The first, enabled or not, with exactly this name and interval.
  const Operation* find_operation(std::string_view name, IntervalMs interval) const;

  // An XML attribute. With a template, all but the id are the template's.
  MaybeText attribute(std::string_view name) const;

  const Element* element = nullptr;
  const Element* template_element = nullptr;
  ReferenceScope scope;
  Agent agent;
  AttributeSets meta_sets;
  AttributeSets parameter_sets;
  AttributeSets utilization_sets;
  std::vector<Operation> operations;

  // Filled on demand, since evaluating a date rule is what makes it count towards recheck-by.
  struct CachedSettings {
    std::string_view name;
    IntervalMs interval = 0;
    const Operation* operation = nullptr;
    const NameValues* settings = nullptr;
    const Node* node = nullptr;  // Only if rules about its attributes went into the settings.
  };
  absl::InlinedVector<CachedSettings, 4> cached_settings;
  const NameValues* cached_parameters = nullptr;  // Only if they are the same on every node.
};

}  // namespace forebeat
