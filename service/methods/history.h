#pragma once

#include "api/history.pb.h"
#include "service/frame/method.h"

namespace forebeat::service {

void handle_history(const CallContext& context, const v1::HistoryRequest& request,
                    const Emit<v1::HistoryResponse>& emit);

}  // namespace forebeat::service
