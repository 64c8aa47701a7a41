#include "engine/base/status.h"

#include <string>
#include <utility>

#include "absl/strings/cord.h"
#include "engine/base/values.h"

namespace forebeat {
namespace {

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

}  // namespace

absl::Status to_status(const Refusal& refusal) {
  const Diagnostic& diagnostic = refusal.diagnostic();
  absl::Status status(status_code(refusal.kind()), diagnostic.message);
  status.SetPayload(kCodePayload, absl::Cord(diagnostic.code));
  status.SetPayload(kIdPayload, absl::Cord(diagnostic.xml_id));
  status.SetPayload(kLinePayload, absl::Cord(std::to_string(diagnostic.line)));
  return status;
}

absl::Status invalid_argument(Diagnostic diagnostic) {
  return to_status(Refusal(Refusal::Kind::kInvalidInput, std::move(diagnostic)));
}

Diagnostic diagnostic_of(const absl::Status& status) {
  std::string code = payload(status, kCodePayload);
  return {.code = code.empty() ? generic_code(status) : std::move(code),
          .message = std::string(status.message()),
          .xml_id = payload(status, kIdPayload),
          .line = parse_bounded_integer(payload(status, kLinePayload), 0)};
}

void refuse_with(const absl::Status& status) {
  using Kind = Refusal::Kind;
  for (const Kind kind : {Kind::kOverLimit, Kind::kDeadline, Kind::kCancelled}) {
    if (status.code() == status_code(kind)) throw Refusal(kind, diagnostic_of(status));
  }
  throw Refusal(Kind::kInvalidInput, diagnostic_of(status));
}

}  // namespace forebeat
