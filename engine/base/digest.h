#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "engine/base/arena.h"
#include "engine/base/name_values.h"
#include "engine/base/text_arena.h"

namespace forebeat {

// Whether a parameter counts in an operation's digest. No CRM_meta_ name does.
bool is_digested_parameter(std::string_view name);

// The MD5, in hexadecimal, that Pacemaker records for exactly these parameters, in any order.
std::string digest_parameters(std::vector<NameValue> parameters);

// Digests each list of parameters once. Instances, operations and even resources mostly have the
// same. It keeps views of their text.
class DigestCache {
 public:
  // As digest_parameters. The text lasts as long as the cache.
  std::string_view of(std::span<const NameValue> parameters);

 private:
  using Parameters = std::span<const NameValue>;

  struct Hash {
    std::size_t operator()(Parameters parameters) const;
  };
  struct Same {
    bool operator()(Parameters a, Parameters b) const;
  };

  Arena lists_;
  TextArena sums_;
  absl::flat_hash_map<Parameters, std::string_view, Hash, Same> known_;
};

}  // namespace forebeat
