#include "clients/cli/remote.h"

#include <fmt/core.h>
#include <grpcpp/create_channel.h>
#include <grpcpp/generic/generic_stub.h>
#include <grpcpp/impl/codegen/proto_utils.h>
#include <grpcpp/security/credentials.h>

#include <algorithm>
#include <array>
#include <random>
#include <thread>

#include "engine/base/refusal.h"
#include "service/frame/errors.h"
#include "service/grpc/library.h"

namespace forebeat::cli {
namespace {

using Clock = std::chrono::system_clock;
using std::chrono::milliseconds;

// Before each round of attempts. Each is stretched by up to half, so that callers drift apart.
constexpr std::array kPauses = {milliseconds(0), milliseconds(100), milliseconds(500),
                                milliseconds(1500)};
constexpr int kConnectTimeoutMs = 5000;

std::shared_ptr<grpc::Channel> open_channel(const Server& server, const Address& address) {
  grpc::ChannelArguments arguments;
  arguments.SetMaxReceiveMessageSize(-1);
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  arguments.SetInt(GRPC_ARG_ENABLE_RETRIES, 0);
  // Otherwise a new channel would inherit an earlier one's failure.
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
  // Despite its name, this is how long one attempt to connect may take.
  arguments.SetInt(GRPC_ARG_MIN_RECONNECT_BACKOFF_MS, kConnectTimeoutMs);
  // The certificate must be that of the name, not of the address it resolved to.
  arguments.SetString(GRPC_ARG_DEFAULT_AUTHORITY, address.authority);
  if (!server.uses_tls(address)) {
    return grpc::CreateCustomChannel(address.target, grpc::InsecureChannelCredentials(), arguments);
  }
  arguments.SetSslTargetNameOverride(address.authority);
  return grpc::CreateCustomChannel(
      address.target,
      grpc::SslCredentials({server.tls.authority, server.tls.key, server.tls.certificate}),
      arguments);
}

absl::Status status_of(const grpc::Status& status) {
  if (status.ok()) return absl::OkStatus();
  return service::from_status_details(status.error_code(), status.error_message(),
                                      status.error_details());
}

// One call to one address. A unary method looks on the wire like a stream of one message.
absl::Status attempt(const Server& server, const Address& address, const service::Method& method,
                     const grpc::ByteBuffer& request, const service::Emit<service::Message>& emit,
                     Clock::time_point deadline) {
  grpc::ClientContext context;
  context.set_deadline(deadline);
  if (!server.token.empty()) context.AddMetadata("authorization", "Bearer " + server.token);
  grpc::CompletionQueue queue;
  const auto completes = [&queue] {
    void* tag = nullptr;
    bool ok = false;
    return queue.Next(&tag, &ok) && ok;
  };
  grpc::GenericStub stub(open_channel(server, address));
  const auto call = stub.PrepareCall(&context, method.grpc_path(), &queue);
  call->StartCall(&queue);
  if (completes()) {
    call->WriteLast(request, {}, &queue);
    completes();
  }
  bool readable = true;
  std::size_t messages = 0;
  while (readable) {
    grpc::ByteBuffer bytes;
    call->Read(&bytes, &queue);
    if (!completes()) break;
    const std::unique_ptr<service::Message> response = method.new_response();
    readable =
        grpc::SerializationTraits<service::Message>::Deserialize(&bytes, response.get()).ok();
    if (readable) emit(*response);
    ++messages;
  }
  if (!readable) context.TryCancel();
  grpc::Status status;
  call->Finish(&status, &queue);
  completes();
  if (readable && (messages > 0 || !status.ok())) return status_of(status);
  return service::make_error(absl::StatusCode::kInternal, "bad-response",
                             address.authority + " did not answer as forebeatd does");
}

// gRPC's own failures say nothing of where they arose or what to do.
absl::Status with_advice(const absl::Status& status, const Server& server, const Address& address) {
  bool is_grpcs_own = true;
  status.ForEachPayload([&](const auto&, const auto&) { is_grpcs_own = false; });
  if (absl::IsDeadlineExceeded(status) && is_grpcs_own) {
    return service::make_error(
        status.code(), "deadline-exceeded",
        fmt::format("{} did not answer in time; see --timeout", address.authority));
  }
  if (!absl::IsUnavailable(status) || !is_grpcs_own) return status;
  const bool uses_tls = server.uses_tls(address);
  std::string message =
      fmt::format("cannot reach a gRPC server at {} {} TLS: {}", address.authority,
                  uses_tls ? "with" : "without", std::string(status.message()));
  if (server.encryption == Encryption::kBeyondLoopback) {
    message += uses_tls ? "; give --tls-ca for a private authority, or --plaintext if it has no TLS"
                        : "; give --tls or --tls-ca if it has TLS";
  }
  return service::make_error(status.code(), "unreachable", message);
}

grpc::ByteBuffer serialized(const service::Message& request) {
  grpc::Slice slice(request.SerializeAsString());
  return {&slice, 1};
}

// Offers one address after another to `call`, until it returns anything but UNAVAILABLE or
// `has_begun`. They come in a random order, or else in their own from place `first` on.
absl::Status try_addresses(const Server& server, std::optional<std::size_t> first,
                           Clock::time_point deadline, const bool& has_begun,
                           const std::function<absl::Status(const Address&)>& call) {
  std::mt19937 random(std::random_device{}());
  absl::Status status = absl::DeadlineExceededError("the deadline has passed");
  for (const milliseconds pause : kPauses) {
    const auto wake = Clock::now() + pause * std::uniform_real_distribution(1.0, 1.5)(random);
    if (wake > deadline) break;
    std::this_thread::sleep_until(wake);
    absl::StatusOr<std::vector<Address>> addresses = resolve(server.endpoints);
    if (!addresses.ok()) {
      status = addresses.status();
      if (absl::IsUnavailable(status)) continue;
      break;
    }
    if (first) {
      std::ranges::rotate(*addresses, addresses->begin() + *first % addresses->size());
    } else {
      std::ranges::shuffle(*addresses, random);
    }
    for (const Address& address : *addresses) {
      status = with_advice(call(address), server, address);
      if (has_begun || !absl::IsUnavailable(status)) return status;
    }
  }
  return status;
}

}  // namespace

void prepare_calls() {
  service::prepare_grpc([](gpr_log_func_args*) {});
}

absl::Status call_server(const Server& server, const service::Method& method,
                         const service::Message& request,
                         const service::Emit<service::Message>& emit, Clock::time_point deadline) {
  const grpc::ByteBuffer bytes = serialized(request);
  bool has_begun = false;
  const service::Emit<service::Message> pass_on = [&](service::Message& response) {
    has_begun = true;
    emit(response);
  };
  return try_addresses(server, std::nullopt, deadline, has_begun, [&](const Address& address) {
    return attempt(server, address, method, bytes, pass_on, deadline);
  });
}

absl::StatusOr<Messages> gather_from_server(const Server& server, const service::Method& method,
                                            const service::Message& request, std::size_t first,
                                            Clock::time_point deadline) {
  const grpc::ByteBuffer bytes = serialized(request);
  Messages messages;
  const service::Emit<service::Message> keep = [&](service::Message& response) {
    response.GetReflection()->Swap(&response, messages.emplace_back(response.New()).get());
  };
  absl::Status status =
      try_addresses(server, first, deadline, /*has_begun=*/false, [&](const Address& address) {
        messages.clear();
        return attempt(server, address, method, bytes, keep, deadline);
      });
  if (!status.ok()) return status;
  return messages;
}

}  // namespace forebeat::cli
