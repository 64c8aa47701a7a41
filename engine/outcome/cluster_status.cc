#include "engine/outcome/cluster_status.h"

namespace forebeat {

std::string agent_text(const Agent& agent) {
  const bool has_provider = agent.provider && equals_ignoring_case(agent.standard, "ocf");
  return concat({agent.standard.value_or(""), ":", has_provider ? *agent.provider : "",
                 has_provider ? ":" : "", agent.type.value_or("")});
}

}  // namespace forebeat
