#pragma once

// Reads the settings that are more than a number. An error does not name its flag.

#include <optional>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "service/runtime/config.h"

namespace forebeat::service {

// HOST:PORT, [IPV6]:PORT, :PORT for every interface, or "off".
absl::StatusOr<std::optional<Endpoint>> parse_endpoint(std::string_view text);

// As a browser would send it: in lower case, without a final slash or a default port.
absl::StatusOr<std::string> parse_origin(std::string_view text);

// A name or an address, in lower case and without brackets.
absl::StatusOr<std::string> parse_host(std::string_view text);

absl::StatusOr<std::string> read_file(const std::string& path);

// Whether OpenSSL can use the certificates, and the key belongs to them.
absl::Status check_tls(const TlsConfig& tls);

}  // namespace forebeat::service
