#include "clients/cli/connection.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <thread>

#include "clients/cli/console.h"
#include "clients/cli/replicas.h"
#include "engine/base/refusal.h"
#include "engine/base/values.h"
#include "engine/base/words.h"
#include "service/frame/errors.h"
#include "service/methods/methods.h"
#include "service/runtime/tokens.h"

namespace forebeat::cli {
namespace {

constexpr std::chrono::seconds kRemoteTimeout = std::chrono::minutes(10);

std::string variable(std::string_view name) {
  const char* const value = std::getenv(std::string(name).c_str());
  return value != nullptr ? value : "";
}

std::string_view variable_of(std::string_view flag) {
  return std::ranges::find(connection_flags(), flag, &Flag::name)->variable;
}

// The flag's value, or else its variable's. Empty if there is neither.
std::string setting(const Invocation& invocation, std::string_view flag) {
  return invocation.has(flag) ? invocation.value(flag) : variable(variable_of(flag));
}

bool is_on(const Invocation& invocation, std::string_view flag) {
  const std::string text = setting(invocation, flag);
  const std::optional<bool> value = text.empty() ? false : parse_boolean(text);
  if (!value) refuse_usage(fmt::format("{} must be true or false", variable_of(flag)));
  return *value;
}

std::string token_of(const Invocation& invocation) {
  const bool in_file = invocation.has("token-file");
  const std::string text =
      in_file ? read_input(invocation.value("token-file")) : variable("FOREBEAT_TOKEN");
  if (text.empty()) return "";
  const auto tokens = service::parse_token_file(text);
  if (tokens.ok()) return tokens->front();
  refuse_usage(fmt::format("{}: {}", in_file ? "--token-file" : "FOREBEAT_TOKEN",
                           std::string(tokens.status().message())));
}

Tls tls_of(const Invocation& invocation) {
  const auto contents = [&](std::string_view flag) {
    const std::string path = setting(invocation, flag);
    return path.empty() ? "" : read_input(path);
  };
  Tls tls{contents("tls-ca"), contents("tls-cert"), contents("tls-key")};
  if (tls.certificate.empty() != tls.key.empty())
    refuse_usage("--tls-cert and --tls-key go together");
  return tls;
}

// A flag beats a variable. Where variables disagree, TLS wins.
Server server_of(const Invocation& invocation, std::string_view addresses) {
  Server server{.endpoints = parse_endpoints(addresses), .token = token_of(invocation)};
  if (invocation.has("plaintext")) {
    for (const std::string_view flag : {"tls", "tls-ca", "tls-cert", "tls-key"}) {
      if (invocation.has(flag))
        refuse_usage(fmt::format("--plaintext does not go with --{}", flag));
    }
    server.encryption = Encryption::kNever;
    return server;
  }
  server.tls = tls_of(invocation);
  if (is_on(invocation, "tls") || !server.tls.authority.empty() || !server.tls.key.empty()) {
    server.encryption = Encryption::kAlways;
  } else if (is_on(invocation, "plaintext")) {
    server.encryption = Encryption::kNever;
  }
  return server;
}

absl::Status call_there(const Server& server, const service::Method& method,
                        const service::Message& request,
                        const service::Emit<service::Message>& emit, std::chrono::seconds timeout) {
  prepare_calls();
  const auto deadline = std::chrono::system_clock::now() + timeout;
  if (server.endpoints.size() > 1 && can_be_shared(request)) {
    return call_replicas(server, method, request, emit, deadline);
  }
  return call_server(server, method, request, emit, deadline);
}

absl::Status call_here(const service::Method& method, const service::Message& request,
                       const service::Emit<service::Message>& emit,
                       std::optional<std::chrono::seconds> timeout, service::Observer* observer) {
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
      {.name = "server",
       .value = "HOST:PORT",
       .help = "Ask this forebeatd, or one of a list",
       .variable = "FOREBEAT_SERVER"},
      {.name = "tls", .help = "Use TLS on loopback too", .variable = "FOREBEAT_TLS"},
      {.name = "tls-ca",
       .value = "FILE",
       .help = "Use TLS, trusting this PEM authority",
       .variable = "FOREBEAT_TLS_CA"},
      {.name = "tls-cert",
       .value = "FILE",
       .help = "Use TLS with this client certificate",
       .variable = "FOREBEAT_TLS_CERT"},
      {.name = "tls-key",
       .value = "FILE",
       .help = "Its private key",
       .variable = "FOREBEAT_TLS_KEY"},
      {.name = "plaintext",
       .help = "Send the CIB and the token unencrypted",
       .variable = "FOREBEAT_PLAINTEXT"},
      {"token-file", "FILE", "Send the first bearer token in this file, not $FOREBEAT_TOKEN"},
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
  if (const std::string addresses = setting(invocation, "server"); !addresses.empty()) {
    server_ = server_of(invocation, addresses);
    return;
  }
  for (const Flag& flag : connection_flags()) {
    if (flag.name != "timeout" && invocation.has(flag.name)) {
      refuse_usage(fmt::format("--{} needs --server", flag.name));
    }
  }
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
      server_ ? call_there(*server_, called, request, receive, timeout_.value_or(kRemoteTimeout))
              : call_here(called, request, receive, timeout_, observer);
  return status.ok() ? received : status;
}

}  // namespace forebeat::cli
