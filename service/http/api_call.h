#pragma once

// Calls a method on behalf of an HTTP request.

#include <functional>
#include <string>
#include <string_view>

#include "service/frame/method.h"
#include "service/http/exchange.h"

namespace forebeat::service {

// As in "application/xml".
std::string_view media_type(v1::Format format);

// Takes one of a response's JSON Lines as soon as it is ready.
using SendLine = std::function<void(std::string)>;

// Decodes the request, runs the method and encodes its answer or its error. With JSON Lines, the
// body that it returns follows the lines that were sent.
HttpResponse call_method(const Method& method, const CallContext& context, HttpRequest request,
                         std::string_view request_id, const SendLine& send_line);

}  // namespace forebeat::service
