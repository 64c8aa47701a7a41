#pragma once

// Calls a forebeatd over gRPC.

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "clients/cli/addresses.h"
#include "service/frame/method.h"

namespace forebeat::cli {

// All in PEM.
struct Tls {
  std::string authority;  // Empty for the system's.
  std::string certificate;
  std::string key;
};

enum class Encryption : std::uint8_t { kBeyondLoopback, kAlways, kNever };

struct Server {
  bool uses_tls(const Address& address) const {
    return encryption == Encryption::kBeyondLoopback ? !address.is_loopback
                                                     : encryption == Encryption::kAlways;
  }

  std::vector<HostPort> endpoints;
  Encryption encryption = Encryption::kBeyondLoopback;
  Tls tls;
  std::string token;
};

// Tries the server's addresses in a random order, which spreads the calls of many processes. It
// goes on to the next, and in the end round again, only if a server is unavailable before any of
// its response has been passed on.
absl::Status call_server(const Server& server, const service::Method& method,
                         const service::Message& request,
                         const service::Emit<service::Message>& emit, std::chrono::seconds timeout);

}  // namespace forebeat::cli
