#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

#include "service/frame/context.h"
#include "service/runtime/lane.h"
#include "service/runtime/record.h"

namespace forebeat::service {

// The server's Prometheus metrics. Every label has a small, fixed set of values. Thread-safe.
class Metrics : public Observer {
 public:
  Metrics();
  ~Metrics() override;

  void stage_took(std::string_view stage, std::chrono::nanoseconds time) override;
  void graph_built(std::size_t actions) override;

  void request_finished(const RequestRecord& record);
  void connection_refused();

  // Gauges are set just before each scrape.
  void set_load(std::string_view lane, const Lane::Load& load);
  void set_buffered_bytes(std::size_t bytes);

  // In Prometheus's text format.
  std::string text();

 private:
  struct Families;
  std::unique_ptr<Families> families_;
};

}  // namespace forebeat::service
