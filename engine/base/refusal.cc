#include "engine/base/refusal.h"

#include <utility>

namespace forebeat {
namespace {

[[noreturn]] void refuse(Refusal::Kind kind, std::string_view code, Source source,
                         std::string message) {
  throw Refusal(kind, {Severity::kError, std::string(code), std::move(message),
                       std::string(source.xml_id), source.line});
}

}  // namespace

Refusal::Refusal(Kind kind, Diagnostic diagnostic)
    : kind_(kind), diagnostic_(std::move(diagnostic)) {}

void refuse_input(std::string_view code, Source source, std::string message) {
  refuse(Refusal::Kind::kInvalidInput, code, source, std::move(message));
}

void refuse_input(Diagnostic diagnostic) {
  throw Refusal(Refusal::Kind::kInvalidInput, std::move(diagnostic));
}

void refuse_over_limit(std::string_view code, Source source, std::string message) {
  refuse(Refusal::Kind::kOverLimit, code, source, std::move(message));
}

}  // namespace forebeat
