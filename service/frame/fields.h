#pragma once

// Finds the fields of a message type, and words the errors about them.

#include <google/protobuf/descriptor.h>

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/diagnostics.h"

namespace forebeat::service {

std::vector<const google::protobuf::FieldDescriptor*> fields_of(
    const google::protobuf::Descriptor& type);

// By either spelling: node_fail or nodeFail. Null if there is none.
const google::protobuf::FieldDescriptor* find_field(const google::protobuf::Descriptor& type,
                                                    std::string_view name);

// What one value of the field looks like, as in "true or false".
std::string expected_value(const google::protobuf::FieldDescriptor& field);

// Counts the values of a request before it is built: each takes hundreds of bytes in memory, and
// may have taken two to send.
class ValueCounter {
 public:
  static constexpr std::size_t kLimit = 100'000;

  // Throws a Refusal past the limit.
  void count();

 private:
  std::size_t values_ = 0;
};

// Says that there is no `what` called `typed`, and suggests the nearest of the `known` names.
Diagnostic unknown_name(std::string_view code, std::string_view what, std::string_view typed,
                        std::span<const std::string_view> known);

}  // namespace forebeat::service
