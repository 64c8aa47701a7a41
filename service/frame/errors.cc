#include "service/frame/errors.h"

#include <fmt/core.h>

#include <cstddef>
#include <exception>
#include <new>
#include <utility>

#include "absl/strings/cord.h"
#include "api/status_details.pb.h"
#include "engine/base/text.h"
#include "engine/base/values.h"
#include "service/frame/utf8.h"

namespace forebeat::service {
namespace {

// A gRPC client drops trailers of more than 8 KiB. They hold the message three times, once
// percent-encoded, which can triple it.
constexpr std::size_t kLongestMessage = 1000;
constexpr std::size_t kLongestId = 400;

constexpr const char* kCodePayload = "forebeat/code";
constexpr const char* kIdPayload = "forebeat/xml-id";
constexpr const char* kLinePayload = "forebeat/line";

absl::StatusCode status_code(Refusal::Kind kind) {
  switch (kind) {
    case Refusal::Kind::kInvalidInput:
      return absl::StatusCode::kInvalidArgument;
    case Refusal::Kind::kOverLimit:
      return absl::StatusCode::kResourceExhausted;
    case Refusal::Kind::kDeadline:
      return absl::StatusCode::kDeadlineExceeded;
    case Refusal::Kind::kCancelled:
      return absl::StatusCode::kCancelled;
  }
  return absl::StatusCode::kInternal;
}

std::string payload(const absl::Status& status, const char* key) {
  return std::string(status.GetPayload(key).value_or(absl::Cord()));
}

// "INVALID_ARGUMENT" becomes "invalid-argument".
std::string generic_code(const absl::Status& status) {
  std::string code = absl::StatusCodeToString(status.code());
  for (char& c : code) c = c == '_' ? '-' : lower_case(c);
  return code;
}

absl::Status with_diagnostic(absl::StatusCode code, const Diagnostic& diagnostic) {
  absl::Status status(code, diagnostic.message);
  status.SetPayload(kCodePayload, absl::Cord(diagnostic.code));
  status.SetPayload(kIdPayload, absl::Cord(diagnostic.xml_id));
  status.SetPayload(kLinePayload, absl::Cord(std::to_string(diagnostic.line)));
  return status;
}

}  // namespace

absl::Status make_error(absl::StatusCode status, std::string_view code, std::string message) {
  return with_diagnostic(status, {.code = std::string(code), .message = std::move(message)});
}

absl::Status to_status(const Refusal& refusal) {
  return with_diagnostic(status_code(refusal.kind()), refusal.diagnostic());
}

Diagnostic diagnostic_of(const absl::Status& status) {
  std::string code = payload(status, kCodePayload);
  return {.code = code.empty() ? generic_code(status) : std::move(code),
          .message = std::string(status.message()),
          .xml_id = payload(status, kIdPayload),
          .line = parse_bounded_integer(payload(status, kLinePayload), 0)};
}

Refusal response_too_large(std::size_t limit) {
  return {Refusal::Kind::kOverLimit,
          {.code = "response-too-large",
           .message = fmt::format("the response is larger than the limit of {} bytes", limit)}};
}

absl::Status guarded(const std::function<void()>& work) {
  try {
    work();
    return absl::OkStatus();
  } catch (const Refusal& refusal) {
    return to_status(refusal);
  } catch (const std::bad_alloc&) {
    return make_error(absl::StatusCode::kResourceExhausted, "out-of-memory",
                      "there is not enough memory to answer");
  } catch (const std::exception&) {
    // The exception's text might quote the CIB.
    return make_error(absl::StatusCode::kInternal, "internal",
                      "Forebeat failed on this request because of a fault of its own");
  }
}

v1::Error to_error(const absl::Status& status, std::string_view request_id) {
  const Diagnostic diagnostic = diagnostic_of(status);
  v1::Error error;
  error.set_status(absl::StatusCodeToString(status.code()));
  error.set_code(diagnostic.code);
  error.set_message(as_utf8(diagnostic.message, kLongestMessage));
  error.set_xml_id(as_utf8(diagnostic.xml_id, kLongestId));
  error.set_line(diagnostic.line);
  error.set_request_id(std::string(request_id));
  return error;
}

std::string to_status_details(const absl::Status& status, std::string_view request_id) {
  const v1::Error error = to_error(status, request_id);
  v1::StatusDetails details;
  details.set_code(status.raw_code());
  details.set_message(error.message());
  details.add_details()->PackFrom(error);
  return details.SerializeAsString();
}

absl::Status from_status_details(int code, const std::string& message, const std::string& details) {
  const auto status = static_cast<absl::StatusCode>(code);
  v1::StatusDetails parsed;
  v1::Error error;
  if (!parsed.ParseFromString(details) || parsed.details().empty() ||
      !parsed.details(0).UnpackTo(&error)) {
    return {status, message};
  }
  return with_diagnostic(status, {.code = error.code(),
                                  .message = error.message(),
                                  .xml_id = error.xml_id(),
                                  .line = error.line()});
}

}  // namespace forebeat::service
