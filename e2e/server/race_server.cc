// forebeatd for ThreadSanitizer. Debian's gRPC is not instrumented, so the sanitizer cannot see how
// it synchronises. This file tells it of the one guarantee that the server relies on: a tag comes
// off a completion queue after its operation began. It also hides what gRPC does inside itself.

#include <grpc/grpc.h>

#include "service/methods/methods.h"
#include "service/serve.h"

void release(void* address) asm("__tsan_release");
void acquire(void* address) asm("__tsan_acquire");
void look_away(const char* file, int line) asm("AnnotateIgnoreWritesBegin");
void look_again(const char* file, int line) asm("AnnotateIgnoreWritesEnd");

// Hides this thread's reads and writes for as long as it lives.
struct InsideGrpc {
  InsideGrpc() { look_away(__FILE__, __LINE__); }
  ~InsideGrpc() { look_again(__FILE__, __LINE__); }
};

const char* suppressions() asm("__tsan_default_suppressions");
const char* suppressions() {
  // For gRPC's own threads. It never calls the server's code, so these stacks end inside it.
  return "race:^grpc_\nrace:^gpr_\nrace:^tcp_\nrace:^cq_\n"
         "race:grpc_core::\nrace:grpc_event_engine::\n";
}

// The linker's --wrap sends calls of X to __wrap_X, and calls of __real_X to X.
bool real_begin(grpc_completion_queue* queue,
                void* tag) asm("__real__Z16grpc_cq_begin_opP21grpc_completion_queuePv");
bool begin(grpc_completion_queue* queue,
           void* tag) asm("__wrap__Z16grpc_cq_begin_opP21grpc_completion_queuePv");
bool begin(grpc_completion_queue* queue, void* tag) {
  release(tag);
  return real_begin(queue, tag);
}

grpc_event real_next(grpc_completion_queue* queue, gpr_timespec deadline,
                     void* reserved) asm("__real_grpc_completion_queue_next");
grpc_event next(grpc_completion_queue* queue, gpr_timespec deadline,
                void* reserved) asm("__wrap_grpc_completion_queue_next");
grpc_event next(grpc_completion_queue* queue, gpr_timespec deadline, void* reserved) {
  const InsideGrpc inside;
  const grpc_event event = real_next(queue, deadline, reserved);
  if (event.type == GRPC_OP_COMPLETE) acquire(event.tag);
  return event;
}

grpc_call_error real_start(grpc_call* call, const grpc_op* ops, size_t count, void* tag,
                           void* reserved) asm("__real_grpc_call_start_batch");
grpc_call_error start(grpc_call* call, const grpc_op* ops, size_t count, void* tag,
                      void* reserved) asm("__wrap_grpc_call_start_batch");
grpc_call_error start(grpc_call* call, const grpc_op* ops, size_t count, void* tag,
                      void* reserved) {
  const InsideGrpc inside;
  return real_start(call, ops, count, tag, reserved);
}

int main(int argc, char** argv) {
  return forebeat::service::serve(argc, argv, forebeat::service::all_methods());
}
