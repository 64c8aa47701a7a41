#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "absl/status/status.h"
#include "service/frame/method.h"
#include "service/runtime/lane.h"

namespace forebeat::service {

// A front end's side of a call. Workers use it one at a time, in this order.
class Exchange {
 public:
  virtual ~Exchange() = default;
  // Throws a Refusal if what has arrived is no such request.
  virtual void decode(Message& request) = 0;
  // For each message of the answer. It must not wait for the client.
  virtual void emit(Message& response) = 0;
  virtual void conclude(absl::Status status) = 0;
};

// Answers one call on a lane. The client sees nothing of a trial that had to give way.
class Job {
 public:
  Job(const Method& method, std::shared_ptr<Exchange> exchange)
      : method_(method), exchange_(std::move(exchange)) {}

  // As a Lane::Job.
  bool run(CallContext context, const Lane::MustGiveWay& must_give_way);

 private:
  // Nothing if it gave way.
  std::optional<absl::Status> run_trial(CallContext context,
                                        const Lane::MustGiveWay& must_give_way);

  const Method& method_;
  const std::shared_ptr<Exchange> exchange_;
  std::unique_ptr<Message> request_;
};

}  // namespace forebeat::service
