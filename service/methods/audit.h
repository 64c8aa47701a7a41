#pragma once

#include "api/audit.pb.h"
#include "service/frame/method.h"

namespace forebeat::service {

void handle_audit(const CallContext& context, const v1::AuditRequest& request,
                  const Emit<v1::AuditResponse>& emit);

}  // namespace forebeat::service
