#pragma once

// The bytes of a response, as Beast writes them.

#include <string>
#include <string_view>

#include "service/http/exchange.h"

namespace forebeat::service {

// What every head starts with.
inline constexpr std::string_view kStartOfHead = "HTTP/1.1 ";

// The status line and the headers, with a Date and the blank line.
std::string head_bytes(int code, const HttpHeaders& headers);

// An empty `data` makes the last chunk.
std::string chunk_bytes(std::string_view data);

}  // namespace forebeat::service
