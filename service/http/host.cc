#include "service/http/host.h"

#include <re2/re2.h>

#include "engine/base/text.h"

namespace forebeat::service {

// Boost.URL 1.81 refuses a name that starts like an address, such as 192.0.2.1.example.com.
std::optional<std::string> host_of(std::string_view authority) {
  static const RE2 kAuthority(R"((?:([-\w.~%!$&'()*+,;=]*)|\[([\w:.%]+)\])(?::\d*)?)");
  std::string name;
  std::string ipv6;
  if (!RE2::FullMatch({authority.data(), authority.size()}, kAuthority, &name, &ipv6))
    return std::nullopt;
  return lower_case(name + ipv6);
}

}  // namespace forebeat::service
