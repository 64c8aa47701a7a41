#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <span>
#include <string_view>

#include "clients/cli/command.h"
#include "clients/cli/remote.h"
#include "service/frame/method.h"

namespace forebeat::cli {

// --server and its companions.
std::span<const Flag> connection_flags();

// Whatever answers: the core in this process, or a server. Flags that make no sense throw a
// Refusal.
class Connection {
 public:
  explicit Connection(const Invocation& invocation);

  // Whether $FOREBEAT_SERVER names a server.
  static bool is_set_in_environment();

  // Passes on each message of the response. Only the core in this process reports to `observer`.
  absl::Status call(std::string_view method, const service::Message& request,
                    const service::Emit<service::Message>& emit,
                    service::Observer* observer = nullptr) const;

  // The whole response. `watch` sees each message first, and may trim it. Throws a CallFailure.
  template <typename Response>
  Response ask(std::string_view method, const service::Message& request,
               const std::function<void(Response&)>& watch = {},
               service::Observer* observer = nullptr) const;

 private:
  std::optional<Server> server_;
  std::optional<std::chrono::seconds> timeout_;
};

// A failed call. Unlike a Refusal it can carry any status.
struct CallFailure {
  absl::Status status;
};

template <typename Response>
Response Connection::ask(std::string_view method, const service::Message& request,
                         const std::function<void(Response&)>& watch,
                         service::Observer* observer) const {
  Response whole;
  const service::Emit<service::Message> gather = [&](service::Message& message) {
    auto& part = static_cast<Response&>(message);
    if (watch) watch(part);
    whole.MergeFrom(part);
  };
  absl::Status status = call(method, request, gather, observer);
  if (!status.ok()) throw CallFailure{std::move(status)};
  return whole;
}

}  // namespace forebeat::cli
