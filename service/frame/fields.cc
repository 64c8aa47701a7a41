#include "service/frame/fields.h"

#include <fmt/format.h>

#include <algorithm>

#include "absl/strings/ascii.h"
#include "engine/base/refusal.h"
#include "engine/base/suggestion.h"

namespace forebeat::service {

using google::protobuf::Descriptor;
using google::protobuf::FieldDescriptor;

std::vector<const FieldDescriptor*> fields_of(const Descriptor& type) {
  std::vector<const FieldDescriptor*> fields(type.field_count());
  for (int i = 0; i < type.field_count(); ++i) fields[i] = type.field(i);
  return fields;
}

const FieldDescriptor* find_field(const Descriptor& type, std::string_view name) {
  const std::string spelling(name);
  const FieldDescriptor* field = type.FindFieldByName(spelling);
  return field != nullptr ? field : type.FindFieldByCamelcaseName(spelling);
}

std::string expected_value(const FieldDescriptor& field) {
  switch (field.cpp_type()) {
    case FieldDescriptor::CPPTYPE_STRING:
      return "text in UTF-8";
    case FieldDescriptor::CPPTYPE_BOOL:
      return "true or false";
    case FieldDescriptor::CPPTYPE_MESSAGE:
      return "an object";
    case FieldDescriptor::CPPTYPE_ENUM: {
      std::vector<std::string_view> names;
      for (int i = 1; i < field.enum_type()->value_count(); ++i)
        names.push_back(field.enum_type()->value(i)->name());
      return fmt::format("one of {}", fmt::join(names, ", "));
    }
    default:
      return "a number";
  }
}

void ValueCounter::count() {
  if (++values_ <= kLimit) return;
  refuse_over_limit("too-many-values", {},
                    fmt::format("the request holds more than the limit of {} values", kLimit));
}

Diagnostic unknown_name(std::string_view code, std::string_view what, std::string_view typed,
                        std::span<const std::string_view> known) {
  // Anything else may be a piece of a CIB that was sent in the wrong place.
  const bool is_name =
      typed.size() <= 64 && std::ranges::all_of(typed, [](char c) {
        return absl::ascii_isalnum(c) || c == '_' || c == '-' || c == '.' || c == '/';
      });
  if (!is_name)
    return {.code = std::string(code), .message = fmt::format("there is no such {}", what)};

  return {.code = std::string(code),
          .message = fmt::format("there is no {} '{}'{}", what, typed, did_you_mean(typed, known))};
}

}  // namespace forebeat::service
