#include <cstdlib>

#include "fuzz/targets.h"
#include "service/files/scenario_file.h"
#include "service/files/suite_file.h"

namespace forebeat {

bool fuzz_files(std::string_view bytes) {
  const bool is_scenario = service::read_scenario_file(bytes).ok();
  const absl::StatusOr<analysis::Suite> suite = service::read_suite_file(bytes);
  if (suite.ok() && !service::read_suite_file(service::write_suite_file(*suite)).ok()) std::abort();
  return is_scenario || suite.ok();
}

}  // namespace forebeat
