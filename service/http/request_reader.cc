#include "service/http/request_reader.h"

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>
#include <limits>
#include <optional>

#include "engine/base/text.h"
#include "engine/base/words.h"
#include "service/frame/errors.h"
#include "service/runtime/header_text.h"

namespace forebeat::service {
namespace {

namespace http = boost::beast::http;

constexpr std::size_t kHeaderBytes = std::size_t{60} << 10;
constexpr std::size_t kHeaderRead = std::size_t{4} << 10;
constexpr std::size_t kBodyRead = std::size_t{64} << 10;

absl::Status header_too_large() {
  return make_error(absl::StatusCode::kResourceExhausted, "header-too-large",
                    "the URL and headers are larger than the limit of 60 KiB; send a JSON body");
}

}  // namespace

struct RequestReader::State {
  boost::beast::flat_buffer input;
  std::optional<http::request_parser<http::string_body>> parser;
};

RequestReader::RequestReader() : state_(std::make_unique<State>()) {}
RequestReader::~RequestReader() = default;

void RequestReader::start() {
  auto& parser = state_->parser.emplace();
  parser.header_limit(kHeaderBytes);
  // The caller judges the body's size, as it does for gRPC.
  parser.body_limit(std::numeric_limits<std::uint64_t>::max());
  state_->input.shrink_to_fit();
}

std::span<char> RequestReader::room() {
  const auto buffer = state_->input.prepare(has_header() ? kBodyRead : kHeaderRead);
  return {static_cast<char*>(buffer.data()), buffer.size()};
}

void RequestReader::received(std::size_t bytes) { state_->input.commit(bytes); }
bool RequestReader::has_input() const { return state_->input.size() > 0; }

absl::Status RequestReader::parse() {
  if (!has_input()) return absl::OkStatus();
  auto& [input, parser] = *state_;
  parser->eager(has_header());
  boost::system::error_code error;
  input.consume(parser->put(input.data(), error));
  if (error == http::error::need_more) {
    // The lines between chunks have no limit of their own.
    return input.size() > kHeaderBytes ? header_too_large() : absl::OkStatus();
  }
  if (error == http::error::header_limit) return header_too_large();
  if (!error) return absl::OkStatus();
  return make_error(absl::StatusCode::kInvalidArgument, "invalid-http",
                    "this is not a plain HTTP/1.1 request: " + error.message());
}

bool RequestReader::has_header() const { return state_->parser->is_header_done(); }
bool RequestReader::is_complete() const { return state_->parser->is_done(); }

HttpRequest RequestReader::header() const {
  const auto& message = state_->parser->get();
  const auto [path, query] = split_once(message.target(), '?');
  return {.verb = message.method_string(),
          .path = std::string(path),
          .query = std::string(query.value_or("")),
          .accept = message[http::field::accept],
          .authorization = message[http::field::authorization],
          .content_encoding = message[http::field::content_encoding],
          .content_type = message[http::field::content_type],
          .if_none_match = message[http::field::if_none_match],
          .origin = message[http::field::origin],
          .request_id = message["X-Request-Id"]};
}

std::size_t RequestReader::announced_bytes() const {
  return state_->parser->content_length().value_or(0);
}

bool RequestReader::expects_continue() const {
  const std::string_view expectation = state_->parser->get()[http::field::expect];
  return equals_ignoring_case(expectation, "100-continue");
}

bool RequestReader::keeps_alive() const {
  return understands_chunks() && state_->parser->keep_alive();
}
bool RequestReader::understands_chunks() const { return state_->parser->get().version() >= 11; }
std::size_t RequestReader::body_bytes() const { return state_->parser->get().body().size(); }
std::string RequestReader::take_body() { return std::move(state_->parser->get().body()); }

std::string_view reason_phrase(int code) {
  return http::obsolete_reason(http::int_to_status(code));
}

}  // namespace forebeat::service
