// forebeatd with methods that wait for a test's word, so that tests of busy workers, deadlines and
// shutdown need not guess how long the engine takes.
//
// A request's CIB is the path of a gate. The method works until that file exists, and its answer is
// then the file's contents.

#include <chrono>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <thread>
#include <vector>

#include "api/schedule.pb.h"
#include "api/sweep.pb.h"
#include "service/serve.h"

namespace forebeat {
namespace {

std::string wait_for_gate(const service::CallContext& context, const std::string& gate) {
  while (!std::filesystem::exists(gate)) {
    if (const auto reason = context.limits.work.interrupted()) {
      throw Refusal(*reason, {.code = "interrupted", .message = "the gate never opened"});
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  std::ifstream file(gate);
  return {std::istreambuf_iterator<char>(file), {}};
}

void schedule(const service::CallContext& context, const v1::ScheduleRequest& request,
              v1::ScheduleResponse& response) {
  response.set_output(wait_for_gate(context, request.cib_bytes()));
}

void sweep(const service::CallContext& context, const v1::SweepRequest& request,
           const service::Emit<v1::SweepResponse>& emit) {
  v1::SweepResponse first;
  first.set_total(1);
  emit(first);
  v1::SweepResponse last;
  last.set_output(wait_for_gate(context, request.cib_bytes()));
  emit(last);
}

}  // namespace
}  // namespace forebeat

int main(int argc, char** argv) {
  const std::vector<forebeat::service::Method> methods = {
      forebeat::service::unary("Schedule", forebeat::schedule, {forebeat::v1::FORMAT_TEXT}),
      forebeat::service::streaming("Sweep", forebeat::sweep, {forebeat::v1::FORMAT_TEXT}),
  };
  return forebeat::service::serve(argc, argv, methods);
}
