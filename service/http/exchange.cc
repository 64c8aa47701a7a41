#include "service/http/exchange.h"

#include <array>

#include "service/frame/errors.h"
#include "service/frame/json.h"

namespace forebeat::service {
namespace {

int http_code(absl::StatusCode status, std::string_view cause) {
  // HTTP has a more exact code for these than gRPC has.
  static constexpr auto kByCause = std::to_array<std::pair<std::string_view, int>>({
      {"method-not-allowed", 405},
      {"slow-client", 408},
      {"request-too-large", 413},
      {"size-limit", 413},
      {"unsupported-media-type", 415},
      {"header-too-large", 431},
      {"unsupported-transfer-coding", 501},
  });
  for (const auto& [known, code] : kByCause) {
    if (cause == known) return code;
  }
  switch (status) {
    case absl::StatusCode::kInvalidArgument:
    case absl::StatusCode::kFailedPrecondition:
      return 400;
    case absl::StatusCode::kUnauthenticated:
      return 401;
    case absl::StatusCode::kPermissionDenied:
      return 403;
    case absl::StatusCode::kNotFound:
      return 404;
    // Not 429: the same request would exceed the same limit again.
    case absl::StatusCode::kResourceExhausted:
      return 422;
    case absl::StatusCode::kCancelled:
      return 499;
    case absl::StatusCode::kUnavailable:
      return 503;
    case absl::StatusCode::kDeadlineExceeded:
      return 504;
    default:
      return 500;
  }
}

}  // namespace

HttpResponse error_response(const absl::Status& status, std::string_view request_id) {
  v1::ErrorResponse body;
  *body.mutable_error() = to_error(status, request_id);
  HttpResponse response{.code = http_code(status.code(), body.error().code()),
                        .content_type = kJsonType,
                        .body = to_json(body),
                        .status = status};
  if (absl::IsUnavailable(status)) response.headers.emplace_back("Retry-After", "1");
  if (absl::IsUnauthenticated(status)) response.headers.emplace_back("WWW-Authenticate", "Bearer");
  return response;
}

}  // namespace forebeat::service
