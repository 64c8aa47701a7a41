#include <cstdlib>

#include "engine/base/refusal.h"
#include "engine/world/agents/model_reader.h"
#include "engine/world/quorum/corosync_conf.h"
#include "fuzz/targets.h"
#include "service/files/scenario_file.h"
#include "service/files/suite_file.h"

namespace forebeat {

bool fuzz_files(std::string_view bytes) {
  if (!refusal_of([&] { world::agents::read_model(bytes); })) return true;
  if (!refusal_of([&] { world::read_corosync_conf(bytes); })) return true;
  const bool is_scenario = !refusal_of([&] { service::read_scenario_file(bytes); });
  analysis::Suite suite;
  if (refusal_of([&] { suite = service::read_suite_file(bytes); })) return is_scenario;
  if (refusal_of([&] { service::read_suite_file(service::write_suite_file(suite)); })) std::abort();
  return true;
}

}  // namespace forebeat
