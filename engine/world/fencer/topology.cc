#include "engine/world/fencer/topology.h"

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "engine/base/words.h"
#include "engine/cib/pattern.h"
#include "engine/model/working_set.h"

namespace forebeat::world {
namespace {

enum class Match : std::uint8_t { kNone, kIndirect, kName };

// The fencer reads only the nodes section, so a transient attribute does not count.
bool has_permanent_attribute(const Node& node, MaybeText name, MaybeText value) {
  if (node.element == nullptr) return false;
  for (const Element* set : node.element->children("instance_attributes")) {
    for (const Element* pair : set->children("nvpair")) {
      if (pair->attribute("name") == name && pair->attribute("value") == value) return true;
    }
  }
  return false;
}

Match match_of(const Element& level, const Node& node) {
  if (const MaybeText name = level.attribute("target")) {
    return equals_ignoring_case(name, node.name) ? Match::kName : Match::kNone;
  }
  if (const MaybeText text = level.attribute("target-pattern")) {
    const std::optional<Pattern> pattern = Pattern::compile(*text, level.source());
    return pattern && pattern->search(node.name) ? Match::kIndirect : Match::kNone;
  }
  return has_permanent_attribute(node, level.attribute("target-attribute"),
                                 level.attribute("target-value"))
             ? Match::kIndirect
             : Match::kNone;
}

// Tells apart the targets that match one node equally well.
std::string target_key(const Element& level) {
  return concat({level.attribute("target-pattern").value_or(""),
                 level.attribute("target-attribute").value_or(""), "=",
                 level.attribute("target-value").value_or("")});
}

}  // namespace

std::vector<FencingLevels> levels_for(const WorkingSet& cluster, const Node& node) {
  const Element* topology = cluster.section("fencing-topology");
  if (topology == nullptr) return {};
  std::map<std::string, std::map<int, FencingLevel>> by_target;
  Match closest = Match::kIndirect;
  for (const Element* element : topology->children("fencing-level")) {
    const Match match = match_of(*element, node);
    if (match < closest) continue;
    if (match > closest) by_target.clear();
    closest = match;
    const int index = parse_bounded_integer(element->attribute("index"), 0);
    FencingLevel& level = by_target[target_key(*element)]
                              .try_emplace(index, FencingLevel{element->source()})
                              .first->second;
    for (const std::string_view id : split_text(element->attribute("devices").value_or(""), ", ")) {
      level.devices.push_back(id);
    }
  }
  std::vector<FencingLevels> all;
  for (auto& [target, by_index] : by_target) {
    FencingLevels& levels = all.emplace_back();
    for (auto& [index, level] : by_index) levels.push_back(std::move(level));
  }
  return all;
}

}  // namespace forebeat::world
