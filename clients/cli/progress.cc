#include "clients/cli/progress.h"

#include <unistd.h>

#include <chrono>
#include <cstdio>
#include <utility>

#include "clients/cli/console.h"

namespace forebeat::cli {
namespace {

constexpr const char* kWipeLine = "\r\033[K";
constexpr std::chrono::milliseconds kPause(300);

}  // namespace

Progress::Progress(std::string text) : text_(std::move(text)) {
  if (!is_capable_terminal(STDERR_FILENO)) return;
  drawing_ = std::jthread([this](const std::stop_token& stop) { draw_until(stop); });
}

void Progress::show(std::string text) {
  const std::scoped_lock lock(mutex_);
  text_ = std::move(text);
}

void Progress::draw_until(const std::stop_token& stop) {
  const auto start = std::chrono::steady_clock::now();
  bool drawn = false;
  std::unique_lock lock(mutex_);
  while (!stopped_.wait_for(lock, stop, kPause, [&] { return stop.stop_requested(); })) {
    if (text_.empty()) continue;
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
    std::fprintf(stderr, "%s%s (%.0f s)", kWipeLine, text_.c_str(), elapsed.count());
    drawn = true;
  }
  if (drawn) std::fputs(kWipeLine, stderr);
}

}  // namespace forebeat::cli
