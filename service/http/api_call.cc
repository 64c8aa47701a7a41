#include "service/http/api_call.h"

#include <fmt/core.h>
#include <google/protobuf/reflection.h>

#include <algorithm>
#include <memory>
#include <utility>

#include "absl/strings/numbers.h"
#include "engine/base/refusal.h"
#include "engine/base/text.h"
#include "engine/base/words.h"
#include "service/frame/errors.h"
#include "service/frame/json.h"
#include "service/http/query.h"
#include "service/runtime/header_text.h"

namespace forebeat::service {
namespace {

// Proxies refuse a header of more than 4 KiB.
constexpr std::size_t kDiagnosticHeaderBytes = 2500;
constexpr std::size_t kLongestDiagnostic = 500;

std::string without_parameters(std::string_view media_type) {
  return lower_case(trim_blanks(split_once(media_type, ';').head));
}

[[noreturn]] void refuse_body(std::string message) {
  refuse_input("unsupported-media-type", {}, std::move(message));
}

void read_body(HttpRequest& http, Message& request) {
  const std::string type = without_parameters(http.content_type);
  const std::string_view start = trim_blanks(std::string_view(http.body).substr(0, 64));
  if (type.starts_with("multipart/")) {
    refuse_body("send the file itself, as curl --data-binary @FILE does, not a form");
  }
  if (type != kJsonType) {
    if (start.starts_with('{')) {
      refuse_body("the body looks like JSON; send Content-Type: application/json");
    }
    const auto* field = request.GetDescriptor()->FindFieldByName("cib_bytes");
    request.GetReflection()->SetString(&request, field, std::move(http.body));
    return;
  }
  if (start.starts_with('<')) {
    refuse_body("the body looks like XML; send Content-Type: application/xml");
  }
  if (!http.content_encoding.empty() && http.content_encoding != "identity") {
    refuse_body("JSON cannot be compressed; put a compressed CIB in cib_bytes");
  }
  parse_json(std::exchange(http.body, {}), request);
}

double quality(std::string_view accepted) {
  for (const std::string_view parameter : split_trimmed(accepted, ';')) {
    const auto [name, text] = split_once(parameter, '=');
    double value = 0;
    if (name == "q" && text && absl::SimpleAtod(std::string(*text), &value)) return value;
  }
  return 1;
}

bool accepts(std::string_view type, v1::Format format) {
  if (format == v1::FORMAT_JSON && type == "*/*") return true;
  if (format == v1::FORMAT_XML && type == "text/xml") return true;
  if (format == v1::FORMAT_JSONL && type == "application/jsonl") return true;
  return type == without_parameters(media_type(format));
}

// The offered format that Accept likes best, or else JSON.
v1::Format negotiate(const Method& method, std::string_view accept) {
  v1::Format best = v1::FORMAT_JSON;
  double best_quality = 0;
  for (const std::string_view accepted : split_trimmed(accept, ',')) {
    for (const v1::Format format : method.formats()) {
      if (!accepts(without_parameters(accepted), format) || quality(accepted) <= best_quality) {
        continue;
      }
      best = format;
      best_quality = quality(accepted);
    }
  }
  return best;
}

void decode(const Method& method, HttpRequest& http, Message& request) {
  read_body(http, request);
  apply_query(http.query, request);
  const auto* format = request.GetDescriptor()->FindFieldByName("format");
  if (!request.GetReflection()->HasField(request, format)) {
    request.GetReflection()->SetEnumValue(&request, format, negotiate(method, http.accept));
  }
}

// Makes one HTTP response of a method's messages.
class Encoder {
 public:
  Encoder(const Method& method, v1::Format format, const SendLine& send_line)
      : format_(format),
        send_line_(send_line),
        merged_(method.streams() && format == v1::FORMAT_JSON ? method.new_response() : nullptr),
        response_{.content_type = media_type(format)} {}

  void add(Message& message) {
    if (merged_) {
      merged_->MergeFrom(message);
    } else if (format_ == v1::FORMAT_JSON) {
      response_.body = to_json(message);
    } else if (format_ == v1::FORMAT_JSONL) {
      send_line_(to_json(message));
    } else {
      std::string scratch;
      const auto* output = message.GetDescriptor()->FindFieldByName("output");
      response_.body += message.GetReflection()->GetStringReference(message, output, &scratch);
      add_diagnostic_headers(message);
    }
  }

  HttpResponse finish() && {
    if (merged_) response_.body = to_json(*merged_);
    return std::move(response_);
  }

 private:
  // Pacemaker's own formats have no place for a warning.
  void add_diagnostic_headers(const Message& message) {
    const auto* field = message.GetDescriptor()->FindFieldByName("diagnostics");
    if (field == nullptr || field->message_type() != v1::Diagnostic::descriptor()) return;
    for (const auto& found :
         message.GetReflection()->GetRepeatedFieldRef<v1::Diagnostic>(message, field)) {
      if (header_bytes_ > kDiagnosticHeaderBytes) return;
      const std::string severity = v1::Severity_Name(found.severity());
      std::string text = fmt::format(
          "{} {}{}: {}", lower_case(split_once(severity, '_').tail.value_or("")), found.code(),
          found.line() > 0 ? fmt::format(" at line {}", found.line()) : "", found.message());
      text.resize(std::min(text.size(), kLongestDiagnostic));
      std::ranges::replace_if(text, [](char c) { return c < ' ' || c > '~'; }, '?');
      header_bytes_ += text.size();
      response_.headers.emplace_back("Forebeat-Diagnostic", std::move(text));
    }
  }

  const v1::Format format_;
  const SendLine& send_line_;
  const std::unique_ptr<Message> merged_;
  HttpResponse response_;
  std::size_t header_bytes_ = 0;
};

}  // namespace

std::string_view media_type(v1::Format format) {
  switch (format) {
    case v1::FORMAT_TEXT:
      return kTextType;
    case v1::FORMAT_XML:
    case v1::FORMAT_JUNIT:
      return "application/xml";
    case v1::FORMAT_DOT:
      return "text/vnd.graphviz; charset=utf-8";
    case v1::FORMAT_JSONL:
      return "application/x-ndjson";
    case v1::FORMAT_MARKDOWN:
      return "text/markdown; charset=utf-8";
    default:
      return kJsonType;
  }
}

HttpResponse call_method(const Method& method, const CallContext& context, HttpRequest request,
                         std::string_view request_id, const SendLine& send_line) {
  const std::unique_ptr<Message> message = method.new_request();
  absl::Status status = guarded([&] { decode(method, request, *message); });
  if (!status.ok()) return error_response(status, request_id);

  Encoder encoder(method, format_of(*message), send_line);
  status = method.call(context, *message, [&](Message& response) { encoder.add(response); });
  return status.ok() ? std::move(encoder).finish() : error_response(status, request_id);
}

}  // namespace forebeat::service
