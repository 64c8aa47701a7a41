#pragma once

#include <span>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "engine/base/digest.h"
#include "engine/base/name_values.h"
#include "engine/base/text_arena.h"
#include "engine/base/text_map.h"
#include "engine/outcome/transition_graph.h"

namespace forebeat {

// Gives the attributes that an action's agent receives. Use one merger for a whole graph: it sorts
// each shared table once.
class AttributeMerger {
 public:
  // In byte order of their names. The list is valid until the next call.
  std::span<const NameValue> merge(const GraphAction& action);
  // Whether any list so far has had a name that XML does not allow.
  bool has_met_odd_names() const { return has_met_odd_names_; }

 private:
  using Layer = std::vector<NameValue>;

  const Layer& sorted_parameters(const NameValues& table);
  const Layer& sorted_meta(const NameValues& table);
  void add_parameters(const AttributeSources& sources);
  void add_meta(const GraphAction& action);
  Layer translate_meta(const NameValues& table);
  std::string_view meta_name(std::string_view configured);
  void add_weaker(std::span<const NameValue> layer);

  absl::flat_hash_map<const NameValues*, Layer> parameter_layers_;
  absl::flat_hash_map<const NameValues*, Layer> meta_layers_;
  TextMap<std::string_view> meta_names_;
  TextArena text_;
  Layer merged_;
  Layer spare_;
  bool has_met_odd_names_ = false;
};

// The op-digest that the history gets once the action has run.
std::string_view digest_of(const GraphAction& action, DigestCache& digests);

}  // namespace forebeat
