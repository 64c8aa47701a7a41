#pragma once

#include <span>

#include "service/frame/method.h"

namespace forebeat::service {

// All of forebeatd: reads the flags, serves the methods until SIGTERM or SIGINT, finishes what it
// has accepted, and returns the exit code. Call it before any thread starts.
int serve(int argc, const char* const* argv, std::span<const Method> methods);

}  // namespace forebeat::service
