#pragma once

// Calls a method on behalf of an HTTP request.

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "service/frame/method.h"
#include "service/http/exchange.h"
#include "service/runtime/runtime.h"

namespace forebeat::service {

// As in "application/xml".
std::string_view media_type(v1::Format format);

// Decodes the request, and encodes the method's answer or its error.
class ApiCall : public Exchange {
 public:
  // Where the answer goes. Neither may wait for the client.
  struct Outlet {
    // Takes each of the JSON Lines, if that is the format, as soon as it is ready.
    std::function<void(std::string)> line;
    // Is called once, at the end. The body follows any lines that were sent.
    std::function<void(HttpResponse)> response;
  };

  // `call` must outlive it.
  ApiCall(const Method& method, Call& call, HttpRequest request, Outlet outlet);

  void decode(Message& request) override;
  void emit(Message& message) override;
  void conclude(absl::Status status) override;

 private:
  void add_diagnostic_headers(const Message& message);

  const Method& method_;
  Call& call_;
  HttpRequest request_;
  const Outlet outlet_;
  v1::Format format_ = v1::FORMAT_JSON;
  std::unique_ptr<Message> merged_;
  HttpResponse response_;
  std::size_t header_bytes_ = 0;
  absl::Status held_;  // Whether the answer is within its limit so far.
};

}  // namespace forebeat::service
