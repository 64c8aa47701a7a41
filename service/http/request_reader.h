#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>

#include "absl/status/status.h"
#include "service/http/exchange.h"

namespace forebeat::service {

// Parses the requests of one connection from whatever bytes have arrived.
class RequestReader {
 public:
  RequestReader();
  ~RequestReader();

  // Moves on to the next request, of which some may have arrived already.
  void start();

  // Where to put more input, and how much was put there.
  std::span<char> room();
  void received(std::size_t bytes);
  bool has_input() const;

  // Consumes input. It pauses at the end of the header, and goes into the body when called again.
  // After a failure, nothing tells where the next request starts.
  absl::Status parse();
  bool has_header() const;
  bool is_complete() const;

  // The rest need the header.
  HttpRequest header() const;
  std::size_t announced_bytes() const;  // 0 if the body is chunked.
  bool expects_continue() const;
  bool keeps_alive() const;
  bool understands_chunks() const;
  std::size_t body_bytes() const;
  std::string take_body();
  // Frees a body that is not wanted after all. Nothing more may be parsed.
  void drop_body();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace forebeat::service
