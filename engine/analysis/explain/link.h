#pragma once

#include <string>
#include <string_view>

#include "engine/analysis/explain/names.h"
#include "engine/cib/document.h"

namespace forebeat::analysis {

// A cause while it still points into the run that it was found in. A Reason is made from it.
struct Link {
  std::string_view code;
  std::string message;
  const Element* element = nullptr;
  const Resource* resource = nullptr;
  Nodes nodes;
  bool is_preference = false;  // It weighs for or against a node, and rules none out.
  bool is_aside = false;       // It is background. The inquiry sets this.
};

}  // namespace forebeat::analysis
