#pragma once

#include <cstdint>
#include <exception>
#include <string>
#include <string_view>

#include "engine/base/diagnostics.h"

namespace forebeat {

// Abandons a run from deep inside the engine. It never leaves the library: every entry point turns
// it into an absl::Status (status.h).
class Refusal : public std::exception {
 public:
  enum class Kind : std::uint8_t { kInvalidInput, kOverLimit, kDeadline, kCancelled };

  Refusal(Kind kind, Diagnostic diagnostic);

  Kind kind() const { return kind_; }
  const Diagnostic& diagnostic() const { return diagnostic_; }
  const char* what() const noexcept override { return diagnostic_.message.c_str(); }

 private:
  Kind kind_;
  Diagnostic diagnostic_;
};

[[noreturn]] void refuse_input(std::string_view code, Source source, std::string message);
[[noreturn]] void refuse_over_limit(std::string_view code, Source source, std::string message);

}  // namespace forebeat
