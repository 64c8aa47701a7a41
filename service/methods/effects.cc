#include "service/methods/effects.h"

#include <vector>

#include "service/methods/convert.h"

namespace forebeat::service {
namespace {

v1::EffectKind to_proto(analysis::Effect::Kind value) {
  switch (value) {
    case analysis::Effect::Kind::kUntouched:
      return v1::EFFECT_KIND_UNTOUCHED;
    case analysis::Effect::Kind::kReloaded:
      return v1::EFFECT_KIND_RELOADED;
    case analysis::Effect::Kind::kStarted:
      return v1::EFFECT_KIND_STARTED;
    case analysis::Effect::Kind::kDegraded:
      return v1::EFFECT_KIND_DEGRADED;
    case analysis::Effect::Kind::kRestarted:
      return v1::EFFECT_KIND_RESTARTED;
    case analysis::Effect::Kind::kMoved:
      return v1::EFFECT_KIND_MOVED;
    case analysis::Effect::Kind::kPromoted:
      return v1::EFFECT_KIND_PROMOTED;
    case analysis::Effect::Kind::kDemoted:
      return v1::EFFECT_KIND_DEMOTED;
    case analysis::Effect::Kind::kStopped:
      return v1::EFFECT_KIND_STOPPED;
    case analysis::Effect::Kind::kBlocked:
      return v1::EFFECT_KIND_BLOCKED;
  }
  return v1::EFFECT_KIND_UNSPECIFIED;
}

v1::NodeChangeKind to_proto(analysis::NodeChange::Kind value) {
  switch (value) {
    case analysis::NodeChange::Kind::kArrives:
      return v1::NODE_CHANGE_KIND_ARRIVES;
    case analysis::NodeChange::Kind::kLeaves:
      return v1::NODE_CHANGE_KIND_LEAVES;
    case analysis::NodeChange::Kind::kStarts:
      return v1::NODE_CHANGE_KIND_STARTS;
    case analysis::NodeChange::Kind::kStops:
      return v1::NODE_CHANGE_KIND_STOPS;
    case analysis::NodeChange::Kind::kPromoted:
      return v1::NODE_CHANGE_KIND_PROMOTED;
    case analysis::NodeChange::Kind::kDemoted:
      return v1::NODE_CHANGE_KIND_DEMOTED;
    case analysis::NodeChange::Kind::kRestarts:
      return v1::NODE_CHANGE_KIND_RESTARTS;
    case analysis::NodeChange::Kind::kReloads:
      return v1::NODE_CHANGE_KIND_RELOADS;
    case analysis::NodeChange::Kind::kBlocked:
      return v1::NODE_CHANGE_KIND_BLOCKED;
  }
  return v1::NODE_CHANGE_KIND_UNSPECIFIED;
}

void add_instances(const std::vector<analysis::Instance>& instances,
                   google::protobuf::RepeatedPtrField<v1::Instance>& out) {
  for (const analysis::Instance& instance : instances) {
    v1::Instance& added = *out.Add();
    added.set_node(instance.node);
    added.set_role(service::to_proto(instance.role));
    added.set_host(instance.host);
    added.set_failed(!instance.working);
    added.set_place(instance.place());
    added.set_id(instance.id);
  }
}

}  // namespace

void to_proto(const analysis::Effect& effect, v1::Effect& out) {
  out.set_resource(effect.resource);
  out.set_parent(effect.parent);
  out.set_kind(to_proto(effect.kind));
  add_instances(effect.before, *out.mutable_before());
  add_instances(effect.after, *out.mutable_after());
  out.set_description(analysis::describe(effect));
  out.set_interrupted(effect.interrupted());
  out.set_lost(effect.lost);
  out.set_lost_promoted(effect.lost_promoted);
  out.set_rests_on_promotion_scores(effect.rests_on_promotion_scores);
  out.set_fence_device(effect.fence_device);
  for (const analysis::NodeChange& change : analysis::changes_by_node(effect)) {
    v1::NodeChange& added = *out.add_node_changes();
    added.set_place(change.place);
    added.set_kind(to_proto(change.kind));
    added.set_other_place(change.other_place);
  }
}

}  // namespace forebeat::service
