#include "clients/cli/connection.h"

#include <cstdlib>
#include <thread>

#include "clients/cli/console.h"
#include "engine/base/refusal.h"
#include "engine/base/words.h"
#include "service/frame/errors.h"
#include "service/heap/heap.h"
#include "service/methods/methods.h"
#include "service/runtime/tokens.h"

namespace forebeat::cli {
namespace {

constexpr std::chrono::seconds kRemoteTimeout = std::chrono::minutes(10);

std::string variable(const char* name) {
  const char* const value = std::getenv(name);
  return value != nullptr ? value : "";
}

std::string token_of(const Invocation& invocation) {
  const bool in_file = invocation.has("token-file");
  const std::string text =
      in_file ? read_input(invocation.value("token-file")) : variable("FOREBEAT_TOKEN");
  if (text.empty()) return "";
  const auto tokens = service::parse_token_file(text);
  if (tokens.ok()) return tokens->front();
  refuse_usage(concat(
      {in_file ? "--token-file: " : "FOREBEAT_TOKEN: ", std::string(tokens.status().message())}));
}

std::optional<Tls> tls_of(const Invocation& invocation) {
  if (invocation.has("tls-cert") != invocation.has("tls-key")) {
    refuse_usage("--tls-cert and --tls-key go together");
  }
  const auto contents = [&](std::string_view flag) {
    return invocation.has(flag) ? read_input(invocation.value(flag)) : "";
  };
  if (!invocation.has("tls") && !invocation.has("tls-ca") && !invocation.has("tls-cert")) {
    return std::nullopt;
  }
  return Tls{contents("tls-ca"), contents("tls-cert"), contents("tls-key")};
}

absl::Status call_here(const service::Method& method, const service::Message& request,
                       const service::Emit<service::Message>& emit,
                       std::optional<std::chrono::seconds> timeout, service::Observer* observer) {
  service::prefer_huge_pages();
  service::CallContext context{.wall_clock = service::read_wall_clock(),
                               .threads = service::usable_cores(),
                               .observer = observer};
  if (timeout) {
    context.limits.work.interrupted = [deadline = std::chrono::steady_clock::now() + *timeout] {
      const bool late = std::chrono::steady_clock::now() > deadline;
      return late ? std::optional(Refusal::Kind::kDeadline) : std::nullopt;
    };
  }
  // The main thread's stack is whatever `ulimit -s` allows.
  service::reserve_thread_stacks();
  absl::Status status;
  std::thread([&] { status = method.call(context, request, emit); }).join();
  return status;
}

}  // namespace

std::span<const Flag> connection_flags() {
  static const std::vector<Flag> kFlags = {
      {"server", "HOST:PORT", "Ask this forebeatd over gRPC, or one of a list"},
      {"tls", "", "Use TLS, trusting the system's authorities"},
      {"tls-ca", "FILE", "Use TLS, trusting this PEM authority"},
      {"tls-cert", "FILE", "Use TLS with this client certificate"},
      {"tls-key", "FILE", "The private key of the client certificate"},
      {"token-file", "FILE", "Send the first bearer token in this file"},
      {"timeout", "DURATION", "Give up after this long; with a server the default is 10min"},
  };
  return kFlags;
}

bool Connection::is_set_in_environment() { return !variable("FOREBEAT_SERVER").empty(); }

Connection::Connection(const Invocation& invocation) {
  if (invocation.has("timeout")) {
    timeout_ = std::chrono::seconds(parse_duration_text(invocation.value("timeout")).value_or(0));
    if (timeout_->count() <= 0) refuse_usage("--timeout takes a duration, such as 30s or 5min");
  }
  const std::string server =
      invocation.has("server") ? invocation.value("server") : variable("FOREBEAT_SERVER");
  if (server.empty()) {
    for (const std::string_view flag : {"tls", "tls-ca", "tls-cert", "tls-key", "token-file"}) {
      if (invocation.has(flag)) refuse_usage(concat({"--", flag, " needs --server"}));
    }
    return;
  }
  server_ = Server{parse_endpoints(server), tls_of(invocation), token_of(invocation)};
}

absl::Status Connection::call(std::string_view method, const service::Message& request,
                              const service::Emit<service::Message>& emit,
                              service::Observer* observer) const {
  const service::Method& called = *service::find_method(method);
  // Messages arrive on the core's threads, which no exception may cross.
  absl::Status received;
  const service::Emit<service::Message> receive = [&](service::Message& response) {
    if (!received.ok()) return;
    received = service::guarded([&] { emit(response); });
  };
  const absl::Status status =
      server_ ? call_server(*server_, called, request, receive, timeout_.value_or(kRemoteTimeout))
              : call_here(called, request, receive, timeout_, observer);
  return status.ok() ? received : status;
}

}  // namespace forebeat::cli
