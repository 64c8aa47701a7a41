#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <string_view>

#include "engine/base/budget.h"
#include "engine/base/date_time.h"
#include "engine/cib/reader.h"

namespace forebeat::service {

// What one request may use. The defaults are those of the server and of the command line.
struct RequestLimits {
  ReadLimits read;
  // For each run of the engine. `work.interrupted` carries the deadline and cancellation.
  WorkLimits work;
  // Scenarios that one sweep or suite may settle.
  std::size_t scenarios = 250'000;
  // All the messages of one response together.
  std::size_t response_bytes = std::size_t{1} << 30;
};

// Receives measurements of a request, from any of its threads. Names come from a fixed set.
class Observer {
 public:
  virtual ~Observer() = default;
  virtual void stage_took(std::string_view stage, std::chrono::nanoseconds time) = 0;
  virtual void graph_built(std::size_t actions) = 0;
};

// All that a handler may know of the world, apart from its request.
struct CallContext {
  RequestLimits limits;
  DateTime wall_clock;
  // How many threads the request may keep busy.
  unsigned threads = 1;
  Observer* observer = nullptr;
};

// The time now, in the local zone.
DateTime read_wall_clock();

// The cores that this process may run on.
unsigned usable_cores();

// Gives threads that start from now on the stack that WorkLimits counts on, whatever `ulimit -s`
// says. Call it at the top of main().
void reserve_thread_stacks();

}  // namespace forebeat::service
