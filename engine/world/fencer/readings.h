#pragma once

// A fencer reads the configuration when it starts, and when resources or constraints change. It
// misses edits of node attributes and options, and dates that pass.

#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "engine/base/values.h"
#include "engine/cib/document.h"

namespace forebeat::world {

// What a scenario has shown of that. A CIB shows nothing.
class FencerReadings {
 public:
  bool operator==(const FencerReadings&) const = default;

  void note_edit(const Document& before, const Document& after, EpochSeconds now);
  void note_start(std::string_view node, const Document& cib);

  // The CIB as the node's fencer last read it, or null if it has missed no edit.
  const Document* outdated_for(std::string_view node) const;
  // When they all last read it, or 0.
  EpochSeconds read_at() const { return read_at_; }

 private:
  std::shared_ptr<const Document> outdated_;
  // Of the nodes that have started since that was current.
  std::map<std::string, std::shared_ptr<const Document>, std::less<>> read_at_start_;
  EpochSeconds read_at_ = 0;
};

}  // namespace forebeat::world
