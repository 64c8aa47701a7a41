#include <fmt/core.h>
#include <google/protobuf/util/json_util.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>
#include <vector>

#include "engine/base/refusal.h"
#include "engine/base/text.h"
#include "service/frame/fields.h"
#include "service/frame/json.h"

namespace forebeat::service {
namespace {

using google::protobuf::Descriptor;
using google::protobuf::FieldDescriptor;
using Json = nlohmann::json;

// Follows a document through a request's type, and stops at the first thing that does not belong.
// Protobuf's own errors quote the input, passwords included, and it lets a repeated key overwrite.
class Checker : public nlohmann::json_sax<Json> {
 public:
  Checker(std::string_view text, const Descriptor& type) : text_(text), root_(type) {}

  const Diagnostic& problem() const { return problem_; }

  bool null() override {
    values_.count();
    return !scopes_.empty() || mismatch();
  }
  bool boolean(bool) override {
    values_.count();
    return is(FieldDescriptor::CPPTYPE_BOOL) || mismatch();
  }
  bool number_integer(number_integer_t) override { return number(); }
  bool number_unsigned(number_unsigned_t) override { return number(); }
  bool number_float(number_float_t, const string_t&) override { return number(); }
  bool binary(binary_t&) override { return mismatch(); }

  bool string(string_t& value) override {
    values_.count();
    if (!is(FieldDescriptor::CPPTYPE_ENUM)) {
      return (!scopes_.empty() && !is(FieldDescriptor::CPPTYPE_MESSAGE)) || mismatch();
    }
    return scopes_.back().field->enum_type()->FindValueByName(value) != nullptr || mismatch();
  }

  bool start_object(std::size_t) override {
    values_.count();
    if (!scopes_.empty() && !is(FieldDescriptor::CPPTYPE_MESSAGE)) return mismatch();
    scopes_.push_back({.type = scopes_.empty() ? &root_ : scopes_.back().field->message_type()});
    return true;
  }

  bool key(string_t& name) override {
    Scope& scope = scopes_.back();
    scope.field = find_field(*scope.type, name);
    if (scope.field == nullptr) {
      std::vector<std::string_view> names;
      for (const FieldDescriptor* field : fields_of(*scope.type)) names.push_back(field->name());
      problem_ = unknown_name("unknown-field", "field", name, names);
      return false;
    }
    return scope.seen.insert(scope.field).second ||
           fail("repeated-field", fmt::format("the field {} is given twice", name));
  }

  bool end_object() override {
    scopes_.pop_back();
    return true;
  }

  bool start_array(std::size_t) override {
    if (scopes_.empty() || scopes_.back().in_list || !scopes_.back().field->is_repeated()) {
      return mismatch();
    }
    scopes_.back().in_list = true;
    return true;
  }

  bool end_array() override {
    scopes_.back().in_list = false;
    return true;
  }

  bool parse_error(std::size_t position, const std::string&, const Json::exception&) override {
    const auto line = 1 + std::ranges::count(text_.substr(0, position - 1), '\n');
    fail("invalid-json",
         fmt::format("the body is not valid JSON at line {}, byte {}", line, position));
    problem_.line = static_cast<int>(line);
    return false;
  }

 private:
  struct Scope {
    const Descriptor* type = nullptr;
    const FieldDescriptor* field = nullptr;
    bool in_list = false;
    std::set<const FieldDescriptor*> seen;
  };

  bool is(FieldDescriptor::CppType type) const {
    return !scopes_.empty() && scopes_.back().field->cpp_type() == type;
  }

  bool number() {
    values_.count();
    return (!scopes_.empty() && !is(FieldDescriptor::CPPTYPE_STRING) &&
            !is(FieldDescriptor::CPPTYPE_MESSAGE) && !is(FieldDescriptor::CPPTYPE_BOOL)) ||
           mismatch();
  }

  bool mismatch() {
    if (scopes_.empty()) return fail("invalid-json", "the body must be a JSON object");
    const FieldDescriptor& field = *scopes_.back().field;
    return fail("invalid-value",
                fmt::format("{}{} must be {}",
                            field.is_repeated() ? "each item of the field " : "the field ",
                            field.name(), expected_value(field)));
  }

  bool fail(std::string code, std::string message) {
    problem_ = {.code = std::move(code), .message = std::move(message)};
    return false;
  }

  std::string_view text_;
  const Descriptor& root_;
  std::vector<Scope> scopes_;
  ValueCounter values_;
  Diagnostic problem_;
};

}  // namespace

void parse_json(std::string_view text, google::protobuf::Message& message) {
  // PowerShell writes one.
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());

  Checker checker(text, *message.GetDescriptor());
  if (!Json::sax_parse(text, &checker)) refuse_input(checker.problem());
  if (google::protobuf::util::JsonStringToMessage({text.data(), text.size()}, &message).ok()) {
    return;
  }
  refuse_input({.code = "invalid-value",
                .message =
                    "a field has a value that its type cannot hold; bytes, such as cib_bytes, must "
                    "be base64"});
}

}  // namespace forebeat::service
