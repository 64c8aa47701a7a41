#pragma once

#include <grpcpp/support/byte_buffer.h>

#include "service/frame/method.h"

namespace forebeat::service {

// Parses a request and empties `bytes`. Before it builds anything, it refuses one that holds too
// many values, or a field that this release does not know.
void parse_request(grpc::ByteBuffer& bytes, Message& request);

}  // namespace forebeat::service
