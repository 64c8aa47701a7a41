// Protobuf's own printer serialises a message, parses it again and builds a tree to find the fields
// that are at their default. That takes twice as long as scheduling the cluster.

#include <fmt/format.h>
#include <google/protobuf/descriptor.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstring>
#include <utility>
#include <vector>

#include "absl/strings/escaping.h"
#include "service/frame/json.h"
#include "service/frame/utf8.h"

namespace forebeat::service {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;
using namespace std::string_view_literals;

// In place of an index, for a field that is not repeated.
constexpr int kSingle = -1;

constexpr bool is_special(unsigned char c) { return c < ' ' || c == '"' || c == '\\'; }

// Whether it is ASCII that needs no escapes.
bool is_plain(std::string_view text) {
  static constexpr auto kNeedsCare = [] {
    std::array<bool, 256> table{};
    for (std::size_t c = 0; c < table.size(); ++c) table[c] = c >= 0x80 || is_special(c);
    return table;
  }();
  return std::ranges::none_of(text, [](unsigned char c) { return kNeedsCare[c]; });
}

class Printer {
 public:
  explicit Printer(bool indented) : indented_(indented) {}

  std::string print(const Message& message) && {
    object(message);
    put('\n');
    out_.resize(size_);
    return std::move(out_);
  }

 private:
  void object(const Message& message) {
    const auto& type = *message.GetDescriptor();
    const auto& access = *message.GetReflection();
    open('{');
    for (int i = 0; i < type.field_count(); ++i) {
      const FieldDescriptor& field = *type.field(i);
      if (field.has_presence() && !access.HasField(message, &field)) continue;
      next_item();
      name(field.json_name());
      colon();
      if (!field.is_repeated()) {
        value(message, access, field, kSingle);
      } else if (field.is_map()) {
        map(message, access, field);
      } else {
        list(message, access, field);
      }
    }
    close('}');
  }

  void list(const Message& message, const auto& access, const FieldDescriptor& field) {
    open('[');
    for (int i = 0, size = access.FieldSize(message, &field); i < size; ++i) {
      next_item();
      value(message, access, field, i);
    }
    close(']');
  }

  // The API's maps all have text for keys. Sorting makes the same answer the same bytes.
  void map(const Message& message, const auto& access, const FieldDescriptor& field) {
    std::vector<std::pair<std::string, const Message*>> entries;
    for (int i = 0, size = access.FieldSize(message, &field); i < size; ++i) {
      const Message& entry = access.GetRepeatedMessage(message, &field, i);
      entries.emplace_back(entry.GetReflection()->GetString(entry, field.message_type()->map_key()),
                           &entry);
    }
    std::ranges::sort(entries);
    open('{');
    for (const auto& [key, entry] : entries) {
      next_item();
      text(key);
      colon();
      value(*entry, *entry->GetReflection(), *field.message_type()->map_value(), kSingle);
    }
    close('}');
  }

  void value(const Message& message, const google::protobuf::Reflection& access,
             const FieldDescriptor& field, int index) {
    using Access = google::protobuf::Reflection;
    const auto get = [&](auto single, auto repeated, auto... more) -> decltype(auto) {
      return index == kSingle ? (access.*single)(message, &field, more...)
                              : (access.*repeated)(message, &field, index, more...);
    };
    switch (field.cpp_type()) {
      case FieldDescriptor::CPPTYPE_MESSAGE:
        return object(index == kSingle ? access.GetMessage(message, &field)
                                       : access.GetRepeatedMessage(message, &field, index));
      case FieldDescriptor::CPPTYPE_STRING: {
        const std::string& held =
            get(&Access::GetStringReference, &Access::GetRepeatedStringReference, &scratch_);
        return field.type() == FieldDescriptor::TYPE_BYTES ? name(absl::Base64Escape(held))
                                                           : text(held);
      }
      case FieldDescriptor::CPPTYPE_ENUM: {
        const int held = get(&Access::GetEnumValue, &Access::GetRepeatedEnumValue);
        const auto* known = field.enum_type()->FindValueByNumber(held);
        return known != nullptr ? name(known->name()) : number(held);
      }
      case FieldDescriptor::CPPTYPE_BOOL:
        return put(get(&Access::GetBool, &Access::GetRepeatedBool) ? "true"sv : "false"sv);
      case FieldDescriptor::CPPTYPE_INT32:
        return number(get(&Access::GetInt32, &Access::GetRepeatedInt32));
      case FieldDescriptor::CPPTYPE_UINT32:
        return number(get(&Access::GetUInt32, &Access::GetRepeatedUInt32));
      case FieldDescriptor::CPPTYPE_INT64:
        return name(std::to_string(get(&Access::GetInt64, &Access::GetRepeatedInt64)));
      case FieldDescriptor::CPPTYPE_UINT64:
        return name(std::to_string(get(&Access::GetUInt64, &Access::GetRepeatedUInt64)));
      case FieldDescriptor::CPPTYPE_FLOAT:
        return real(get(&Access::GetFloat, &Access::GetRepeatedFloat));
      case FieldDescriptor::CPPTYPE_DOUBLE:
        return real(get(&Access::GetDouble, &Access::GetRepeatedDouble));
    }
  }

  void number(auto held) {
    std::array<char, 32> digits;
    put({digits.data(), std::to_chars(digits.begin(), digits.end(), held).ptr});
  }

  void real(double held) {
    if (std::isfinite(held)) return number(held);
    name(std::isnan(held) ? "NaN" : held > 0 ? "Infinity" : "-Infinity");
  }

  // A string that needs no escapes.
  void name(std::string_view plain) {
    char* const start = extend(plain.size() + 2);
    start[0] = start[plain.size() + 1] = '"';
    std::memcpy(start + 1, plain.data(), plain.size());
  }

  void text(std::string_view held) {
    if (is_plain(held)) return name(held);
    if (!is_utf8(held)) return text(as_utf8(held));
    put('"');
    for (const char* start = held.begin();; ++start) {
      const char* special = std::find_if(start, held.end(), is_special);
      put({start, special});
      if (special == held.end()) break;
      escape(*special);
      start = special;
    }
    put('"');
  }

  void escape(char special) {
    put('\\');
    if (special == '\n') {
      put('n');
    } else if (special < ' ') {
      put(fmt::format("u{:04x}", static_cast<int>(special)));
    } else {
      put(special);
    }
  }

  void open(char bracket) {
    put(bracket);
    ++depth_;
    is_empty_ = true;
  }

  void close(char bracket) {
    --depth_;
    if (!std::exchange(is_empty_, false)) new_line();
    put(bracket);
  }

  void next_item() {
    if (!std::exchange(is_empty_, false)) put(',');
    new_line();
  }

  void colon() {
    put(':');
    if (indented_) put(' ');
  }

  void new_line() {
    if (!indented_) return;
    put('\n');
    std::memset(extend(2 * depth_), ' ', 2 * depth_);
  }

  void put(char letter) { *extend(1) = letter; }
  void put(std::string_view text) { std::memcpy(extend(text.size()), text.data(), text.size()); }

  // An answer is many short pieces, and appending each to a string would take most of the time.
  char* extend(std::size_t bytes) {
    if (out_.size() - size_ < bytes) [[unlikely]]
      out_.resize(((size_ + bytes) * 3 / 2) + 1024);
    return out_.data() + std::exchange(size_, size_ + bytes);
  }

  const bool indented_;
  std::string out_;
  std::size_t size_ = 0;  // Of what has been written to it.
  std::string scratch_;
  std::size_t depth_ = 0;
  bool is_empty_ = false;  // The innermost open object or list has no item yet.
};

}  // namespace

std::string to_json(const Message& message, bool indented) {
  return Printer(indented).print(message);
}

}  // namespace forebeat::service
