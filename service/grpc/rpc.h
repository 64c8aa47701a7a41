#pragma once

#include <grpcpp/alarm.h>
#include <grpcpp/server_context.h>
#include <grpcpp/support/async_stream.h>
#include <grpcpp/support/byte_buffer.h>

#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>

#include "service/grpc/read_turns.h"
#include "service/runtime/runtime.h"

namespace forebeat::service {

// Each tag on the completion queue is one of these on the heap. Whoever takes it runs and deletes
// it.
using Completion = std::function<void(bool ok)>;

// One gRPC call. On the wire a unary call is a stream of one message, so all are served as streams
// of bytes: the token is checked before the request is read, and workers do the parsing.
class Rpc : public Exchange, public std::enable_shared_from_this<Rpc> {
 public:
  using Stream = grpc::ServerAsyncReaderWriter<grpc::ByteBuffer, grpc::ByteBuffer>;

  Rpc(Runtime& runtime, ReadTurns& turns, const Method& method, grpc::CompletionQueue& queue);

  // Asks gRPC for the next call of the method, and serves it. `arrived` runs when it comes, unless
  // the server has shut down by then.
  using Request = std::function<void(grpc::ServerContext&, Stream&, void* tag)>;
  void await(const Request& request, std::function<void()> arrived);

 private:
  using Step = void (Rpc::*)(bool ok);

  // A tag that runs the step under the lock.
  void* then(Step step);
  void set_alarm(std::chrono::milliseconds delay, Step step = &Rpc::on_alarm);
  void read_in_turn();

  void on_start(bool ok);
  void on_waited_too_long(bool rang);
  void on_still_arriving(bool rang);
  void on_read(bool ok);
  void on_written(bool ok);
  void on_finished(bool ok);
  void on_done(bool ok);
  void on_alarm(bool rang);

  void decode(Message& request) override;
  void emit(Message& response) override;
  void conclude(absl::Status status) override;

  // These two need the lock.
  void end_with(absl::Status status);
  void send_next();

  Runtime& runtime_;
  ReadTurns& turns_;
  const Method& method_;
  grpc::CompletionQueue& queue_;
  // Outlives gRPC's own objects, as the server waits for calls before it shuts those down.
  std::shared_ptr<Call> call_;
  grpc::ServerContext context_;
  Stream stream_{&context_};
  grpc::ByteBuffer request_;
  absl::Status held_;  // Whether the answer is within its limit so far.

  std::mutex mutex_;
  std::function<void()> arrived_;
  void* done_tag_ = nullptr;
  std::unique_ptr<grpc::Alarm> alarm_;
  std::deque<grpc::ByteBuffer> outbox_;
  std::optional<absl::Status> conclusion_;
  std::size_t bytes_being_written_ = 0;
  bool has_turn_ = false;
  bool has_read_ = false;
  bool sending_ = false;
  bool stalled_ = false;
};

}  // namespace forebeat::service
