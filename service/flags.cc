#include "service/flags.h"

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <iostream>
#include <limits>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/time/time.h"
#include "engine/base/version.h"
#include "service/commit/commit.h"
#include "service/runtime/tokens.h"
#include "service/settings.h"

namespace forebeat::service {
namespace {

constexpr int kUsageError = 2;

template <typename Value>
Value checked(const std::string& flag, absl::StatusOr<Value> value) {
  if (!value.ok()) throw CLI::ValidationError(flag, std::string(value.status().message()));
  return *std::move(value);
}

std::string contents(const std::string& flag, const std::string& path) {
  std::string text = checked(flag, read_file(path));
  if (text.empty()) throw CLI::ValidationError(flag, path + " is empty");
  return text;
}

class Flags {
 public:
  Flags() {
    const unsigned cores = usable_cores();
    config_.capacity.workers = config_.capacity.batch_threads = cores;
    config_.capacity.io_threads = 1 + cores / 8;

    app_.set_version_flag("--version",
                          fmt::format("forebeatd {} (commit {})", kVersion, built_commit()));
    app_.footer(
        "Every flag can be set in the environment instead: FOREBEATD_HTTP for --http.\n"
        "A SIZE is as in 512KiB or 2GiB, and a TIME as in 500ms, 30s or 5m.");
    app_.get_formatter()->column_width(34);
    app_.option_defaults()->take_last();
    declare_network();
    declare_limits();
    declare_capacity();
    declare_timeouts();
  }

  CLI::App& app() { return app_; }

  // Throws a CLI::ValidationError.
  ServerConfig config() {
    config_.http = checked("--http", parse_endpoint(http_));
    config_.grpc = checked("--grpc", parse_endpoint(grpc_));
    if (!config_.http && !config_.grpc)
      throw CLI::ValidationError("--http and --grpc are both off");
    for (const std::string& origin : origins_) {
      config_.allowed_origins.push_back(checked("--allow-origin", parse_origin(origin)));
    }
    for (const std::string& host : hosts_) {
      config_.allowed_hosts.push_back(checked("--allow-host", parse_host(host)));
    }
    if (given("--token-file")) {
      config_.tokens = checked("--token-file", parse_token_file(contents("--token-file", tokens_)));
    }
    if (given("--tls-cert") || given("--tls-key") || given("--tls-client-ca")) read_tls();
    if (!given("--max-buffered-bytes")) {
      config_.capacity.buffer_bytes =
          std::max(config_.capacity.buffer_bytes, config_.limits.read.bytes);
    } else if (config_.capacity.buffer_bytes < config_.limits.read.bytes) {
      throw CLI::ValidationError("--max-buffered-bytes", "must be at least --max-request-bytes");
    }
    check_exposure();
    return config_;
  }

 private:
  bool given(const std::string& flag) const { return app_.count(flag) > 0; }

  void read_tls() {
    if (!given("--tls-cert") || !given("--tls-key")) {
      throw CLI::ValidationError("TLS needs both --tls-cert and --tls-key");
    }
    config_.tls = {.certificate_chain = contents("--tls-cert", certificate_),
                   .private_key = contents("--tls-key", key_)};
    if (given("--tls-client-ca")) config_.tls->client_ca = contents("--tls-client-ca", client_ca_);
    const absl::Status status = check_tls(*config_.tls);
    if (!status.ok()) throw CLI::ValidationError("TLS", std::string(status.message()));
  }

  void check_exposure() const {
    if (allow_unauthenticated_ || config_.authenticates()) return;
    for (const auto& endpoint : {config_.http, config_.grpc}) {
      if (!endpoint || endpoint->is_loopback) continue;
      throw CLI::ValidationError(
          endpoint->text() +
          " can be reached from other machines: give --token-file or --tls-client-ca, or else "
          "--allow-unauthenticated");
    }
  }

  void declare_network() {
    group_ = "Listening";
    text("--http", http_, "HOST:PORT", "Where to serve HTTP, or 'off'");
    text("--grpc", grpc_, "HOST:PORT", "Where to serve gRPC, or 'off'");
    text("--log-level", config_.log_level, "LEVEL", "debug, info, warning or error")
        ->check(CLI::IsMember({"debug", "info", "warning", "error"}).description(""));
    group_ = "Security";
    text("--tls-cert", certificate_, "FILE", "Serve TLS with this PEM certificate chain");
    text("--tls-key", key_, "FILE", "Its private key");
    text("--tls-client-ca", client_ca_, "FILE", "Require client certificates that this CA signed");
    text("--token-file", tokens_, "FILE", "Require one of these bearer tokens, one a line");
    declare(app_.add_flag("--allow-unauthenticated", allow_unauthenticated_,
                          "Listen beyond loopback without tokens or client certificates"));
    list("--allow-origin", origins_, "ORIGIN", "Let pages from these origins call the API");
    list("--allow-host", hosts_, "NAME", "On loopback, answer a proxy of this name too");
  }

  void declare_limits() {
    group_ = "Limits on one request";
    RequestLimits& limits = config_.limits;
    size("--max-request-bytes", limits.read.bytes, "A request, and a CIB once unpacked");
    size("--max-response-bytes", limits.response_bytes, "A response");
    size("--max-run-memory", limits.work.memory_bytes, "The tables of one scheduling run");
    count("--max-depth", limits.read.depth, "Nesting of XML elements", 1, 1000);
    count("--max-attributes", limits.read.attributes_per_element, "Attributes of one element");
    count("--max-instances", limits.work.instances, "Resources, with clones and bundles expanded");
    count("--max-steps", limits.work.steps, "Steps of one scheduling run");
    count("--max-scenarios", limits.scenarios, "Scenarios of one sweep or suite");
  }

  void declare_capacity() {
    group_ = "Capacity";
    constexpr std::uint64_t kMostThreads = 1024;
    Capacity& capacity = config_.capacity;
    count("--workers", capacity.workers, "Requests that run at once", 1, kMostThreads);
    count("--batch-workers", capacity.batch_workers,
          "Sweeps, checks, histories and audits that run at once", 1, kMostThreads);
    count("--batch-threads", capacity.batch_threads, "Threads of one batch request", 1,
          kMostThreads);
    count("--queue", capacity.queue, "Requests that may wait for each kind of worker", 0);
    size("--max-buffered-bytes", capacity.buffer_bytes, "All requests and responses in memory");
    count("--max-connections", capacity.connections, "Open HTTP connections");
  }

  void declare_timeouts() {
    group_ = "Time";
    Timeouts& timeouts = config_.timeouts;
    time("--timeout", timeouts.request, "For one request, queueing included");
    time("--batch-timeout", timeouts.batch_request, "For one sweep, check, history or audit");
    time("--io-timeout", timeouts.io, "For a client that stalls while it sends or receives");
    time("--idle-timeout", timeouts.idle, "For a connection without a request");
    time("--drain-delay", timeouts.drain_delay, "After SIGTERM, stay unready but open so long");
  }

  CLI::Option* declare(CLI::Option* option) {
    std::string variable = "FOREBEATD_" + absl::AsciiStrToUpper(option->get_lnames().front());
    std::ranges::replace(variable, '-', '_');
    return option->envname(variable)->group(group_);
  }

  CLI::Option* text(const char* flag, std::string& value, const char* kind, const char* help) {
    return declare(app_.add_option(flag, value, help))->type_name(kind)->default_str(value);
  }

  void list(const char* flag, std::vector<std::string>& values, const char* kind,
            const char* help) {
    declare(app_.add_option(flag, values, help))
        ->type_name(kind)
        ->delimiter(',')
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
  }

  template <typename Number>
  void count(const char* flag, Number& value, const char* help, std::uint64_t least = 1,
             std::uint64_t most = std::numeric_limits<std::int64_t>::max()) {
    const auto set = [=, &value](const std::string& typed) {
      std::uint64_t number = 0;
      if (!absl::SimpleAtoi(typed, &number) || number < least || number > most) {
        throw CLI::ValidationError(
            flag, fmt::format("'{}' is not a number from {} to {}", typed, least, most));
      }
      value = static_cast<Number>(number);
    };
    declare(app_.add_option_function<std::string>(flag, set, help))
        ->type_name("N")
        ->default_str(std::to_string(value));
  }

  void size(const char* flag, std::size_t& value, const char* help) {
    declare(app_.add_option(flag, value, help))
        ->check(CLI::Range(std::int64_t{1}, std::int64_t{1} << 50).description(""))
        ->transform(CLI::AsSizeValue(true).description(""))
        ->type_name("SIZE")
        ->default_str(std::to_string(value >> 20) + "MiB");
  }

  void time(const char* flag, std::chrono::milliseconds& value, const char* help) {
    const absl::Duration least = value.count() == 0 ? absl::ZeroDuration() : absl::Milliseconds(1);
    const auto set = [=, &value](const std::string& typed) {
      absl::Duration duration;
      if (!absl::ParseDuration(typed, &duration) || duration < least ||
          duration > absl::Hours(168)) {
        throw CLI::ValidationError(
            flag, fmt::format("'{}' is not a time from {} to 168h, such as 30s", typed,
                              absl::FormatDuration(least)));
      }
      value = absl::ToChronoMilliseconds(duration);
    };
    declare(app_.add_option_function<std::string>(flag, set, help))
        ->type_name("TIME")
        ->default_str(absl::FormatDuration(absl::FromChrono(value)));
  }

  CLI::App app_{"Predicts what a Pacemaker cluster will do, over HTTP and gRPC.", "forebeatd"};
  std::string group_;
  ServerConfig config_;
  std::string http_ = "127.0.0.1:8080";
  std::string grpc_ = "127.0.0.1:50051";
  std::string certificate_;
  std::string key_;
  std::string client_ca_;
  std::string tokens_;
  std::vector<std::string> origins_;
  std::vector<std::string> hosts_;
  bool allow_unauthenticated_ = false;
};

}  // namespace

std::variant<ServerConfig, int> read_flags(int argc, const char* const* argv) {
  Flags flags;
  try {
    flags.app().parse(argc, argv);
    return flags.config();
  } catch (const CLI::Success& asked) {
    return flags.app().exit(asked);
  } catch (const CLI::ParseError& error) {
    std::cerr << "forebeatd: " << error.what() << "\n";
    return kUsageError;
  }
}

}  // namespace forebeat::service
