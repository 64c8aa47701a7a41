#include "service/http/request_reader.h"

#include <fmt/core.h>

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/url/parse.hpp>
#include <boost/url/url_view.hpp>
#include <limits>
#include <optional>
#include <string_view>
#include <vector>

#include "engine/base/text.h"
#include "engine/base/words.h"
#include "service/frame/errors.h"
#include "service/http/host.h"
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

absl::Status invalid_http(std::string_view fault) {
  return make_error(absl::StatusCode::kInvalidArgument, "invalid-http",
                    fmt::format("this is not a plain HTTP/1.1 request: {}", fault));
}

// Beast takes a body in any coding but "chunked" for no body, and so for the next request.
absl::Status check_codings(const http::request_header<>& header) {
  std::vector<std::string_view> codings;
  for (auto [field, end] = header.equal_range(http::field::transfer_encoding); field != end;
       ++field) {
    for (const std::string_view coding : split_trimmed(field->value(), ','))
      codings.push_back(coding);
  }
  if (codings.empty()) return absl::OkStatus();
  if (header.version() < 11) return invalid_http("HTTP/1.0 has no Transfer-Encoding");
  if (!equals_ignoring_case(codings.back(), "chunked")) {
    return invalid_http("Transfer-Encoding must end in chunked; send a compressed CIB as it is");
  }
  if (codings.size() == 1) return absl::OkStatus();
  return make_error(absl::StatusCode::kUnimplemented, "unsupported-transfer-coding",
                    "the only Transfer-Encoding is chunked; send a compressed CIB as it is");
}

absl::Status check_host(const http::request_header<>& header) {
  const std::size_t hosts = header.count(http::field::host);
  if (hosts == 0 && header.version() < 11) return absl::OkStatus();
  if (hosts == 1 && host_of(header[http::field::host])) return absl::OkStatus();
  return invalid_http("it must have one Host header, with a host and perhaps a port");
}

// A target may be a whole URL, whose host then overrules the header's.
void read_target(std::string_view target, HttpRequest& request) {
  const auto [path, query] = split_once(target, '?');
  request.path = path;
  request.query = query.value_or("");
  if (path.starts_with('/')) return;
  const auto url = boost::urls::parse_absolute_uri(path);
  if (!url || !url->has_authority() || url->has_userinfo()) return;
  request.host = std::string_view(url->encoded_host_and_port());
  request.path = url->encoded_path().empty() ? "/" : std::string_view(url->encoded_path());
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
  const bool had_header = has_header();
  parser->eager(had_header);
  boost::system::error_code error;
  input.consume(parser->put(input.data(), error));
  if (error == http::error::need_more) {
    // The lines between chunks have no limit of their own.
    return input.size() > kHeaderBytes ? header_too_large() : absl::OkStatus();
  }
  if (error == http::error::header_limit) return header_too_large();
  if (error) return invalid_http(error.message());
  if (had_header || !has_header()) return absl::OkStatus();
  absl::Status status = check_codings(parser->get());
  status.Update(check_host(parser->get()));
  return status;
}

bool RequestReader::has_header() const { return state_->parser->is_header_done(); }
bool RequestReader::is_complete() const { return state_->parser->is_done(); }

HttpRequest RequestReader::header() const {
  const auto& message = state_->parser->get();
  HttpRequest request{.verb = message.method_string(),
                      .host = message[http::field::host],
                      .accept = message[http::field::accept],
                      .authorization = message[http::field::authorization],
                      .content_encoding = message[http::field::content_encoding],
                      .content_type = message[http::field::content_type],
                      .if_none_match = message[http::field::if_none_match],
                      .origin = message[http::field::origin],
                      .request_id = message["X-Request-Id"]};
  read_target(message.target(), request);
  return request;
}

std::size_t RequestReader::announced_bytes() const {
  return state_->parser->content_length().value_or(0);
}

bool RequestReader::expects_continue() const {
  const std::string_view expectation = state_->parser->get()[http::field::expect];
  // HTTP/1.0 has no interim responses.
  return state_->parser->get().version() >= 11 && equals_ignoring_case(expectation, "100-continue");
}

bool RequestReader::keeps_alive() const {
  return understands_chunks() && state_->parser->keep_alive();
}
bool RequestReader::understands_chunks() const { return state_->parser->get().version() >= 11; }
std::size_t RequestReader::body_bytes() const { return state_->parser->get().body().size(); }
std::string RequestReader::take_body() { return std::move(state_->parser->get().body()); }

void RequestReader::drop_body() { std::string().swap(state_->parser->get().body()); }

}  // namespace forebeat::service
