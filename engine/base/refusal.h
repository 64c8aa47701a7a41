#pragma once

#include <cstdint>
#include <exception>
#include <optional>
#include <string>
#include <string_view>

#include "engine/base/diagnostics.h"

namespace forebeat {

// The engine's one kind of error: it will not answer, and says why. Any function that reads input
// or does metered work may throw it. The service's method frame turns it into a status.
class Refusal : public std::exception {
 public:
  enum class Kind : std::uint8_t { kInvalidInput, kOverLimit, kDeadline, kCancelled };

  Refusal(Kind kind, Diagnostic diagnostic);

  Kind kind() const { return kind_; }
  // Whether the caller's deadline or cancellation ended the work, rather than the input.
  bool is_interruption() const { return kind_ == Kind::kDeadline || kind_ == Kind::kCancelled; }
  const Diagnostic& diagnostic() const { return diagnostic_; }
  const char* what() const noexcept override { return diagnostic_.message.c_str(); }

 private:
  Kind kind_;
  Diagnostic diagnostic_;
};

[[noreturn]] void refuse_input(std::string_view code, Source source, std::string message);
[[noreturn]] void refuse_input(Diagnostic diagnostic);
[[noreturn]] void refuse_over_limit(std::string_view code, Source source, std::string message);

// Runs `work`, and returns the Refusal that ended it, if one did.
template <typename Work>
std::optional<Refusal> refusal_of(Work&& work) {
  try {
    work();
    return std::nullopt;
  } catch (const Refusal& refusal) {
    return refusal;
  }
}

}  // namespace forebeat
