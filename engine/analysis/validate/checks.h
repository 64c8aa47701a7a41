#pragma once

// What validation looks for, beyond what reading and scheduling report.

#include <string>
#include <string_view>
#include <vector>

#include "engine/analysis/validate/validate.h"
#include "engine/cib/document.h"

namespace forebeat {
struct WorkingSet;
}  // namespace forebeat

namespace forebeat::analysis {

// Collects findings, with the repeats and the excess dropped as Diagnostics does.
class Findings {
 public:
  void add(const Finding& finding);
  void error(std::string_view code, Source source, std::string message, std::string fix);
  void risk(std::string_view code, Source source, std::string message, std::string fix);

  std::vector<Finding> take() && { return std::move(list_); }

 private:
  Diagnostics admitted_;
  std::vector<Finding> list_;
};

// Whether a diagnostic of the scheduler is about the state of the cluster, not its configuration.
bool is_about_state(std::string_view code);
// Whether the reader or one of the checks below reports the same more precisely.
bool is_found_elsewhere(std::string_view code);

// Names that Pacemaker does not know but nearly does, and values that it cannot read.
void check_settings(const Element& configuration, Findings& findings);

// The rest need a cluster that has been scheduled.
void check_references(WorkingSet& cluster, Findings& findings);
void check_orders(WorkingSet& cluster, Findings& findings);
void check_leftovers(WorkingSet& cluster, Findings& findings);
void check_fencing(WorkingSet& cluster, Findings& findings);

}  // namespace forebeat::analysis
