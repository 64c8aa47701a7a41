#include "service/runtime/tokens.h"

#include <fmt/core.h>
#include <openssl/crypto.h>
#include <openssl/sha.h>

#include <algorithm>

#include "engine/base/text.h"
#include "engine/base/words.h"
#include "service/frame/errors.h"
#include "service/runtime/header_text.h"

namespace forebeat::service {

absl::StatusOr<std::vector<std::string>> parse_token_file(std::string_view contents) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (contents.starts_with(kByteOrderMark)) contents.remove_prefix(kByteOrderMark.size());

  std::vector<std::string> tokens;
  int number = 0;
  for (const std::string_view line : split_trimmed(contents, '\n')) {
    ++number;
    if (line.empty() || line.starts_with('#')) continue;
    if (!std::ranges::all_of(line, [](char c) { return c > ' ' && c <= '~'; })) {
      return absl::InvalidArgumentError(
          fmt::format("line {} is not one token of printable ASCII without spaces", number));
    }
    tokens.emplace_back(line);
  }
  if (tokens.empty()) return absl::InvalidArgumentError("it holds no token");
  return tokens;
}

Tokens::Tokens(std::span<const std::string> tokens) {
  for (const std::string& token : tokens) digests_.push_back(digest_of(token));
}

Tokens::Digest Tokens::digest_of(std::string_view token) {
  Digest digest;
  SHA256(reinterpret_cast<const unsigned char*>(token.data()), token.size(), digest.data());
  return digest;
}

absl::Status Tokens::check(std::string_view authorization) const {
  if (digests_.empty()) return absl::OkStatus();
  const auto [scheme, token] = split_once(authorization, ' ');
  if (!equals_ignoring_case(scheme, "bearer")) {
    return make_error(absl::StatusCode::kUnauthenticated, "unauthenticated",
                      "this server needs a token: send 'Authorization: Bearer TOKEN'");
  }
  const Digest offered = digest_of(trim_blanks(token.value_or("")));
  const bool known = std::ranges::any_of(digests_, [&](const Digest& digest) {
    return CRYPTO_memcmp(digest.data(), offered.data(), digest.size()) == 0;
  });
  if (known) return absl::OkStatus();
  return make_error(absl::StatusCode::kUnauthenticated, "unauthenticated",
                    "this server does not accept that token");
}

}  // namespace forebeat::service
