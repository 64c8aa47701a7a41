#include "service/grpc/server.h"

#include <fmt/core.h>
#include <grpc/grpc.h>
#include <grpcpp/ext/proto_server_reflection_plugin.h>
#include <grpcpp/health_check_service_interface.h>
#include <grpcpp/impl/service_type.h>
#include <grpcpp/resource_quota.h>
#include <grpcpp/security/server_credentials.h>
#include <grpcpp/server.h>
#include <grpcpp/server_builder.h>

#include <algorithm>
#include <atomic>
#include <climits>
#include <future>
#include <list>
#include <thread>
#include <vector>

#include "service/grpc/library.h"
#include "service/grpc/rpc.h"
#include "service/runtime/log.h"

namespace forebeat::service {
namespace {

using namespace std::chrono_literals;

// Calls that can arrive at once for each method without waiting inside gRPC.
constexpr int kOpenSlots = 16;

// What protoc would generate for the service, made from the list of methods. gRPC's generic
// service would be simpler, but reflection does not list it.
class MethodTable : public grpc::Service {
 public:
  explicit MethodTable(std::span<const Method> methods) {
    for (const Method& method : methods) {
      AddMethod(
          new grpc::internal::RpcServiceMethod(paths_.emplace_back(method.grpc_path()).c_str(),
                                               grpc::internal::RpcMethod::BIDI_STREAMING, nullptr));
      MarkMethodRaw(static_cast<int>(paths_.size()) - 1);
    }
  }

  using grpc::Service::RequestAsyncBidiStreaming;

 private:
  std::list<std::string> paths_;
};

std::shared_ptr<grpc::ServerCredentials> credentials(const std::optional<TlsConfig>& tls) {
  if (!tls) return grpc::InsecureServerCredentials();
  grpc::SslServerCredentialsOptions options(
      tls->client_ca.empty() ? GRPC_SSL_DONT_REQUEST_CLIENT_CERTIFICATE
                             : GRPC_SSL_REQUEST_AND_REQUIRE_CLIENT_CERTIFICATE_AND_VERIFY);
  options.pem_root_certs = tls->client_ca;
  options.pem_key_cert_pairs.push_back({tls->private_key, tls->certificate_chain});
  return grpc::SslServerCredentials(options);
}

int as_int(std::uint64_t value) {
  return static_cast<int>(std::min<std::uint64_t>(value, INT_MAX));
}

void set_limits(const ServerConfig& config, grpc::ServerBuilder& builder) {
  // Left to itself, gRPC lets a fast client send megabytes that nobody has asked for yet.
  constexpr int kUnaskedBytes = 256 << 10;
  builder.AddChannelArgument(GRPC_ARG_HTTP2_BDP_PROBE, 0);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_STREAM_LOOKAHEAD_BYTES, kUnaskedBytes);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MAX_FRAME_SIZE, kUnaskedBytes);
  // Otherwise a second server binds the same port without an error, and takes half the calls.
  builder.AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0);
  builder.AddChannelArgument(GRPC_ARG_MAX_CONNECTION_IDLE_MS, as_int(config.timeouts.idle.count()));
  builder.AddChannelArgument(GRPC_ARG_SERVER_HANDSHAKE_TIMEOUT_MS,
                             as_int(config.timeouts.io.count()));
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIME_MS, as_int(config.timeouts.idle.count()));
  builder.AddChannelArgument(GRPC_ARG_MAX_CONCURRENT_STREAMS, as_int(config.capacity.connections));
  // gRPC words its own refusal, so it gets only requests that are far too large for ours.
  constexpr std::size_t kSlack = std::size_t{1} << 20;
  builder.SetMaxReceiveMessageSize(as_int(config.limits.read.bytes + kSlack));
  // gRPC unpacks a message whole before it looks at the size.
  builder.SetCompressionAlgorithmSupportStatus(GRPC_COMPRESS_GZIP, false);
  builder.SetCompressionAlgorithmSupportStatus(GRPC_COMPRESS_DEFLATE, false);
  // ReadTurns keeps messages within the buffers, if they keep to the limit. gRPC looks at the size
  // of one only once it has come, and past this quota it resets streams, whosever they are.
  constexpr std::size_t kOverhead = std::size_t{256} << 20;
  grpc::ResourceQuota quota;
  builder.SetResourceQuota(quota.Resize(config.capacity.buffer_bytes + kOverhead));
}

class GrpcServer : public FrontEnd {
 public:
  explicit GrpcServer(Runtime& runtime) : runtime_(runtime), table_(runtime.methods()) {
    const ServerConfig& config = runtime.config();
    grpc::EnableDefaultHealthCheckService(true);
    grpc::reflection::InitProtoReflectionServerBuilderPlugin();
    grpc::ServerBuilder builder;
    set_limits(config, builder);
    builder.AddListeningPort(config.grpc->text(), credentials(config.tls), &port_);
    builder.RegisterService(&table_);
    queue_ = builder.AddCompletionQueue();
    server_ = builder.BuildAndStart();
    for (unsigned i = 0; i < config.capacity.io_threads; ++i)
      threads_.emplace_back([this] { poll(); });
    if (!server_) return;

    const std::string& service = runtime.methods().front().descriptor().service()->full_name();
    server_->GetHealthCheckService()->SetServingStatus(service, true);
    for (int slot = 0; slot < kOpenSlots; ++slot) {
      for (int method = 0; method < std::ssize(runtime.methods()); ++method) await_call(method);
    }
  }

  ~GrpcServer() override {
    if (server_) {
      GrpcServer::stop_accepting();
      // Streams of the health and reflection services would otherwise keep the server for ever.
      while (shutdown_.wait_for(500ms) != std::future_status::ready) {
        if (runtime_.is_idle()) grpc_server_cancel_all_calls(server_->c_server());
      }
      // No call may add to the queue once it is shut.
      for (int count = 0; (count = rpcs_) > 0;) rpcs_.wait(count);
    }
    queue_->Shutdown();
    threads_.clear();
    server_.reset();
  }

  bool is_listening() const { return server_ != nullptr; }
  std::uint16_t port() const override { return static_cast<std::uint16_t>(port_); }
  void turn_unready() override { server_->GetHealthCheckService()->Shutdown(); }

  void stop_accepting() override {
    if (!shutdown_.valid())
      shutdown_ = std::async(std::launch::async, [this] { server_->Shutdown(); });
  }

 private:
  void await_call(int method) {
    ++rpcs_;
    const std::shared_ptr<Rpc> rpc(new Rpc(runtime_, turns_, runtime_.methods()[method], *queue_),
                                   [this](const Rpc* ended) {
                                     delete ended;
                                     if (--rpcs_ == 0) rpcs_.notify_all();
                                   });
    const auto request = [&](grpc::ServerContext& context, Rpc::Stream& stream, void* tag) {
      table_.RequestAsyncBidiStreaming(method, &context, &stream, queue_.get(), queue_.get(), tag);
    };
    rpc->await(request, [this, method] { await_call(method); });
  }

  void poll() {
    void* tag = nullptr;
    bool ok = false;
    while (queue_->Next(&tag, &ok)) {
      const std::unique_ptr<Completion> completion(static_cast<Completion*>(tag));
      (*completion)(ok);
    }
  }

  Runtime& runtime_;
  ReadTurns turns_{runtime_};
  MethodTable table_;
  int port_ = 0;
  std::atomic<int> rpcs_ = 0;
  std::unique_ptr<grpc::ServerCompletionQueue> queue_;
  std::unique_ptr<grpc::Server> server_;
  std::future<void> shutdown_;
  std::vector<std::jthread> threads_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<FrontEnd>> start_grpc(Runtime& runtime) {
  prepare_grpc([](gpr_log_func_args* line) {
    log_event(LogLevel::kDebug, "grpc", {{"message", line->message}});
  });

  auto server = std::make_unique<GrpcServer>(runtime);
  if (server->is_listening()) return server;
  return absl::UnavailableError(
      fmt::format("cannot serve gRPC on {}: the address is in use or not available",
                  runtime.config().grpc->text()));
}

}  // namespace forebeat::service
