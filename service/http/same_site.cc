#include "service/http/same_site.h"

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/text.h"
#include "service/frame/errors.h"
#include "service/frame/loopback.h"
#include "service/http/host.h"

namespace forebeat::service {
namespace {

bool is_listed(const std::vector<std::string>& list, std::string_view item) {
  return std::ranges::find(list, item) != list.end();
}

bool is_own_host(const HttpRequest& request, const ServerConfig& config) {
  const std::string host = host_of(request.host).value_or("");
  return request.host.empty() || host == "localhost" || host.ends_with(".localhost") ||
         is_loopback_ip(host) || is_listed(config.allowed_hosts, host);
}

bool is_own_origin(const HttpRequest& request, const ServerConfig& config) {
  if (request.origin.empty() || is_listed(config.allowed_origins, request.origin)) return true;
  const std::size_t slashes = request.origin.find("//");
  if (slashes == std::string::npos) return false;
  const std::string_view authority = std::string_view(request.origin).substr(slashes + 2);
  // A proxy may replace the Host, but leaves its own name in the Origin.
  return equals_ignoring_case(authority, request.host) ||
         is_listed(config.allowed_hosts, host_of(authority).value_or(""));
}

}  // namespace

absl::Status check_same_site(const HttpRequest& request, const ServerConfig& config) {
  if (!config.http->is_loopback || config.authenticates()) return absl::OkStatus();
  if (!is_own_host(request, config)) {
    return make_error(
        absl::StatusCode::kPermissionDenied, "foreign-host",
        "this server answers only as localhost; behind a proxy, start it with --allow-host NAME");
  }
  if (is_own_origin(request, config)) return absl::OkStatus();
  return make_error(absl::StatusCode::kPermissionDenied, "foreign-origin",
                    "this server answers only its own pages; start it with --allow-origin ORIGIN, "
                    "or behind a proxy with --allow-host NAME");
}

}  // namespace forebeat::service
