#include "service/runtime/runtime.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <random>
#include <utility>

#include "absl/strings/ascii.h"
#include "service/frame/errors.h"
#include "service/runtime/log.h"

namespace forebeat::service {
namespace {

// All workers give way to the threads that read and write, which every other client waits for.
constexpr int kInteractiveNiceness = 5;
constexpr int kBatchNiceness = 15;
constexpr std::size_t kLongestRequestId = 64;

std::string request_id(std::string_view offered) {
  const auto is_plain = [](char c) {
    return absl::ascii_isalnum(c) || c == '-' || c == '_' || c == '.';
  };
  if (!offered.empty() && offered.size() <= kLongestRequestId &&
      std::ranges::all_of(offered, is_plain)) {
    return std::string(offered);
  }
  thread_local std::mt19937_64 random(std::random_device{}());
  return fmt::format("{:016x}", random());
}

}  // namespace

absl::Status slow_client() {
  return make_error(absl::StatusCode::kDeadlineExceeded, "slow-client",
                    "the request did not arrive in time");
}

absl::Status client_gone() {
  return make_error(absl::StatusCode::kCancelled, "cancelled", "the client has gone");
}

absl::Status buffers_full() {
  return make_error(absl::StatusCode::kUnavailable, "buffers-full",
                    "the server holds as much data as it may; try again shortly");
}

Runtime::Runtime(ServerConfig config, std::span<const Method> methods)
    : config_(std::move(config)),
      methods_(methods),
      tokens_(config_.tokens),
      interactive_({.workers = config_.capacity.workers,
                    .queue = config_.capacity.queue,
                    .niceness = kInteractiveNiceness,
                    .express_niceness = kInteractiveNiceness}),
      batch_({.workers = config_.capacity.batch_workers,
              .queue = config_.capacity.queue,
              .niceness = kBatchNiceness,
              .express_niceness = kInteractiveNiceness}) {}

std::string Runtime::scrape() {
  metrics_.set_load("interactive", interactive_.load());
  metrics_.set_load("batch", batch_.load());
  metrics_.set_buffered_bytes(buffered_bytes_);
  return metrics_.text();
}

void Runtime::wait_until_idle() const {
  while (const int calls = calls_) calls_.wait(calls);
}

Call::Call(Runtime& runtime, std::string_view transport, std::string_view route,
           std::string_view offered_id, std::string peer)
    : runtime_(runtime),
      record_{.id = request_id(offered_id),
              .transport = transport,
              .route = route,
              .peer = std::move(peer)} {
  ++runtime_.calls_;
}

Call::~Call() {
  finish(client_gone());
  runtime_.buffered_bytes_ -= held_bytes_;
  if (--runtime_.calls_ == 0) runtime_.calls_.notify_all();
}

absl::Status Call::check_size(std::size_t bytes) const {
  const std::size_t limit = runtime_.config_.limits.read.bytes;
  if (bytes <= limit) return absl::OkStatus();
  return make_error(absl::StatusCode::kResourceExhausted, "request-too-large",
                    fmt::format("the request is larger than the limit of {} bytes", limit));
}

absl::Status Call::check_room(std::size_t bytes) const {
  if (runtime_.buffered_bytes_ + bytes <= runtime_.config_.capacity.buffer_bytes) {
    return absl::OkStatus();
  }
  return buffers_full();
}

absl::Status Call::admit(std::string_view authorization, std::size_t announced_bytes) const {
  absl::Status status = runtime_.tokens_.check(authorization);
  status.Update(check_size(announced_bytes));
  status.Update(check_room(announced_bytes));
  return status;
}

// Bytes count when they arrive, not when they are announced, so that a client cannot reserve the
// server's memory and then send nothing. So uploads that were each let in may not fit together. The
// first to find that out gives up its room in the same step, which lets the others finish.
absl::Status Call::hold_input(std::size_t total) {
  const std::size_t added = total - std::exchange(record_.input_bytes, total);
  absl::Status status = check_size(total);
  const std::lock_guard lock(runtime_.input_mutex_);
  status.Update(check_room(added));
  if (status.ok()) {
    held_bytes_ += added;
    runtime_.buffered_bytes_ += added;
  } else {
    runtime_.buffered_bytes_ -= held_bytes_.exchange(0);
  }
  return status;
}

// An answer is not thrown away for want of room, but it keeps new requests out until it is sent.
absl::Status Call::hold_output(std::size_t bytes) {
  const std::size_t limit = runtime_.config_.limits.response_bytes;
  if (output_bytes_ + bytes > limit) {
    cancel();
    return to_status(response_too_large(limit));
  }
  output_bytes_ += bytes;
  held_bytes_ += bytes;
  runtime_.buffered_bytes_ += bytes;
  return absl::OkStatus();
}

void Call::release_output(std::size_t bytes) {
  held_bytes_ -= bytes;
  runtime_.buffered_bytes_ -= bytes;
}

CallContext Call::context_for(const Method& method) {
  const ServerConfig& config = runtime_.config_;
  CallContext context{.limits = config.limits,
                      .wall_clock = read_wall_clock(),
                      .threads = method.streams() ? config.capacity.batch_threads : 1,
                      .observer = &runtime_.metrics_};
  context.limits.work.interrupted = [this]() -> std::optional<Refusal::Kind> {
    if (Clock::now() >= deadline_) return Refusal::Kind::kDeadline;
    if (cancelled_) return Refusal::Kind::kCancelled;
    return std::nullopt;
  };
  return context;
}

absl::Status Call::submit(const Method& method, std::shared_ptr<Exchange> exchange,
                          Clock::time_point deadline) {
  const ServerConfig& config = runtime_.config_;
  const bool is_batch = method.streams();
  deadline_ = std::min(deadline, Clock::now() + (is_batch ? config.timeouts.batch_request
                                                          : config.timeouts.request));

  auto job = [self = shared_from_this(), &method,
              work = std::make_shared<Job>(method, std::move(exchange))](
                 const Lane::MustGiveWay& must_give_way) mutable {
    if (!work->run(self->context_for(method), must_give_way)) return false;
    // What the work holds of its front end must go before the call does.
    work.reset();
    return true;
  };
  Lane& lane = is_batch ? runtime_.batch_ : runtime_.interactive_;
  if (lane.try_submit(std::move(job))) return absl::OkStatus();
  return make_error(absl::StatusCode::kUnavailable, "queue-full",
                    "every worker is busy and the queue is full; try again shortly");
}

void Call::finish(const absl::Status& status) {
  if (finished_.exchange(true)) return;
  record_.status = absl::StatusCodeToString(status.code());
  if (!status.ok()) record_.code = diagnostic_of(status).code;
  record_.duration = Clock::now() - start_;
  record_.output_bytes = output_bytes_;
  if (record_.route == kProbeRoute) {
    log_request(LogLevel::kDebug, record_);
    return;
  }
  runtime_.metrics_.request_finished(record_);
  log_request(absl::IsInternal(status) ? LogLevel::kError : LogLevel::kInfo, record_);
}

}  // namespace forebeat::service
