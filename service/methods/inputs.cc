#include "service/methods/inputs.h"

#include <chrono>

#include "engine/base/refusal.h"
#include "engine/base/text.h"
#include "engine/shells/configuration.h"

namespace forebeat::service {

std::string_view given_cib(std::string_view text, std::string_view bytes, std::string_view field) {
  if (!text.empty() && !bytes.empty()) {
    refuse_input({.code = "two-cibs-given",
                  .message = concat({"give either ", field, " or ", field, "_bytes, not both"})});
  }
  return text.empty() ? bytes : text;
}

ReleaseChoice analysis_release(std::string_view pacemaker_version) {
  return parse_release_choice(pacemaker_version.empty() ? "auto" : pacemaker_version);
}

ReleaseChoice simulation_release(std::string_view pacemaker_version) {
  return pacemaker_version.empty() ? Release() : parse_release_choice(pacemaker_version);
}

Cib read_request_cib(const CallContext& context, std::string_view text, std::string_view bytes,
                     const ReleaseChoice& release, std::string_view field) {
  const auto start = std::chrono::steady_clock::now();
  Cib cib = shells::read_cib_or_text(given_cib(text, bytes, field), context.limits.read, release);
  if (context.observer != nullptr) {
    context.observer->stage_took("read", std::chrono::steady_clock::now() - start);
  }
  return cib;
}

Diagnostic in_proposal(Diagnostic diagnostic) {
  diagnostic.message.insert(0, "in the proposed configuration: ");
  return diagnostic;
}

Cib read_proposal(const CallContext& context, std::string_view text, std::string_view bytes,
                  const ReleaseChoice& release) {
  try {
    return read_request_cib(context, text, bytes, release, "proposed");
  } catch (const Refusal& refusal) {
    throw Refusal(refusal.kind(), in_proposal(refusal.diagnostic()));
  }
}

std::optional<DateTime> read_effective_time(const CallContext& context, std::string_view text) {
  if (text.empty()) return std::optional<DateTime>();
  const std::optional<DateTime> time = parse_date_time(text, context.wall_clock);
  if (time) return time;
  refuse_input({.code = "invalid-time",
                .message = concat({"the effective time '", text,
                                   "' is not ISO 8601, as in 2030-01-31T22:00:00Z"})});
}

}  // namespace forebeat::service
