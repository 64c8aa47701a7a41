#include "engine/world/fencer/readings.h"

namespace forebeat::world {

void FencerReadings::note_edit(const Document& before, const Document& after, EpochSeconds now) {
  const auto is_same = [&](std::string_view section) {
    return same_tree(*before.root().child("configuration")->child(section),
                     *after.root().child("configuration")->child(section));
  };
  if (!is_same("resources") || !is_same("constraints")) {
    *this = {};
    read_at_ = now;
  } else if (outdated_ == nullptr && !(is_same("nodes") && is_same("crm_config"))) {
    outdated_ = std::make_shared<const Document>(before);
  }
}

void FencerReadings::note_start(std::string_view node, const Document& cib) {
  if (outdated_ != nullptr)
    read_at_start_[std::string(node)] = std::make_shared<const Document>(cib);
}

const Document* FencerReadings::outdated_for(std::string_view node) const {
  const auto own = read_at_start_.find(node);
  return (own != read_at_start_.end() ? own->second : outdated_).get();
}

}  // namespace forebeat::world
