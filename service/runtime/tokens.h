#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"

namespace forebeat::service {

// Reads a file of one token a line, with blank lines and # comments. Errors name the line alone.
absl::StatusOr<std::vector<std::string>> parse_token_file(std::string_view contents);

// The bearer tokens that the server accepts. With none, it accepts every request.
class Tokens {
 public:
  explicit Tokens(std::span<const std::string> tokens);

  // `authorization` is the value of that header, or empty.
  absl::Status check(std::string_view authorization) const;

 private:
  // Digests all have one length, so comparing them takes the same time whatever was sent.
  using Digest = std::array<unsigned char, 32>;
  static Digest digest_of(std::string_view token);

  std::vector<Digest> digests_;
};

}  // namespace forebeat::service
