#include <cstdlib>

#include "fuzz/targets.h"
#include "service/core/scenario_file.h"
#include "service/core/suite_file.h"

namespace forebeat {

bool fuzz_files(std::string_view bytes) {
  const bool is_scenario = read_scenario_file(bytes).ok();
  const absl::StatusOr<Suite> suite = read_suite_file(bytes);
  if (suite.ok() && !read_suite_file(write_suite_file(*suite)).ok()) std::abort();
  return is_scenario || suite.ok();
}

}  // namespace forebeat
