#include "service/http/query.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/url/pct_string_view.hpp>
#include <deque>
#include <optional>
#include <set>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "engine/base/refusal.h"
#include "engine/base/text.h"
#include "engine/base/values.h"
#include "engine/base/words.h"
#include "service/frame/fields.h"
#include "service/frame/utf8.h"
#include "service/runtime/header_text.h"

namespace forebeat::service {
namespace {

using google::protobuf::Descriptor;
using google::protobuf::FieldDescriptor;

// Documents belong in the body: proxies log the query.
bool holds_document(const FieldDescriptor& field) {
  return field.type() == FieldDescriptor::TYPE_BYTES ||
         field.containing_type()->FindFieldByName(field.name() + "_bytes") != nullptr;
}

bool is_steps(const FieldDescriptor* field) { return field->name() == "steps"; }

bool is_utc_offset(std::string_view before, std::string_view after) {
  const bool follows_time = before.find_first_of(":T") != std::string_view::npos &&
                            before.find_first_not_of("0123456789-:WT ") == std::string_view::npos;
  const bool has_offset_length = after.size() == 2 || after.size() == 4 || after.size() == 5;
  return follows_time && has_offset_length &&
         after.find_first_not_of("0123456789:") == std::string_view::npos;
}

// Client libraries write a space as '+', and people type the '+' of "+INFINITY" or "10:00+02:00" as
// it is. So it is a space unless it stands where only a sign can.
std::optional<std::string> decode(std::string_view encoded) {
  std::string text;
  bool is_first = true;
  for (const std::string_view piece : split_trimmed(encoded, '+')) {
    const auto checked = boost::urls::make_pct_string_view({piece.data(), piece.size()});
    if (!checked) return std::nullopt;
    const std::string decoded = checked->decode();
    if (!std::exchange(is_first, false)) {
      text += text.empty() || text.ends_with('=') || is_utc_offset(text, decoded) ? '+' : ' ';
    }
    text += decoded;
  }
  return text;
}

// "text" or "FORMAT_TEXT".
const google::protobuf::EnumValueDescriptor* find_enum_value(const FieldDescriptor& field,
                                                             const std::string& text) {
  const auto& type = *field.enum_type();
  const std::string name = absl::AsciiStrToUpper(text);
  const std::string& zero = type.value(0)->name();
  const auto* value = type.FindValueByName(zero.substr(0, zero.rfind('_') + 1) + name);
  return value != nullptr ? value : type.FindValueByName(name);
}

bool set_value(Message& message, const FieldDescriptor& field, const std::string& text) {
  const auto& access = *message.GetReflection();
  if (field.cpp_type() == FieldDescriptor::CPPTYPE_STRING) {
    if (!is_utf8(text)) return false;
    field.is_repeated() ? access.AddString(&message, &field, text)
                        : access.SetString(&message, &field, text);
    return true;
  }
  if (field.cpp_type() == FieldDescriptor::CPPTYPE_BOOL) {
    const std::optional<bool> value = parse_boolean(text);
    if (value) access.SetBool(&message, &field, *value);
    return value.has_value();
  }
  if (field.cpp_type() == FieldDescriptor::CPPTYPE_ENUM) {
    const auto* value = find_enum_value(field, text);
    if (value != nullptr) access.SetEnum(&message, &field, value);
    return value != nullptr;
  }
  std::int32_t number = 0;
  if (!absl::SimpleAtoi(text, &number)) return false;
  access.SetInt32(&message, &field, number);
  return true;
}

bool is_settable(const FieldDescriptor& field) {
  const FieldDescriptor::CppType type = field.cpp_type();
  if (type == FieldDescriptor::CPPTYPE_STRING) return !holds_document(field);
  return !field.is_repeated() &&
         (type == FieldDescriptor::CPPTYPE_BOOL || type == FieldDescriptor::CPPTYPE_ENUM ||
          type == FieldDescriptor::CPPTYPE_INT32);
}

// The message that `field` holds, or the last of those that it lists.
Message& descend(Message& parent, const FieldDescriptor& field) {
  const auto& access = *parent.GetReflection();
  if (!field.is_repeated()) return *access.MutableMessage(&parent, &field);
  const int size = access.FieldSize(parent, &field);
  return size == 0 ? *access.AddMessage(&parent, &field)
                   : *access.MutableRepeatedMessage(&parent, &field, size - 1);
}

class QueryReader {
 public:
  explicit QueryReader(Message& request)
      : request_(request), parameters_(query_parameters(*request.GetDescriptor())) {}

  void read(std::string name, const std::optional<std::string>& value) {
    std::ranges::replace(name, '-', '_');
    if (name == kNextStep && value.value_or("").empty() && start_step()) return;

    const auto path = std::ranges::find_if(parameters_, [&](const FieldPath& candidate) {
      return candidate.back()->name() == name || candidate.back()->json_name() == name;
    });
    if (path == parameters_.end()) refuse_unknown(name);

    const FieldDescriptor& field = *path->back();
    Message& holder = holder_of(*path);
    if (!field.is_repeated() && !set_.emplace(&holder, &field).second) {
      refuse_input({.code = "repeated-parameter",
                    .message = fmt::format("the parameter {} is given twice", name)});
    }
    const bool is_switch = field.cpp_type() == FieldDescriptor::CPPTYPE_BOOL;
    if (set_value(holder, field, value.value_or(is_switch ? "true" : ""))) return;
    refuse_input(
        {.code = "invalid-value",
         .message = fmt::format("the parameter {} must be {}", name,
                                name == "format" ? "the name of a format, such as json or text"
                                                 : expected_value(field))});
  }

 private:
  Message& holder_of(std::span<const FieldDescriptor* const> path) {
    Message* message = &request_;
    for (const FieldDescriptor* field : path.first(path.size() - 1)) {
      message = &descend(*message, *field);
    }
    return *message;
  }

  bool start_step() {
    for (const FieldPath& path : parameters_) {
      const auto steps = std::ranges::find_if(path, is_steps);
      if (steps == path.end()) continue;
      Message& scenario = holder_of({path.begin(), steps + 1});
      descend(scenario, **steps);
      scenario.GetReflection()->AddMessage(&scenario, *steps);
      return true;
    }
    return false;
  }

  [[noreturn]] void refuse_unknown(std::string_view name) const {
    std::vector<std::string_view> names;
    names.reserve(parameters_.size());
    for (const FieldPath& path : parameters_) names.push_back(path.back()->name());
    refuse_input(unknown_name("unknown-parameter", "query parameter", name, names));
  }

  Message& request_;
  const std::vector<FieldPath> parameters_;
  std::set<std::pair<const Message*, const FieldDescriptor*>> set_;
};

}  // namespace

std::vector<FieldPath> query_parameters(const Descriptor& request) {
  std::vector<FieldPath> parameters;
  std::set<std::string_view> names;
  // Breadth first, so that the nearest field of a name wins.
  for (std::deque<FieldPath> waiting(1); !waiting.empty(); waiting.pop_front()) {
    const FieldPath& above = waiting.front();
    for (const auto* field : fields_of(above.empty() ? request : *above.back()->message_type())) {
      FieldPath path = above;
      path.push_back(field);
      if (field->message_type() != nullptr && (!field->is_repeated() || is_steps(field))) {
        waiting.push_back(std::move(path));
      } else if (is_settable(*field) && names.insert(field->name()).second) {
        parameters.push_back(std::move(path));
      }
    }
  }
  return parameters;
}

bool has_steps(const Descriptor& request) {
  return std::ranges::any_of(query_parameters(request), [](const FieldPath& path) {
    return std::ranges::any_of(path, is_steps);
  });
}

void apply_query(std::string_view query, Message& request) {
  if (query.empty()) return;
  QueryReader reader(request);
  for (const std::string_view parameter : split_trimmed(query, '&')) {
    if (parameter.empty()) continue;
    const auto [encoded_name, encoded_value] = split_once(parameter, '=');
    const std::optional<std::string> name = decode(encoded_name);
    const std::optional<std::string> value = decode(encoded_value.value_or(""));
    if (!name || !value) {
      refuse_input({.code = "invalid-query",
                    .message = "the query has a '%' without two hex digits; write %25"});
    }
    reader.read(*name, encoded_value ? value : std::nullopt);
  }
}

}  // namespace forebeat::service
