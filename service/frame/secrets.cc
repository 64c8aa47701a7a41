#include "service/frame/secrets.h"

#include <algorithm>
#include <array>
#include <string>

#include "engine/base/text.h"

namespace forebeat::service {

bool is_secret_name(std::string_view name) {
  // Masking too much costs a request with reveal_secrets; masking too little costs a password.
  static constexpr auto kParts = std::to_array<std::string_view>(
      {"pass", "pwd", "secret", "token", "credential", "community", "key"});
  const std::string lower = lower_case(name);
  // Pacemaker's own values, such as CRM_meta_notify_key_type, are never secret.
  if (lower.starts_with("crm_meta_notify_")) return false;
  return std::ranges::any_of(
      kParts, [&](std::string_view part) { return lower.find(part) != std::string::npos; });
}

bool is_secret(std::string_view name, std::string_view value) {
  if (is_secret_name(name)) return true;
  const std::size_t scheme_end = value.find("://");
  if (scheme_end != std::string_view::npos && value.find(':', scheme_end + 1) < value.rfind('@') &&
      value.find('@') != std::string_view::npos) {
    return true;
  }
  const bool has_options =
      value.find('=') != std::string_view::npos || value.find("--") != std::string_view::npos;
  return has_options && is_secret_name(value);
}

}  // namespace forebeat::service
