#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "service/frame/method.h"
#include "service/runtime/config.h"
#include "service/runtime/job.h"
#include "service/runtime/lane.h"
#include "service/runtime/metrics.h"
#include "service/runtime/record.h"
#include "service/runtime/tokens.h"

namespace forebeat::service {

// What the front ends share: the methods, the workers, the memory for requests, and the metrics.
// Thread-safe.
class Runtime {
 public:
  Runtime(ServerConfig config, std::span<const Method> methods);

  const ServerConfig& config() const { return config_; }
  std::span<const Method> methods() const { return methods_; }
  Metrics& metrics() { return metrics_; }
  std::size_t buffered_bytes() const { return buffered_bytes_; }
  std::string scrape();

  // A server that is draining says that it is not ready, but goes on answering.
  void start_draining() { draining_ = true; }
  bool draining() const { return draining_; }

  // Idle means that no Call exists.
  bool is_idle() const { return calls_ == 0; }
  void wait_until_idle() const;

 private:
  friend class Call;

  const ServerConfig config_;
  const std::span<const Method> methods_;
  const Tokens tokens_;
  Metrics metrics_;
  std::atomic<bool> draining_ = false;
  std::mutex input_mutex_;  // Makes taking room for input, or giving all of it up, one step.
  std::atomic<std::size_t> buffered_bytes_ = 0;
  std::atomic<int> calls_ = 0;
  // Last, so that their jobs end before anything else is destroyed.
  Lane interactive_;
  Lane batch_;
};

// One request, from its first byte to the last of its answer. A front end and a worker share it.
class Call : public std::enable_shared_from_this<Call> {
 public:
  using Clock = std::chrono::steady_clock;

  // `transport` and `route` become labels, and must outlive the call. The client's `offered_id`
  // becomes the request's id if it is short and plain.
  Call(Runtime& runtime, std::string_view transport, std::string_view route,
       std::string_view offered_id, std::string peer);
  ~Call();

  const std::string& id() const { return record_.id; }

  // Whether it is worth receiving a request of that size, or of 0 if that is not known yet.
  absl::Status admit(std::string_view authorization, std::size_t announced_bytes) const;

  // Accounts for the request as it arrives. `total` is how much has come so far. If that
  // fails, it no longer counts any of it, and the caller must drop it at once.
  absl::Status hold_input(std::size_t total);

  // Accounts for a part of the answer until it has been sent. Fails when the answer has outgrown
  // its limit, and then stops the work.
  absl::Status hold_output(std::size_t bytes);
  void release_output(std::size_t bytes);

  // Queues the call, which will be concluded exactly once, unless the queue is full. The time limit
  // starts now, or ends at the client's `deadline` if that is sooner.
  absl::Status submit(const Method& method, std::shared_ptr<Exchange> exchange,
                      Clock::time_point deadline = Clock::time_point::max());

  // The client has gone. The engine stops at its next poll.
  void cancel() { cancelled_ = true; }

  // Logs and counts the request. Only the first time has any effect.
  void finish(const absl::Status& status);

 private:
  CallContext context_for(const Method& method);
  absl::Status check_size(std::size_t bytes) const;
  absl::Status check_room(std::size_t bytes) const;

  Runtime& runtime_;
  RequestRecord record_;
  const Clock::time_point start_ = Clock::now();
  Clock::time_point deadline_ = Clock::time_point::max();
  std::atomic<std::size_t> output_bytes_ = 0;
  std::atomic<std::size_t> held_bytes_ = 0;
  std::atomic<bool> cancelled_ = false;
  std::atomic<bool> finished_ = false;
};

// A transport that is listening. Its destructor finishes the requests that it has accepted.
class FrontEnd {
 public:
  virtual ~FrontEnd() = default;
  virtual std::uint16_t port() const = 0;
  // Tells clients that watch the server's health that it is draining.
  virtual void turn_unready() {}
  virtual void stop_accepting() = 0;
};

// The route of probes and scrapes, which are logged only at the debug level and are not counted.
inline constexpr std::string_view kProbeRoute = "probe";

// The statuses of clients that stall or leave.
absl::Status slow_client();
absl::Status client_gone();

absl::Status buffers_full();

}  // namespace forebeat::service
