#pragma once

#include <array>
#include <boost/asio/awaitable.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>
#include <chrono>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace boost::asio::ssl {
class context;  // NOLINT(readability-identifier-naming)
}

namespace forebeat::service {

template <typename Result>
using Task = boost::asio::awaitable<Result>;

// A client's socket, with or without TLS, on which every operation has a deadline. It is used only
// on its socket's executor.
class Connection : public std::enable_shared_from_this<Connection> {
 public:
  using Clock = std::chrono::steady_clock;

  // `tls` is null for plain HTTP.
  Connection(boost::asio::ip::tcp::socket socket, boost::asio::ssl::context* tls);
  ~Connection();

  boost::asio::any_io_executor executor() { return socket_.get_executor(); }
  const std::string& peer() const { return peer_; }

  // Also applies to an operation that is under way.
  void set_deadline(Clock::time_point deadline);
  bool timed_out() const { return Clock::now() >= deadline_; }

  Task<bool> handshake();
  // Each returns how many bytes it moved, which is 0 once it has failed or timed out.
  Task<std::size_t> read_some(std::span<char> room);
  Task<std::size_t> write_some(std::array<std::string_view, 2> pieces);

  // Whether the client has closed its side, whatever is still unread. It may yet be listening.
  bool client_has_finished_sending();
  // Whether the client has refused what was sent, as it does once it has gone.
  bool is_reset();

  // Stops sending, and drops what still arrives until the deadline. Closing a socket with unread
  // input would reset it, and the client would lose the answer.
  Task<void> linger();

 private:
  struct Secured;

  void watch_at(Clock::time_point time);

  boost::asio::ip::tcp::socket socket_;
  std::unique_ptr<Secured> secured_;
  std::string peer_;
  boost::asio::steady_timer watchdog_;
  Clock::time_point deadline_ = Clock::time_point::max();
  Clock::time_point next_watch_ = Clock::time_point::max();
};

}  // namespace forebeat::service
