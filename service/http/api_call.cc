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
    case v1::FORMAT_SARIF:
      return "application/sarif+json";
    case v1::FORMAT_MARKDOWN:
      return "text/markdown; charset=utf-8";
    case v1::FORMAT_PROMETHEUS:
      return "text/plain; version=0.0.4; charset=utf-8";
    default:
      return kJsonType;
  }
}

ApiCall::ApiCall(const Method& method, Call& call, HttpRequest request, Outlet outlet)
    : method_(method), call_(call), request_(std::move(request)), outlet_(std::move(outlet)) {}

void ApiCall::decode(Message& request) {
  read_body(request_, request);
  apply_query(request_.query, request);
  const auto* format = request.GetDescriptor()->FindFieldByName("format");
  if (!request.GetReflection()->HasField(request, format)) {
    request.GetReflection()->SetEnumValue(&request, format, negotiate(method_, request_.accept));
  }
  format_ = format_of(request);
  response_.content_type = media_type(format_);
  if (method_.streams() && format_ == v1::FORMAT_JSON) merged_ = method_.new_response();
}

void ApiCall::emit(Message& message) {
  if (merged_) {
    merged_->MergeFrom(message);
  } else if (format_ == v1::FORMAT_JSON) {
    response_.body = to_json(message);
  } else if (format_ == v1::FORMAT_JSONL) {
    std::string line = to_json(message);
    if (held_.ok()) held_ = call_.hold_output(line.size());
    if (held_.ok()) outlet_.line(std::move(line));
  } else {
    std::string scratch;
    const auto* output = message.GetDescriptor()->FindFieldByName("output");
    response_.body += message.GetReflection()->GetStringReference(message, output, &scratch);
    add_diagnostic_headers(message);
  }
}

void ApiCall::conclude(absl::Status status) {
  if (!held_.ok()) status = held_;
  if (status.ok() && merged_) response_.body = to_json(*merged_);
  if (status.ok()) status = call_.hold_output(response_.body.size());
  outlet_.response(status.ok() ? std::move(response_) : error_response(status, call_.id()));
}

// Pacemaker's own formats have no place for a warning.
void ApiCall::add_diagnostic_headers(const Message& message) {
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

}  // namespace forebeat::service
