#pragma once

#include "absl/status/status.h"
#include "service/http/exchange.h"
#include "service/runtime/config.h"

namespace forebeat::service {

// A server on loopback without authentication trusts whoever can reach it, and a browser on this
// machine lets any web page do so: by posting a form, or by having its own name resolve to
// 127.0.0.1. Such a server therefore refuses a foreign Origin or Host. Any other refuses nothing.
absl::Status check_same_site(const HttpRequest& request, const ServerConfig& config);

}  // namespace forebeat::service
