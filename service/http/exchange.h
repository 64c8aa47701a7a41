#pragma once

// An HTTP request and its response, as plain values.

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"

namespace forebeat::service {

inline constexpr std::string_view kJsonType = "application/json";
inline constexpr std::string_view kTextType = "text/plain; charset=utf-8";

struct HttpRequest {
  std::string verb;
  std::string host;  // With its port, if it has one. HTTP/1.0 may send none.
  std::string path;
  std::string query;  // Without the '?', and still percent-encoded.

  // The headers that matter. An absent one is empty.
  std::string accept;
  std::string authorization;
  std::string content_encoding;
  std::string content_type;
  std::string if_none_match;
  std::string origin;
  std::string request_id;

  std::string body;
};

using HttpHeaders = std::vector<std::pair<std::string_view, std::string>>;

struct HttpResponse {
  int code = 200;
  std::string_view content_type;
  std::string body;
  HttpHeaders headers;
  absl::Status status;  // For the log.
};

// The code, headers and JSON body that tell of a failed status.
HttpResponse error_response(const absl::Status& status, std::string_view request_id);

}  // namespace forebeat::service
