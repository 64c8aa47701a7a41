#pragma once

// Calls a forebeatd over gRPC.

#include <chrono>
#include <cstdint>
#include <memory>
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

// Call it once, before any of the following.
void prepare_calls();

// Tries the server's addresses in a random order, which spreads the calls of many processes. It
// goes on to the next, and in the end round again, only if a server is unavailable before any of
// its response has been passed on.
absl::Status call_server(const Server& server, const service::Method& method,
                         const service::Message& request,
                         const service::Emit<service::Message>& emit,
                         std::chrono::system_clock::time_point deadline);

// The same for a caller that can wait for the whole response, so that a server which dies on the
// way is passed over too. It begins with the address at place `first`.
using Messages = std::vector<std::unique_ptr<service::Message>>;
absl::StatusOr<Messages> gather_from_server(const Server& server, const service::Method& method,
                                            const service::Message& request, std::size_t first,
                                            std::chrono::system_clock::time_point deadline);

}  // namespace forebeat::cli
