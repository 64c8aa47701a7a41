#include "service/runtime/log.h"

#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

#include <nlohmann/json.hpp>

namespace forebeat::service {
namespace {

using Json = nlohmann::ordered_json;

spdlog::logger& logger() {
  // Never destroyed: gRPC's threads may log while the process exits.
  static spdlog::logger* const kLogger = [] {
    auto* made = new spdlog::logger("", std::make_shared<spdlog::sinks::stderr_sink_mt>());
    made->set_pattern(R"({"time":"%Y-%m-%dT%H:%M:%S.%eZ","level":"%l",%v)",
                      spdlog::pattern_time_type::utc);
    return made;
  }();
  return *kLogger;
}

void write(LogLevel level, const Json& fields) {
  constexpr std::array kLevels = {spdlog::level::debug, spdlog::level::info, spdlog::level::warn,
                                  spdlog::level::err};
  const std::string text = fields.dump(-1, ' ', true, Json::error_handler_t::replace);
  // The pattern has already opened the object.
  logger().log(kLevels.at(static_cast<std::size_t>(level)), std::string_view(text).substr(1));
}

}  // namespace

void set_log_level(const std::string& level) { logger().set_level(spdlog::level::from_str(level)); }

void log_event(LogLevel level, std::string_view event, LogFields fields) {
  Json line = {{"event", event}};
  for (const auto& [name, value] : fields) line[std::string(name)] = value;
  write(level, line);
}

void log_request(LogLevel level, const RequestRecord& record) {
  const auto microseconds = std::chrono::duration_cast<std::chrono::microseconds>(record.duration);
  Json line;
  line["event"] = "request";
  line["request_id"] = record.id;
  line["transport"] = record.transport;
  line["method"] = record.route;
  line["status"] = record.status;
  if (!record.code.empty()) line["code"] = record.code;
  line["duration_ms"] = static_cast<double>(microseconds.count()) / 1000;
  line["input_bytes"] = record.input_bytes;
  line["output_bytes"] = record.output_bytes;
  line["peer"] = record.peer;
  write(level, line);
}

}  // namespace forebeat::service
