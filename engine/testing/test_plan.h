#pragma once

#include <string>
#include <string_view>

#include "engine/testing/test_cib.h"
#include "engine/testing/test_job.h"

namespace forebeat {

// The scheduler's answer for a small CIB, in forms that a test can state in one line.
class TestPlan {
 public:
  // NOLINTNEXTLINE(google-explicit-constructor): `const TestPlan plan = cib` reads best.
  TestPlan(const TestCib& cib) : TestPlan(cib.xml(), {}) {}
  // With the job's release, events and execution.
  TestPlan(const std::string& cib, simulate::SimulateJob job);

  // "Start web (node1); Stop db (node2) due to node availability".
  std::string decisions() const;
  // The status lines that hold `part`: "web (ocf:heartbeat:Dummy): Started node1".
  std::string status(std::string_view part) const;
  // Likewise for the whole report.
  std::string report(std::string_view part) const;
  // The table that the primitive was last placed by: "node1=0 node2=-INFINITY".
  std::string scores(std::string_view primitive) const;
  // "db:0=node1/10 db:1=node2/5", best first.
  std::string promotion_ranks() const;

  // Actions are named as in the dot file: "web_start_0 node1". All three are about the graph.
  std::string actions(std::string_view part = "") const;
  // Also those that are only drawn, because they cannot run.
  bool draws(std::string_view part) const { return contains(result_.dot, part); }
  bool waits(std::string_view then, std::string_view first) const;
  // The value of an attribute, such as CRM_meta_timeout, of the first action with that key.
  std::string attribute(std::string_view key, std::string_view name) const;

  std::string recheck_by() const;
  // The codes of the scheduler's diagnostics, or of its refusal.
  const std::string& codes() const { return codes_; }

 private:
  JobResult result_;
  std::string codes_;
};

// XML for a set of name=value pairs: meta({{"priority", "5"}}).
std::string meta(std::initializer_list<NameValue> pairs);
std::string parameters(std::initializer_list<NameValue> pairs);
std::string utilization(std::initializer_list<NameValue> pairs);

}  // namespace forebeat
