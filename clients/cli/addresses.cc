#include "clients/cli/addresses.h"

#include <fmt/core.h>
#include <netdb.h>

#include <algorithm>
#include <array>
#include <memory>

#include "clients/cli/command.h"
#include "engine/base/text.h"
#include "engine/base/words.h"
#include "service/frame/errors.h"
#include "service/frame/loopback.h"

namespace forebeat::cli {
namespace {

std::string joined(std::string_view host, std::string_view port) {
  const bool is_ipv6 = host.find(':') != std::string_view::npos;
  return is_ipv6 ? fmt::format("[{}]:{}", host, port) : fmt::format("{}:{}", host, port);
}

HostPort parse_endpoint(std::string_view text) {
  const std::size_t colon = std::min(text.rfind(':'), text.size());
  std::string_view host = text.substr(0, colon);
  const std::string_view port = text.substr(std::min(colon + 1, text.size()));
  const bool bracketed = host.starts_with('[') && host.ends_with(']');
  if (bracketed) host = host.substr(1, host.size() - 2);
  const std::int64_t number =
      std::ranges::all_of(port, is_digit) ? parse_integer(port).value_or(0) : 0;
  if (host.empty() || host.find_first_of(bracketed ? "/" : ":/") != std::string_view::npos ||
      number < 1 || number > 65535) {
    refuse_usage(
        fmt::format("the server must be HOST:PORT, as in localhost:50051, not '{}'", text));
  }
  return {std::string(host), std::string(port)};
}

// Returns getaddrinfo's error code.
int add_addresses(const HostPort& endpoint, std::vector<Address>& addresses) {
  const addrinfo hints{.ai_flags = AI_NUMERICSERV, .ai_socktype = SOCK_STREAM};
  addrinfo* found = nullptr;
  const int error = getaddrinfo(endpoint.host.c_str(), endpoint.port.c_str(), &hints, &found);
  const std::unique_ptr<addrinfo, void (*)(addrinfo*)> owner(found, freeaddrinfo);
  for (const addrinfo* each = found; each != nullptr; each = each->ai_next) {
    std::array<char, NI_MAXHOST> host{};
    if (getnameinfo(each->ai_addr, each->ai_addrlen, host.data(), host.size(), nullptr, 0,
                    NI_NUMERICHOST) == 0) {
      addresses.push_back(
          {(each->ai_family == AF_INET6 ? "ipv6:" : "ipv4:") + joined(host.data(), endpoint.port),
           joined(endpoint.host, endpoint.port), service::is_loopback_ip(host.data())});
    }
  }
  return error;
}

}  // namespace

std::vector<HostPort> parse_endpoints(std::string_view text) {
  std::vector<HostPort> endpoints;
  for (const std::string_view each : split_text(text, ", "))
    endpoints.push_back(parse_endpoint(each));
  if (endpoints.empty()) endpoints.push_back(parse_endpoint(text));
  return endpoints;
}

absl::StatusOr<std::vector<Address>> resolve(std::span<const HostPort> endpoints) {
  std::vector<Address> addresses;
  int error = 0;
  for (const HostPort& endpoint : endpoints) error = add_addresses(endpoint, addresses);
  if (!addresses.empty()) return addresses;
  return service::make_error(
      error == EAI_AGAIN ? absl::StatusCode::kUnavailable : absl::StatusCode::kNotFound,
      "unknown-host",
      fmt::format("cannot resolve {}: {}", endpoints.back().host, gai_strerror(error)));
}

}  // namespace forebeat::cli
