#include "service/runtime/job.h"

#include <utility>
#include <vector>

#include "service/frame/errors.h"

namespace forebeat::service {

bool Job::run(CallContext context, const Lane::MustGiveWay& must_give_way) {
  std::optional<absl::Status> status = absl::OkStatus();
  if (request_ == nullptr) {
    request_ = method_.new_request();
    status = guarded([&] { exchange_->decode(*request_); });
  }
  if (status->ok() && must_give_way) {
    status = run_trial(std::move(context), must_give_way);
  } else if (status->ok()) {
    status =
        method_.call(context, *request_, [&](Message& response) { exchange_->emit(response); });
  }
  if (status) exchange_->conclude(*status);
  return status.has_value();
}

std::optional<absl::Status> Job::run_trial(CallContext context,
                                           const Lane::MustGiveWay& must_give_way) {
  bool gave_way = false;
  context.threads = 1;
  context.limits.work.interrupted = [&, interrupted = context.limits.work.interrupted] {
    gave_way = gave_way || must_give_way();
    return gave_way ? Refusal::Kind::kCancelled : interrupted();
  };
  std::vector<std::unique_ptr<Message>> held;
  const absl::Status status = method_.call(context, *request_, [&](Message& response) {
    held.emplace_back(method_.new_response())->CopyFrom(response);
  });
  if (gave_way) return std::nullopt;
  const absl::Status sent = guarded([&] {
    for (const std::unique_ptr<Message>& response : held) exchange_->emit(*response);
  });
  return status.ok() ? sent : status;
}

}  // namespace forebeat::service
