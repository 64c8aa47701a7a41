#pragma once

#include <chrono>
#include <cstddef>
#include <string>
#include <string_view>

namespace forebeat::service {

// All that the log and the metrics learn of a request. Nothing in it comes from the request's body
// or its query, which may hold passwords.
struct RequestRecord {
  std::string id;
  std::string_view transport;  // "http" or "grpc".
  std::string_view route;      // A method's name, or one of a few fixed words.
  std::string peer;
  std::string status;  // The name of a gRPC status.
  std::string code;    // The error's stable code, if it failed.
  std::chrono::nanoseconds duration{0};
  std::size_t input_bytes = 0;
  std::size_t output_bytes = 0;
};

}  // namespace forebeat::service
