#include "service/grpc/rpc.h"

#include <grpcpp/impl/codegen/proto_utils.h>

#include <algorithm>
#include <string>
#include <utility>

#include "service/frame/errors.h"
#include "service/grpc/wire.h"

namespace forebeat::service {
namespace {

using Codec = grpc::SerializationTraits<Message>;

// After waiting so long for its turn, a call reads without one, but only for a moment. That is
// enough for a small request, which has arrived by then, and lets little of a large one in.
constexpr std::chrono::milliseconds kLongestWait(1000);
constexpr std::chrono::milliseconds kMoment(50);

std::string_view metadata(const grpc::ServerContext& context, const char* key) {
  const auto found = context.client_metadata().find(key);
  if (found == context.client_metadata().end()) return {};
  return {found->second.data(), found->second.size()};
}

Call::Clock::time_point deadline_of(const grpc::ServerContext& context) {
  // Without a deadline gRPC gives the end of time, which would overflow.
  const auto left = std::min<std::chrono::nanoseconds>(
      context.deadline() - std::chrono::system_clock::now(), std::chrono::years(1));
  return Call::Clock::now() + left;
}

grpc::Status to_grpc(const absl::Status& status, std::string_view request_id) {
  if (status.ok()) return grpc::Status::OK;
  return {static_cast<grpc::StatusCode>(status.code()), to_error(status).message(),
          to_status_details(status, request_id)};
}

}  // namespace

Rpc::Rpc(Runtime& runtime, ReadTurns& turns, const Method& method, grpc::CompletionQueue& queue)
    : runtime_(runtime), turns_(turns), method_(method), queue_(queue) {}

void* Rpc::then(Step step) {
  return new Completion([self = shared_from_this(), step](bool ok) {
    const std::lock_guard lock(self->mutex_);
    (self.get()->*step)(ok);
  });
}

void Rpc::set_alarm(std::chrono::milliseconds delay, Step step) {
  alarm_ = std::make_unique<grpc::Alarm>();
  alarm_->Set(&queue_, std::chrono::system_clock::now() + delay, then(step));
}

void Rpc::await(const Request& request, std::function<void()> arrived) {
  arrived_ = std::move(arrived);
  done_tag_ = then(&Rpc::on_done);
  context_.AsyncNotifyWhenDone(done_tag_);
  request(context_, stream_, then(&Rpc::on_start));
}

void Rpc::on_start(bool ok) {
  if (!ok) {
    // gRPC never returns this tag for a call that did not start.
    delete static_cast<Completion*>(done_tag_);
    return;
  }
  call_ = std::make_shared<Call>(runtime_, "grpc", method_.name(),
                                 metadata(context_, "x-request-id"), context_.peer());
  arrived_();
  context_.AddInitialMetadata("x-request-id", call_->id());
  absl::Status status = call_->admit(metadata(context_, "authorization"), 0);
  if (!status.ok()) return end_with(std::move(status));
  const auto granted = [self = shared_from_this()] {
    const std::lock_guard lock(self->mutex_);
    self->read_in_turn();
  };
  if (turns_.take(this, granted)) return read_in_turn();
  set_alarm(kLongestWait, &Rpc::on_waited_too_long);
}

void Rpc::read_in_turn() {
  has_turn_ = true;
  // gRPC does not tell how far a message has come, so all of it must come within one time limit.
  set_alarm(runtime_.config().timeouts.request);
  stream_.Read(&request_, then(&Rpc::on_read));
}

void Rpc::on_waited_too_long(bool rang) {
  if (!rang || !turns_.stop_waiting(this)) return;
  set_alarm(kMoment, &Rpc::on_still_arriving);
  stream_.Read(&request_, then(&Rpc::on_read));
}

void Rpc::on_still_arriving(bool rang) {
  if (rang && !has_read_) end_with(buffers_full());
}

void Rpc::on_read(bool ok) {
  has_read_ = true;
  if (conclusion_) return request_.Clear();
  alarm_.reset();
  absl::Status status = ok         ? call_->hold_input(request_.Length())
                        : stalled_ ? slow_client()
                                   : client_gone();
  if (has_turn_) turns_.give_back();
  if (status.ok()) status = call_->submit(method_, shared_from_this(), deadline_of(context_));
  if (status.ok()) return;
  request_.Clear();
  end_with(std::move(status));
}

void Rpc::decode(Message& request) { parse_request(request_, request); }

// What the worker makes is queued here, within the call's limit.
void Rpc::emit(Message& response) {
  grpc::ByteBuffer bytes;
  bool owned = false;
  Codec::Serialize(response, &bytes, &owned);
  if (held_.ok()) held_ = call_->hold_output(bytes.Length());
  if (!held_.ok()) return;
  const std::lock_guard lock(mutex_);
  outbox_.push_back(bytes);
  send_next();
}

void Rpc::conclude(absl::Status status) {
  const std::lock_guard lock(mutex_);
  end_with(held_.ok() ? std::move(status) : held_);
}

void Rpc::end_with(absl::Status status) {
  conclusion_ = std::move(status);
  send_next();
}

void Rpc::send_next() {
  if (sending_ || (outbox_.empty() && !conclusion_)) return;
  sending_ = true;
  bytes_being_written_ = outbox_.empty() ? 0 : outbox_.front().Length();
  set_alarm(runtime_.config().timeouts.for_transfer(bytes_being_written_));
  if (outbox_.empty()) {
    stream_.Finish(to_grpc(*conclusion_, call_->id()), then(&Rpc::on_finished));
  } else {
    stream_.Write(outbox_.front(), then(&Rpc::on_written));
  }
}

void Rpc::on_written(bool ok) {
  alarm_.reset();
  outbox_.pop_front();
  call_->release_output(bytes_being_written_);
  if (!ok) call_->cancel();
  sending_ = false;
  send_next();
}

void Rpc::on_finished(bool ok) {
  alarm_.reset();
  call_->finish(ok || !conclusion_->ok() ? *conclusion_ : client_gone());
}

void Rpc::on_done(bool) {
  // If it ends before it has started here, reading will fail.
  if (call_ && context_.IsCancelled()) call_->cancel();
}

void Rpc::on_alarm(bool rang) {
  if (!rang) return;
  stalled_ = true;
  context_.TryCancel();
}

}  // namespace forebeat::service
