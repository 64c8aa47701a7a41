#pragma once

#include "api/sweep.pb.h"
#include "service/frame/method.h"

namespace forebeat::service {

void handle_sweep(const CallContext& context, const v1::SweepRequest& request,
                  const Emit<v1::SweepResponse>& emit);

}  // namespace forebeat::service
