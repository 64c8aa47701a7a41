#include "service/http/session.h"

#include <algorithm>
#include <boost/asio/post.hpp>
#include <boost/asio/redirect_error.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <iterator>
#include <utility>

#include "service/frame/errors.h"
#include "service/http/api_call.h"
#include "service/http/response_writer.h"

namespace forebeat::service {
namespace {

namespace asio = boost::asio;
using namespace std::chrono_literals;

// How often a waiting request looks whether its client is still there.
constexpr auto kClientCheck = 100ms;
// How long a connection without a request stays open at shutdown, in case one is on its way.
constexpr auto kLastCall = 250ms;
constexpr auto kLinger = 2s;

}  // namespace

Session::Session(std::shared_ptr<Connection> connection, Runtime& runtime, const Routes& routes)
    : connection_(std::move(connection)),
      runtime_(runtime),
      routes_(routes),
      news_(connection_->executor()) {}

Task<void> Session::run() {
  connection_->set_deadline(Clock::now() + runtime_.config().timeouts.io);
  idle_ = true;
  // GCC 12.2 miscompiles a co_await within a condition, so each result gets a name.
  const bool connected = co_await connection_->handshake();
  if (!connected) co_return;
  while (!closing_ && !broken_) {
    const bool has_request = co_await await_request();
    if (!has_request) co_return;
    turn_ = {};
    co_await serve_request();
    turn_.call.reset();
  }
  if (broken_ || (reader_.is_complete() && !turn_.malformed)) co_return;
  connection_->set_deadline(Clock::now() + kLinger);
  co_await connection_->linger();
}

void Session::stop() {
  asio::post(connection_->executor(), [self = shared_from_this()] {
    self->stopping_ = true;
    if (self->idle_) self->connection_->set_deadline(Clock::now() + kLastCall);
  });
}

Task<bool> Session::await_request() {
  reader_.start();
  idle_ = true;
  connection_->set_deadline(Clock::now() +
                            (stopping_ ? kLastCall : runtime_.config().timeouts.idle));
  if (!reader_.has_input()) reader_.received(co_await connection_->read_some(reader_.room()));
  idle_ = false;
  co_return reader_.has_input();
}

Task<void> Session::serve_request() {
  absl::Status status = co_await read_header();
  turn_.malformed = !status.ok();
  HttpRequest request;
  if (reader_.has_header()) request = reader_.header();
  if (status.ok()) status = routes_.admit(request);
  const Routes::Route route = routes_.find(request);
  turn_.call = std::make_shared<Call>(runtime_, "http", route.label, request.request_id,
                                      connection_->peer());
  turn_.origin = request.origin;
  turn_.head_only = request.verb == "HEAD";

  if (!status.ok()) {
    co_await respond(error_response(status, turn_.call->id()));
  } else if (route.method == nullptr) {
    co_await respond(routes_.answer(request, turn_.call->id()));
  } else {
    co_await answer_call(*route.method, std::move(request));
  }
}

Task<absl::Status> Session::read_header() {
  connection_->set_deadline(Clock::now() + runtime_.config().timeouts.io);
  absl::Status status = reader_.parse();
  while (status.ok() && !reader_.has_header()) status = co_await read_more();
  co_return status;
}

Task<absl::Status> Session::read_body() {
  if (reader_.is_complete()) co_return absl::OkStatus();
  if (reader_.expects_continue()) co_await send(head_bytes(100, {}), "");
  const Clock::time_point start = Clock::now();
  absl::Status status = reader_.parse();
  while (true) {
    status.Update(turn_.call->hold_input(reader_.body_bytes()));
    if (!status.ok() || reader_.is_complete()) co_return status;
    connection_->set_deadline(transfer_deadline(start, reader_.body_bytes()));
    status = co_await read_more();
  }
}

Task<absl::Status> Session::read_more() {
  const std::size_t bytes = co_await connection_->read_some(reader_.room());
  if (bytes == 0) co_return connection_->timed_out() ? slow_client() : client_gone();
  reader_.received(bytes);
  co_return reader_.parse();
}

Task<void> Session::answer_call(const Method& method, HttpRequest request) {
  absl::Status status = turn_.call->admit(request.authorization, reader_.announced_bytes());
  if (status.ok()) status = co_await read_body();
  if (status.ok()) status = submit(method, std::move(request));
  if (!status.ok()) {
    reader_.drop_body();
    co_await respond(error_response(status, turn_.call->id()));
    co_return;
  }
  co_await relay_lines();
  co_await respond(*std::move(turn_.response));
}

absl::Status Session::submit(const Method& method, HttpRequest request) {
  request.body = reader_.take_body();
  // What the worker makes is queued here, within the call's limit.
  const auto deliver = [self = shared_from_this()](auto change) {
    asio::post(self->news_.get_executor(), [self, change = std::move(change)]() mutable {
      change(self->turn_);
      self->news_.cancel();
    });
  };
  const auto queue_line = [deliver](std::string line) {
    deliver(
        [line = std::move(line)](Turn& turn) mutable { turn.lines.push_back(std::move(line)); });
  };
  const auto queue_response = [deliver](HttpResponse response) {
    deliver([response = std::move(response)](Turn& turn) mutable {
      turn.response = std::move(response);
    });
  };
  return turn_.call->submit(method,
                            std::make_shared<ApiCall>(method, *turn_.call, std::move(request),
                                                      ApiCall::Outlet{queue_line, queue_response}));
}

// Returns once the worker has finished, which it soon does if the client leaves.
Task<void> Session::relay_lines() {
  while (!turn_.response || !turn_.lines.empty()) {
    if (turn_.lines.empty()) {
      co_await await_worker();
    } else {
      std::string line = std::move(turn_.lines.front());
      turn_.lines.pop_front();
      const std::size_t bytes = line.size();
      co_await send_line(std::move(line));
      turn_.call->release_output(bytes);
    }
    if (broken_) turn_.call->cancel();
  }
}

Task<void> Session::await_worker() {
  boost::system::error_code woken;
  news_.expires_after(kClientCheck);
  co_await news_.async_wait(asio::redirect_error(asio::use_awaitable, woken));
  if (woken || !connection_->client_has_finished_sending()) co_return;
  if (!std::exchange(turn_.probed, true)) co_await probe_client();
  if (connection_->is_reset()) broken_ = true;
}

// A client that has gone looks just like one that has only closed its side, until it is sent
// something. So it is sent, early, bytes with which whatever comes next can start.
Task<void> Session::probe_client() {
  if (!turn_.streaming) {
    turn_.head_bytes_sent = kStartOfHead.size();
    co_await send("", kStartOfHead);
  } else {
    // A chunk's size may have a leading zero, and a line of JSON a leading space.
    co_await send(reader_.understands_chunks() ? "0" : " ", "");
  }
}

Task<void> Session::respond(HttpResponse response) {
  if (turn_.streaming) {
    if (!response.body.empty()) co_await send_line(std::move(response.body));
    if (reader_.understands_chunks()) co_await send(chunk_bytes(""), "");
  } else {
    if (response.code != 204 && response.code != 304) {
      response.headers.emplace_back("Content-Length", std::to_string(response.body.size()));
    }
    const std::string_view body = turn_.head_only ? std::string_view() : response.body;
    co_await send(head(response.code, response.content_type, std::move(response.headers)), body);
  }
  turn_.call->finish(broken_ && response.status.ok() ? client_gone() : response.status);
}

Task<void> Session::send_line(std::string line) {
  const bool chunked = reader_.understands_chunks();
  std::string before;
  if (!std::exchange(turn_.streaming, true)) {
    HttpHeaders headers = {{"X-Accel-Buffering", "no"}};
    if (chunked) headers.emplace_back("Transfer-Encoding", "chunked");
    before = head(200, media_type(v1::FORMAT_JSONL), std::move(headers));
  }
  if (chunked) line = chunk_bytes(line);
  co_await send(std::move(before), line);
}

Task<void> Session::send(std::string head, std::string_view body) {
  const Clock::time_point start = Clock::now();
  std::array<std::string_view, 2> left = {head, body};
  for (std::size_t sent = 0; !broken_ && sent < head.size() + body.size();) {
    connection_->set_deadline(transfer_deadline(start, sent));
    const std::size_t bytes = co_await connection_->write_some(left);
    broken_ = bytes == 0;
    sent += bytes;
    const std::size_t from_head = std::min(bytes, left[0].size());
    left[0].remove_prefix(from_head);
    left[1].remove_prefix(bytes - from_head);
  }
}

std::string Session::head(int code, std::string_view content_type, HttpHeaders headers) {
  closing_ =
      runtime_.draining() || turn_.malformed || !reader_.is_complete() || !reader_.keeps_alive();
  headers.emplace_back("X-Request-Id", turn_.call->id());
  if (closing_) headers.emplace_back("Connection", "close");
  if (!content_type.empty()) headers.emplace_back("Content-Type", content_type);
  std::ranges::move(routes_.common_headers(turn_.origin), std::back_inserter(headers));
  return head_bytes(code, headers).erase(0, turn_.head_bytes_sent);
}

Session::Clock::time_point Session::transfer_deadline(Clock::time_point start,
                                                      std::size_t bytes_moved) const {
  const Timeouts& timeouts = runtime_.config().timeouts;
  return std::min(Clock::now() + timeouts.io, start + timeouts.for_transfer(bytes_moved));
}

}  // namespace forebeat::service
