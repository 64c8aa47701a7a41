#include "engine/model/recovery.h"

namespace forebeat {

void note_restart(Resource& resource, const StateCause& cause) {
  if (!resource.restart_cause) resource.restart_cause = cause;
}

void mark_failed(Resource& resource, const StateCause& cause) {
  note_restart(resource, cause);
  resource.failed = true;
}

void mark_for_recovery(Resource& resource, const StateCause& cause) {
  mark_failed(resource, cause);
  resource.stop_if_failed = true;
}

void unmanage(Resource& resource, const StateCause& cause) {
  if (resource.managed) resource.block_cause = cause;
  resource.managed = false;
}

void block(Resource& resource, const StateCause& cause) {
  unmanage(resource, cause);
  resource.blocked = true;
}

void note_loss(Node& node, const StateCause& cause) {
  if (!node.cause) node.cause = cause;
}

}  // namespace forebeat
