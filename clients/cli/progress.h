#pragma once

#include <condition_variable>
#include <mutex>
#include <stop_token>
#include <string>
#include <thread>

namespace forebeat::cli {

// A line on standard error that says what is going on and for how long. It is redrawn in place and
// wiped at the end. It shows only on a terminal, and only once the work has taken a while.
class Progress {
 public:
  // Nothing is drawn while the text is empty.
  explicit Progress(std::string text);

  // Any thread may call it.
  void show(std::string text);

 private:
  void draw_until(const std::stop_token& stop);

  std::mutex mutex_;
  std::condition_variable_any stopped_;
  std::string text_;
  std::jthread drawing_;  // Last, so that it ends first.
};

}  // namespace forebeat::cli
