#include "service/http/response_writer.h"

#include <boost/beast/core/buffers_to_string.hpp>
#include <boost/beast/http/chunk_encode.hpp>
#include <boost/beast/http/fields.hpp>

#include "absl/time/clock.h"
#include "absl/time/time.h"

namespace forebeat::service {

namespace http = boost::beast::http;
using boost::beast::buffers_to_string;

std::string head_bytes(int code, const HttpHeaders& headers) {
  constexpr unsigned kVersion = 11;
  http::fields fields;
  fields.insert(http::field::date,
                absl::FormatTime("%a, %d %b %Y %H:%M:%S GMT", absl::Now(), absl::UTCTimeZone()));
  for (const auto& [name, value] : headers) fields.insert(name, value);
  return buffers_to_string(
      http::fields::writer(fields, kVersion, static_cast<unsigned>(code)).get());
}

std::string chunk_bytes(std::string_view data) {
  if (data.empty()) return buffers_to_string(http::make_chunk_last());
  return buffers_to_string(http::make_chunk(boost::asio::buffer(data)));
}

}  // namespace forebeat::service
