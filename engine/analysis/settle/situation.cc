#include "engine/analysis/settle/situation.h"

#include "engine/analysis/settle/passwords.h"

namespace forebeat {

Run load_run(const Situation& situation) {
  return or_refuse(Run::load(situation.cib, situation.environment));
}

void refresh_status(Situation& situation) {
  Run run = load_run(situation);
  situation.status = std::make_shared<const ClusterStatus>(or_refuse(run.status()));
  reconcile_passwords(run.cluster(), situation);
}

void throw_refusal(const absl::Status& status) {
  Refusal::Kind kind = Refusal::Kind::kInvalidInput;
  if (absl::IsResourceExhausted(status)) kind = Refusal::Kind::kOverLimit;
  if (absl::IsDeadlineExceeded(status)) kind = Refusal::Kind::kDeadline;
  if (absl::IsCancelled(status)) kind = Refusal::Kind::kCancelled;
  throw Refusal(kind, diagnostic_of(status));
}

}  // namespace forebeat
