#include "service/serve.h"

#include <sys/resource.h>

#include <csignal>
#include <memory>
#include <thread>
#include <vector>

#include "engine/base/version.h"
#include "service/flags.h"
#include "service/grpc/server.h"
#include "service/heap/heap.h"
#include "service/http/server.h"
#include "service/runtime/log.h"

namespace forebeat::service {
namespace {

using FrontEnds = std::vector<std::unique_ptr<FrontEnd>>;

void prepare_process() {
  reserve_thread_stacks();
  std::signal(SIGPIPE, SIG_IGN);

  // A core dump would put passwords on the disk. With this limit Linux does not pipe one either.
  const rlimit no_core{.rlim_cur = 1, .rlim_max = 1};
  setrlimit(RLIMIT_CORE, &no_core);

  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);
}

// Threads inherit the mask, so these signals then reach only wait_for().
sigset_t block_stop_signals() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGTERM);
  sigaddset(&signals, SIGINT);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  return signals;
}

// Meanwhile it returns free memory to the system. The heap would otherwise stay as large as the
// largest requests that it has served.
void wait_for(const sigset_t& signals) {
  const timespec interval{.tv_sec = 2};
  while (sigtimedwait(&signals, nullptr, &interval) < 0) release_free_memory();
}

absl::Status listen(Runtime& runtime, FrontEnds& front_ends) {
  const ServerConfig& config = runtime.config();
  std::string http = "off";
  std::string grpc = "off";
  const auto open = [&](std::optional<Endpoint> endpoint, auto start, std::string& address) {
    if (!endpoint) return absl::OkStatus();
    absl::StatusOr<std::unique_ptr<FrontEnd>> started = start(runtime);
    if (!started.ok()) return started.status();
    endpoint->port = front_ends.emplace_back(*std::move(started))->port();
    address = endpoint->text();
    return absl::OkStatus();
  };
  // HTTP comes last, so that /readyz speaks for both.
  absl::Status status = open(config.grpc, start_grpc, grpc);
  if (status.ok()) status = open(config.http, start_http, http);
  if (!status.ok()) return status;

  const std::string scheme = config.tls ? "https://" : "http://";
  log_event(LogLevel::kInfo, "listening",
            {{"http", config.http ? scheme + http : http}, {"grpc", grpc}, {"version", kVersion}});
  return status;
}

void drain(Runtime& runtime, FrontEnds& front_ends) {
  runtime.start_draining();
  for (const auto& front_end : front_ends) front_end->turn_unready();
  log_event(LogLevel::kInfo, "draining");
  std::this_thread::sleep_for(runtime.config().timeouts.drain_delay);
  for (const auto& front_end : front_ends) front_end->stop_accepting();
  front_ends.clear();
  log_event(LogLevel::kInfo, "stopped");
}

}  // namespace

int serve(int argc, const char* const* argv, std::span<const Method> methods) {
  std::variant<ServerConfig, int> config = read_flags(argc, argv);
  if (const int* exit_code = std::get_if<int>(&config)) return *exit_code;

  prepare_process();
  const sigset_t stop_signals = block_stop_signals();
  Runtime runtime(std::get<ServerConfig>(std::move(config)), methods);
  set_log_level(runtime.config().log_level);

  FrontEnds front_ends;
  if (const absl::Status status = listen(runtime, front_ends); !status.ok()) {
    log_event(LogLevel::kError, "cannot-start", {{"message", std::string(status.message())}});
    return 1;
  }
  wait_for(stop_signals);

  // A second Ctrl-C ends the process at once.
  sigset_t interrupt = stop_signals;
  sigdelset(&interrupt, SIGTERM);
  pthread_sigmask(SIG_UNBLOCK, &interrupt, nullptr);
  drain(runtime, front_ends);
  return 0;
}

}  // namespace forebeat::service
