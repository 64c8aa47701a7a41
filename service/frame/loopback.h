#pragma once

#include <string>

namespace forebeat::service {

// Whether the text is a numeric address, without brackets, that never leaves this machine.
bool is_loopback_ip(const std::string& ip);

}  // namespace forebeat::service
