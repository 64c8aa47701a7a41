#include "engine/base/budget.h"

#include <algorithm>
#include <string>
#include <utility>

#include "engine/base/text.h"

namespace forebeat {
namespace {

// A fraction of a millisecond of work.
constexpr std::uint64_t kStepsBetweenPolls = 20'000;

std::uintptr_t stack_position() {
  return reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
}

[[noreturn]] void interrupt(Refusal::Kind kind) {
  if (kind == Refusal::Kind::kDeadline) {
    throw Refusal(kind, {.code = "deadline-exceeded", .message = "the time limit was reached"});
  }
  throw Refusal(kind, {.code = "cancelled", .message = "the caller cancelled the request"});
}

}  // namespace

Budget::Budget(WorkLimits limits) : limits_(std::move(limits)), stack_base_(stack_position()) {}

void Budget::charge_memory(std::uint64_t bytes) {
  memory_bytes_ += bytes;
  if (memory_bytes_ <= limits_.memory_bytes) return;
  refuse_over_limit("memory-limit", {},
                    concat({"scheduling this cluster needs more than the limit of ",
                            std::to_string(limits_.memory_bytes >> 20), " MiB"}));
}

void Budget::check_stack() const {
  const std::uintptr_t position = stack_position();
  if (position >= stack_base_ || stack_base_ - position <= limits_.stack_bytes) return;
  refuse_over_limit("stack-limit", {},
                    concat({"a chain of constraints or references is too long for the limit of ",
                            std::to_string(limits_.stack_bytes >> 10), " KiB of stack"}));
}

void Budget::check() {
  if (spent_ > limits_.steps) {
    refuse_over_limit("work-limit", {},
                      concat({"scheduling this cluster takes more than the limit of ",
                              std::to_string(limits_.steps), " steps"}));
  }
  if (limits_.interrupted) {
    if (const std::optional<Refusal::Kind> kind = limits_.interrupted()) interrupt(*kind);
  }
  next_check_ = spent_ + std::min(kStepsBetweenPolls, limits_.steps - spent_) + 1;
}

}  // namespace forebeat
