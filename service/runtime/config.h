#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "service/frame/context.h"

namespace forebeat::service {

// Where to listen.
struct Endpoint {
  std::string ip;  // Numeric, without brackets.
  std::uint16_t port = 0;
  bool is_loopback = true;

  // As in "127.0.0.1:8080" or "[::1]:8080".
  std::string text() const {
    const bool is_v6 = ip.find(':') != std::string::npos;
    return (is_v6 ? "[" + ip + "]" : ip) + ":" + std::to_string(port);
  }
};

// The contents of PEM files.
struct TlsConfig {
  std::string certificate_chain;
  std::string private_key;
  std::string client_ca;  // If not empty, every client must show a certificate that it signed.
};

// How much work the server takes on.
struct Capacity {
  unsigned workers = 2;        // For methods that answer in one message.
  unsigned batch_workers = 2;  // For methods that stream. These run at a lower priority.
  unsigned batch_threads = 1;  // What one such request may keep busy.
  std::size_t queue = 256;     // Requests that may wait for each kind of worker.
  // Requests and responses in memory, from their first byte to their last.
  std::size_t buffer_bytes = std::size_t{1} << 30;
  std::size_t connections = 4096;  // HTTP only.
  unsigned io_threads = 1;         // For each transport.
};

struct Timeouts {
  // How long a client may take over so many bytes.
  std::chrono::milliseconds for_transfer(std::size_t bytes) const {
    constexpr std::size_t kSlowestBytesPerMillisecond = 32;
    return io + std::chrono::milliseconds(bytes / kSlowestBytesPerMillisecond);
  }

  std::chrono::milliseconds request = std::chrono::seconds(120);
  std::chrono::milliseconds batch_request = std::chrono::minutes(30);
  std::chrono::milliseconds io = std::chrono::seconds(30);
  std::chrono::milliseconds idle = std::chrono::seconds(120);
  std::chrono::milliseconds drain_delay{0};
};

struct ServerConfig {
  bool authenticates() const { return !tokens.empty() || (tls && !tls->client_ca.empty()); }

  std::optional<Endpoint> http;
  std::optional<Endpoint> grpc;
  std::optional<TlsConfig> tls;
  std::vector<std::string> tokens;  // If not empty, every method needs one of them.
  std::vector<std::string> allowed_origins;
  std::vector<std::string> allowed_hosts;  // In lower case, without a port.
  RequestLimits limits;
  Capacity capacity;
  Timeouts timeouts;
  std::string log_level = "info";
};

}  // namespace forebeat::service
