#include "engine/world/agents/models_in_use.h"

#include "engine/world/agents/service.h"

namespace forebeat::world::agents {

std::vector<ModelInUse> models_in_use(const Memory& memory) {
  std::vector<ModelInUse> models;
  for (const auto& [id, service] : memory.services()) {
    models.push_back({id, service->type, service->chosen->release, memory.is_modelled(id)});
  }
  return models;
}

}  // namespace forebeat::world::agents
