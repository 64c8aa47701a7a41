#pragma once

#include "api/check.pb.h"
#include "service/frame/method.h"

namespace forebeat::service {

void handle_check(const CallContext& context, const v1::CheckRequest& request,
                  const Emit<v1::CheckResponse>& emit);

}  // namespace forebeat::service
