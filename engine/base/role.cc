#include "engine/base/role.h"

#include "engine/base/text.h"

namespace forebeat {

Role parse_role(std::string_view text) {
  for (const Role role : {Role::kStopped, Role::kStarted, Role::kUnpromoted, Role::kPromoted}) {
    if (equals_ignoring_case(text, role_name(role))) return role;
  }
  if (equals_ignoring_case(text, "Master")) return Role::kPromoted;
  if (equals_ignoring_case(text, "Slave")) return Role::kUnpromoted;
  return Role::kUnknown;
}

std::string_view role_name(Role role) {
  switch (role) {
    case Role::kStopped:
      return "Stopped";
    case Role::kStarted:
      return "Started";
    case Role::kUnpromoted:
      return "Unpromoted";
    case Role::kPromoted:
      return "Promoted";
    case Role::kUnknown:
      break;
  }
  return "Unknown";
}

}  // namespace forebeat
