#pragma once

#include <span>
#include <string>

#include "service/frame/method.h"

namespace forebeat::service {

// An OpenAPI 3.0 document of the HTTP routes, made from the .proto files and their comments.
std::string openapi_document(std::span<const Method> methods);

}  // namespace forebeat::service
