#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>

#include "service/http/embedded.h"
#include "service/http/exchange.h"
#include "service/runtime/runtime.h"

namespace forebeat::service {

// Decides what a request is for, and answers those that need no worker. Thread-safe.
class Routes {
 public:
  struct Route {
    std::string_view label;          // For the log and the metrics.
    const Method* method = nullptr;  // Null unless the request calls one.
  };

  Routes(Runtime& runtime, std::span<const EmbeddedFile> dashboard);

  // Whether the request may be answered at all.
  absl::Status admit(const HttpRequest& request) const;

  Route find(const HttpRequest& request) const;

  // For a request that calls no method.
  HttpResponse answer(const HttpRequest& request, std::string_view request_id) const;

  // The headers of every response.
  HttpHeaders common_headers(std::string_view origin) const;

 private:
  struct Page {
    std::string_view content_type;
    std::string_view body;
    std::string etag;
  };

  void add_page(std::string path, std::string_view name, std::string_view body);
  HttpResponse get(const HttpRequest& request) const;
  absl::Status not_found(std::string_view path) const;

  Runtime& runtime_;
  const std::string openapi_;
  std::map<std::string, const Method*, std::less<>> methods_;
  std::map<std::string, Page, std::less<>> pages_;
};

}  // namespace forebeat::service
