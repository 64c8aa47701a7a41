#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <string>

#include "service/http/connection.h"
#include "service/http/request_reader.h"
#include "service/http/routes.h"

namespace forebeat::service {

// Answers the requests of one connection in turn. It runs on the connection's executor, and takes
// a worker only once a request has wholly arrived.
class Session : public std::enable_shared_from_this<Session> {
 public:
  Session(std::shared_ptr<Connection> connection, Runtime& runtime, const Routes& routes);

  Task<void> run();

  // Ends the session after the request in hand, or shortly if there is none. Thread-safe.
  void stop();

 private:
  using Clock = Connection::Clock;

  Task<bool> await_request();
  Task<void> serve_request();
  Task<absl::Status> read_header();
  Task<absl::Status> read_body();
  Task<absl::Status> read_more();
  Task<void> answer_call(const Method& method, HttpRequest request);
  absl::Status submit(const Method& method, HttpRequest request);
  Task<void> relay_lines();
  Task<void> await_worker();
  Task<void> probe_client();
  Task<void> respond(HttpResponse response);
  Task<void> send_line(std::string line);
  Task<void> send(std::string head, std::string_view body);
  std::string head(int code, std::string_view content_type, HttpHeaders headers);
  Clock::time_point transfer_deadline(Clock::time_point start, std::size_t bytes_moved) const;

  // What belongs to the request in hand.
  struct Turn {
    std::shared_ptr<Call> call;
    std::string origin;
    bool head_only = false;
    bool malformed = false;  // So nothing tells where the next request starts.
    bool probed = false;
    std::size_t head_bytes_sent = 0;  // By the probe.
    bool streaming = false;           // The head has been sent.
    std::deque<std::string> lines;
    std::optional<HttpResponse> response;
  };

  const std::shared_ptr<Connection> connection_;
  Runtime& runtime_;
  const Routes& routes_;
  RequestReader reader_;
  boost::asio::steady_timer news_;  // Cancelled when the worker has delivered something.
  Turn turn_;
  bool idle_ = false;
  bool stopping_ = false;
  bool closing_ = false;  // The client has been told that this response is the last.
  bool broken_ = false;   // Nothing more can be sent.
};

}  // namespace forebeat::service
