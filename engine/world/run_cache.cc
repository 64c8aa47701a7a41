#include "engine/world/run_cache.h"

#include "engine/model/working_set.h"

namespace forebeat::world {
namespace {

bool has_input(const Run* run, const Situation& situation) {
  return run != nullptr && run->cluster().now() == situation.now() &&
         same_tree(run->cluster().document.root(), situation.cib.root());
}

}  // namespace

std::shared_ptr<Run> RunCache::load(const Situation& situation) {
  if (has_input(loaded_.get(), situation)) {
    // A budget is for one scenario, on one thread.
    loaded_->cluster().budget = Budget(situation.environment.limits);
  } else {
    loaded_ = std::make_shared<Run>(load_run(situation));
  }
  return loaded_;
}

const Decided* RunCache::find(const Situation& situation) const {
  return has_input(decided_.run.get(), situation) ? &decided_ : nullptr;
}

}  // namespace forebeat::world
