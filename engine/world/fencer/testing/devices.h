#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

#include "engine/base/name_values.h"
#include "engine/base/text.h"

namespace forebeat::world {

// A fence device for TestCib::resources. The pair "target-role" becomes a meta-attribute.
inline std::string fence_device(std::string_view id, std::initializer_list<NameValue> pairs = {},
                                std::string_view type = "fence_ipmilan") {
  std::string xml = concat({R"(<primitive class="stonith" id=")", id, R"(" type=")", type, "\">"});
  for (const auto& [name, value] : pairs) {
    const std::string_view set = name == "target-role" ? "meta_attributes" : "instance_attributes";
    xml +=
        concat({"<", set, R"(><nvpair name=")", name, R"(" value=")", value, R"("/></)", set, ">"});
  }
  return xml + "</primitive>";
}

}  // namespace forebeat::world
