#include "service/http/same_site.h"

#include <algorithm>
#include <boost/url/authority_view.hpp>
#include <string>
#include <string_view>

#include "engine/base/text.h"
#include "service/frame/errors.h"
#include "service/frame/loopback.h"

namespace forebeat::service {
namespace {

// Without its port and brackets. Empty if it is malformed.
std::string host_of(std::string_view authority) {
  const auto parsed = boost::urls::parse_authority(authority);
  return parsed ? lower_case(parsed->host_address()) : "";
}

bool is_listed(const std::vector<std::string>& list, std::string_view item) {
  return std::ranges::find(list, item) != list.end();
}

bool is_own_host(const HttpRequest& request, const ServerConfig& config) {
  const std::string host = host_of(request.host);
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
         is_listed(config.allowed_hosts, host_of(authority));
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
