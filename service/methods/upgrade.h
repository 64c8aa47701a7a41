#pragma once

#include "api/diff.pb.h"
#include "engine/cib/reader.h"
#include "engine/world/situation.h"
#include "service/frame/context.h"

namespace forebeat::service {

// Answers a Diff that has `upgrade_to`. `start` is `cib` after the request's scenario.
void describe_upgrade(const CallContext& context, const v1::DiffRequest& request, const Cib& cib,
                      const world::Situation& start, v1::DiffResponse& response);

}  // namespace forebeat::service
