#pragma once

// The models that an analysis can choose from: the user's own, and those built into the program.

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "engine/base/embedded_file.h"
#include "engine/world/agents/model.h"

namespace forebeat::world::agents {

using SharedModel = std::shared_ptr<const Model>;

// The files of engine/world/agents/models.
std::span<const EmbeddedFile> built_in_files();

// What a promotable agent gets when no other model applies: its scores stay as they are.
const SharedModel& default_model();

// A value that any number of threads may read. A built-in model is parsed when it is first asked
// for, once for the life of the program.
class Catalogue {
 public:
  Catalogue() = default;
  // Takes the YAML of the user's models. Throws a Refusal for a faulty one.
  explicit Catalogue(std::span<const std::string> texts);

  // In the order in which to try them: the user's, last first, and then the built-in one. The
  // default model is not among them.
  std::vector<SharedModel> models_for(const Agent& agent) const;

 private:
  std::vector<SharedModel> own_;
};

}  // namespace forebeat::world::agents
