#pragma once

// Hash tables keyed by views, for the engine's hot paths. Their order differs from run to run, and
// an insertion may move their entries.

#include <cstddef>
#include <string_view>

#include "absl/container/flat_hash_map.h"
#include "absl/hash/hash.h"
#include "absl/strings/string_view.h"
#include "engine/base/text.h"

namespace forebeat {

// Debian's Abseil has a view type of its own, and hands the standard one to the slower std::hash.
struct TextHash {
  std::size_t operator()(std::string_view text) const {
    return absl::Hash<absl::string_view>()({text.data(), text.size()});
  }
};

struct SameText {
  bool operator()(std::string_view a, std::string_view b) const { return same_name(a, b); }
};

template <typename Value>
using TextMap = absl::flat_hash_map<std::string_view, Value, TextHash, SameText>;

}  // namespace forebeat
