#include "service/http/server.h"

#include <fmt/core.h>

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/ssl/context.hpp>
#include <boost/asio/strand.hpp>
#include <list>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "service/http/session.h"
#include "service/runtime/log.h"

namespace forebeat::service {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using boost::system::error_code;

asio::ssl::context tls_context(const TlsConfig& config) {
  asio::ssl::context tls(asio::ssl::context::tls_server);
  SSL_CTX_set_min_proto_version(tls.native_handle(), TLS1_2_VERSION);
  tls.use_certificate_chain(asio::buffer(config.certificate_chain));
  tls.use_private_key(asio::buffer(config.private_key), asio::ssl::context::pem);
  if (!config.client_ca.empty()) {
    tls.add_certificate_authority(asio::buffer(config.client_ca));
    tls.set_verify_mode(asio::ssl::verify_peer | asio::ssl::verify_fail_if_no_peer_cert);
    // Without one, OpenSSL fails a browser's attempt to resume a verified session.
    constexpr std::array<unsigned char, 2> kSessionContext = {'f', 'b'};
    SSL_CTX_set_session_id_context(tls.native_handle(), kSessionContext.data(),
                                   kSessionContext.size());
  }
  return tls;
}

class HttpServer : public FrontEnd {
 public:
  // Throws a system_error if it cannot listen.
  explicit HttpServer(Runtime& runtime) : runtime_(runtime), routes_(runtime, dashboard_files()) {
    const ServerConfig& config = runtime.config();
    if (config.tls) tls_ = tls_context(*config.tls);
    acceptor_ = {strand_, {asio::ip::make_address(config.http->ip), config.http->port}};
    port_ = acceptor_.local_endpoint().port();
    accept();
    for (unsigned i = 0; i < config.capacity.io_threads; ++i) {
      threads_.emplace_back([this] { io_.run(); });
    }
  }

  ~HttpServer() override {
    HttpServer::stop_accepting();
    threads_.clear();
    // A worker may still hold a session, which must not outlive the io_context.
    runtime_.wait_until_idle();
  }

  std::uint16_t port() const override { return port_; }

  void stop_accepting() override {
    asio::post(strand_, [this] {
      if (!acceptor_.is_open()) return;
      // Closing would reset the clients that the kernel has already let in.
      acceptor_.non_blocking(true);
      error_code error;
      while (!error) {
        tcp::socket socket = acceptor_.accept(new_strand(), error);
        if (!error) serve(std::move(socket));
      }
      acceptor_.close();
      const std::lock_guard lock(mutex_);
      for (const auto& session : sessions_) session->stop();
    });
  }

 private:
  asio::any_io_executor new_strand() { return asio::make_strand(io_); }

  void accept() {
    acceptor_.async_accept(new_strand(), [this](error_code error, tcp::socket socket) {
      if (!error) serve(std::move(socket));
      if (!acceptor_.is_open()) return;
      if (!error) return accept();
      // Out of file descriptors, most likely. Trying again at once would spin.
      log_event(LogLevel::kWarning, "accept-failed", {{"message", error.message()}});
      pause_.expires_after(std::chrono::milliseconds(100));
      pause_.async_wait([this](error_code) { accept(); });
    });
  }

  void serve(tcp::socket socket) {
    const std::lock_guard lock(mutex_);
    if (sessions_.size() >= runtime_.config().capacity.connections) {
      runtime_.metrics().connection_refused();
      return;
    }
    const asio::any_io_executor executor = socket.get_executor();
    auto connection = std::make_shared<Connection>(std::move(socket), tls_ ? &*tls_ : nullptr);
    const auto place = sessions_.insert(
        sessions_.end(), std::make_shared<Session>(std::move(connection), runtime_, routes_));
    if (!acceptor_.is_open()) (*place)->stop();
    asio::co_spawn(executor, (*place)->run(), [this, place](const std::exception_ptr& fault) {
      if (fault) log_event(LogLevel::kError, "connection-failed");
      const std::lock_guard ending(mutex_);
      sessions_.erase(place);
    });
  }

  Runtime& runtime_;
  const Routes routes_;
  std::optional<asio::ssl::context> tls_;
  asio::io_context io_;
  const asio::any_io_executor strand_ = new_strand();
  tcp::acceptor acceptor_{strand_};
  asio::steady_timer pause_{strand_};
  std::uint16_t port_ = 0;
  std::mutex mutex_;
  std::list<std::shared_ptr<Session>> sessions_;
  std::vector<std::jthread> threads_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<FrontEnd>> start_http(Runtime& runtime) {
  try {
    return std::make_unique<HttpServer>(runtime);
  } catch (const boost::system::system_error& error) {
    return absl::UnavailableError(fmt::format(
        "cannot serve HTTP on {}: {}", runtime.config().http->text(), error.code().message()));
  }
}

}  // namespace forebeat::service
