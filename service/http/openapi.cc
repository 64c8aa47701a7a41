#include "service/http/openapi.h"

#include <google/protobuf/descriptor.pb.h>

#include <nlohmann/json.hpp>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "engine/base/text.h"
#include "engine/base/version.h"
#include "service/frame/fields.h"
#include "service/http/api_call.h"
#include "service/http/embedded.h"
#include "service/http/query.h"

namespace forebeat::service {
namespace {

using google::protobuf::Descriptor;
using google::protobuf::EnumDescriptor;
using google::protobuf::FieldDescriptor;
using Json = nlohmann::json;

template <typename Described>
std::string comment_on(const Described& described) {
  google::protobuf::SourceLocation location;
  described.GetSourceLocation(&location);
  return std::string(
      absl::StripAsciiWhitespace(absl::StrReplaceAll(location.leading_comments, {{"\n ", "\n"}})));
}

Json of_type(const char* type, const char* format = nullptr) {
  Json schema;
  schema["type"] = type;
  if (format != nullptr) schema["format"] = format;
  return schema;
}

Json query_parameter(std::string_view name, const std::string& description, Json schema) {
  Json parameter;
  parameter["name"] = name;
  parameter["in"] = "query";
  parameter["description"] = description;
  parameter["schema"] = std::move(schema);
  return parameter;
}

Json plain_page(const char* summary, std::string_view type) {
  Json page;
  page["get"]["summary"] = summary;
  page["get"]["security"] = Json::array();
  page["get"]["responses"]["200"]["description"] = summary;
  page["get"]["responses"]["200"]["content"][std::string(type)] = Json::object();
  return page;
}

class Writer {
 public:
  Writer() {
    const std::string_view bytes = descriptor_files().front().bytes;
    google::protobuf::FileDescriptorSet files;
    files.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()));
    for (const auto& file : files.file()) commented_.BuildFile(file);
  }

  Json operation(const Method& method) {
    const auto& described = *commented_.FindMethodByName(method.descriptor().full_name());
    Json result;
    result["operationId"] = method.name();
    result["description"] = comment_on(described);
    result["parameters"] = parameters(method, *described.input_type());

    result["requestBody"]["required"] = true;
    Json& bodies = result["requestBody"]["content"];
    bodies["application/json"]["schema"] = reference(*described.input_type());
    bodies["application/xml"]["schema"] = of_type("string", "binary");

    Json& success = result["responses"]["200"];
    success["description"] = comment_on(*described.output_type());
    for (const v1::Format format : method.formats()) {
      const bool is_message = format == v1::FORMAT_JSON || format == v1::FORMAT_JSONL;
      success["content"][std::string(media_type(format))]["schema"] =
          is_message ? reference(*described.output_type()) : of_type("string");
    }
    const auto& error = *commented_.FindMessageTypeByName("forebeat.v1.ErrorResponse");
    result["responses"]["default"]["description"] = comment_on(error);
    result["responses"]["default"]["content"]["application/json"]["schema"] = reference(error);
    return result;
  }

  const Json& schemas() const { return schemas_; }

 private:
  Json parameters(const Method& method, const Descriptor& request) {
    Json list = Json::array();
    for (const FieldPath& path : query_parameters(request)) {
      const FieldDescriptor& field = *path.back();
      Json schema = field.name() == "format" ? formats(method) : field_schema(field);
      list.push_back(query_parameter(field.name(), comment_on(field), std::move(schema)));
    }
    if (has_steps(request)) {
      list.push_back(query_parameter(kNextStep,
                                     "Has no value. The parameters after it make the next step.",
                                     of_type("string")));
      list.back()["allowEmptyValue"] = true;
    }
    return list;
  }

  static Json formats(const Method& method) {
    Json schema = of_type("string");
    for (const v1::Format format : method.formats()) schema["enum"].push_back(format_name(format));
    return schema;
  }

  template <typename Type>
  Json reference(const Type& type) {
    const std::string name = type.full_name().substr(type.file()->package().size() + 1);
    if (!schemas_.contains(name)) {
      schemas_[name] = nullptr;  // A message may hold itself.
      Json schema = definition(type);
      schemas_[name] = std::move(schema);
    }
    Json result;
    result["$ref"] = "#/components/schemas/" + name;
    return result;
  }

  Json definition(const Descriptor& type) {
    Json schema = of_type("object");
    schema["description"] = comment_on(type);
    for (const FieldDescriptor* field : fields_of(type)) {
      Json property = field_schema(*field);
      // Whatever stands beside a $ref is ignored.
      if (property.contains("$ref")) property = {{"allOf", Json::array({property})}};
      const std::string comment = comment_on(*field);
      if (!comment.empty()) property["description"] = comment;
      schema["properties"][field->json_name()] = std::move(property);
    }
    return schema;
  }

  static Json definition(const EnumDescriptor& type) {
    Json schema = of_type("string");
    std::string description = comment_on(type);
    for (int i = 0; i < type.value_count(); ++i) {
      const auto& value = *type.value(i);
      schema["enum"].push_back(value.name());
      const std::string comment = comment_on(value);
      if (!comment.empty()) description += concat({"\n- ", value.name(), ": ", comment});
    }
    schema["description"] = description;
    return schema;
  }

  Json field_schema(const FieldDescriptor& field) {
    if (!field.is_repeated()) return value_schema(field);
    Json schema = of_type(field.is_map() ? "object" : "array");
    if (field.is_map()) {
      schema["additionalProperties"] = value_schema(*field.message_type()->map_value());
    } else {
      schema["items"] = value_schema(field);
    }
    return schema;
  }

  Json value_schema(const FieldDescriptor& field) {
    switch (field.cpp_type()) {
      case FieldDescriptor::CPPTYPE_MESSAGE:
        return reference(*field.message_type());
      case FieldDescriptor::CPPTYPE_ENUM:
        return reference(*field.enum_type());
      case FieldDescriptor::CPPTYPE_STRING:
        return of_type("string", field.type() == FieldDescriptor::TYPE_BYTES ? "byte" : nullptr);
      case FieldDescriptor::CPPTYPE_BOOL:
        return of_type("boolean");
      case FieldDescriptor::CPPTYPE_INT32:
        return of_type("integer", "int32");
      case FieldDescriptor::CPPTYPE_UINT32:
        return of_type("integer", "int64");
      case FieldDescriptor::CPPTYPE_INT64:
      case FieldDescriptor::CPPTYPE_UINT64:
        return of_type("string", "int64");
      case FieldDescriptor::CPPTYPE_FLOAT:
      case FieldDescriptor::CPPTYPE_DOUBLE:
        break;
    }
    return of_type("number");
  }

  google::protobuf::DescriptorPool commented_;
  Json schemas_ = Json::object();
};

}  // namespace

std::string openapi_document(std::span<const Method> methods) {
  Json document = Json::parse(R"({
    "openapi": "3.0.3",
    "info": {"title": "Forebeat", "description": "Predicts what a Pacemaker cluster will do."},
    "servers": [{"url": "."}],
    "security": [{}, {"token": []}],
    "components": {"securitySchemes": {"token": {"type": "http", "scheme": "bearer"}}}
  })");
  document["info"]["version"] = kVersion;

  Writer writer;
  Json& paths = document["paths"];
  for (const Method& method : methods) paths[method.http_path()]["post"] = writer.operation(method);
  paths["/healthz"] = plain_page("The server is alive.", kTextType);
  paths["/readyz"] = plain_page("The server wants more requests.", kTextType);
  paths["/readyz"]["get"]["responses"]["503"]["description"] = "The server is shutting down.";
  paths["/metrics"] = plain_page("Metrics for Prometheus.", "text/plain");
  paths["/openapi.json"] = plain_page("This document.", kJsonType);
  document["components"]["schemas"] = writer.schemas();
  return document.dump(2) + "\n";
}

}  // namespace forebeat::service
