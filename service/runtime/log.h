#pragma once

// The server's log: one JSON object a line, on standard error. Thread-safe.

#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

#include "service/runtime/record.h"

namespace forebeat::service {

enum class LogLevel { kDebug, kInfo, kWarning, kError };

// `level` is "debug", "info", "warning" or "error".
void set_log_level(const std::string& level);

using LogFields = std::initializer_list<std::pair<std::string_view, std::string_view>>;
void log_event(LogLevel level, std::string_view event, LogFields fields = {});

void log_request(LogLevel level, const RequestRecord& record);

}  // namespace forebeat::service
