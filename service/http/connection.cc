#include "service/http/connection.h"

#include <poll.h>

#include <boost/asio/redirect_error.hpp>
#include <boost/asio/ssl/stream.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <vector>

namespace forebeat::service {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using boost::system::error_code;

auto noting(error_code& error) { return asio::redirect_error(asio::use_awaitable, error); }

// A hang-up counts as any event.
bool has_event(tcp::socket& socket, short event) {
  pollfd watched{.fd = socket.native_handle(), .events = event};
  return poll(&watched, 1, 0) > 0;
}

}  // namespace

struct Connection::Secured {
  Secured(tcp::socket& socket, asio::ssl::context& tls) : stream(socket, tls) {}
  asio::ssl::stream<tcp::socket&> stream;
};

Connection::Connection(tcp::socket socket, asio::ssl::context* tls)
    : socket_(std::move(socket)),
      secured_(tls == nullptr ? nullptr : std::make_unique<Secured>(socket_, *tls)),
      watchdog_(socket_.get_executor()) {
  // If these fail the client has gone, and so will the first read.
  error_code ignored;
  std::ignore = socket_.set_option(tcp::no_delay(true), ignored);
  peer_ = socket_.remote_endpoint(ignored).address().to_string();
}

Connection::~Connection() = default;

// Deadlines mostly move away, so the timer is left alone until it fires.
void Connection::set_deadline(Clock::time_point deadline) {
  deadline_ = deadline;
  if (deadline_ < next_watch_) watch_at(deadline_);
}

void Connection::watch_at(Clock::time_point time) {
  next_watch_ = time;
  watchdog_.expires_at(time);
  watchdog_.async_wait([weak = weak_from_this()](error_code error) {
    const std::shared_ptr<Connection> self = weak.lock();
    if (error || !self) return;
    if (!self->timed_out()) return self->watch_at(self->deadline_);
    std::ignore = self->socket_.cancel(error);
    // One TLS operation is several on the socket, and the cancellation may fall between two.
    self->watch_at(Clock::now() + std::chrono::seconds(1));
  });
}

Task<bool> Connection::handshake() {
  error_code error;
  if (secured_) {
    co_await secured_->stream.async_handshake(asio::ssl::stream_base::server, noting(error));
  }
  co_return !error;
}

Task<std::size_t> Connection::read_some(std::span<char> room) {
  if (timed_out()) co_return 0;
  error_code error;
  const asio::mutable_buffer buffer(room.data(), room.size());
  if (secured_) co_return co_await secured_->stream.async_read_some(buffer, noting(error));
  co_return co_await socket_.async_read_some(buffer, noting(error));
}

Task<std::size_t> Connection::write_some(std::array<std::string_view, 2> pieces) {
  if (timed_out()) co_return 0;
  error_code error;
  const std::array<asio::const_buffer, 2> buffers = {asio::buffer(pieces[0]),
                                                     asio::buffer(pieces[1])};
  if (secured_) co_return co_await secured_->stream.async_write_some(buffers, noting(error));
  co_return co_await socket_.async_write_some(buffers, noting(error));
}

bool Connection::client_has_finished_sending() { return has_event(socket_, POLLRDHUP); }

bool Connection::is_reset() { return has_event(socket_, POLLERR); }

Task<void> Connection::linger() {
  error_code error;
  std::ignore = socket_.shutdown(tcp::socket::shutdown_send, error);
  std::vector<char> dropped(std::size_t{64} << 10);
  while (!error && !timed_out()) {
    co_await socket_.async_read_some(asio::buffer(dropped), noting(error));
  }
}

}  // namespace forebeat::service
