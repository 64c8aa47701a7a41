#include "engine/analysis/check/roster.h"

#include <algorithm>
#include <map>
#include <utility>

#include "engine/base/text.h"
#include "engine/base/words.h"

namespace forebeat::analysis {
namespace {

using Parts = std::vector<const Snapshot::Resource*>;

// A bundle runs when what is inside it does, or its containers if they hold no resource.
Parts serving_parts(Parts parts) {
  if (parts.size() == 1) return parts;
  std::erase_if(parts, [](const Snapshot::Resource* part) { return !part->reported_as.empty(); });
  if (parts.size() > 1) std::erase_if(parts, [](const auto* part) { return part->bundle; });
  return parts;
}

bool is_promoted(const Copy& copy) {
  return std::ranges::all_of(copy, [](const auto* each) { return each->role == Role::kPromoted; });
}

}  // namespace

std::set<std::string_view> places_of(const std::vector<Copy>& copies) {
  std::set<std::string_view> places;
  for (const Copy& copy : copies) {
    for (const Instance* instance : copy) places.insert(instance->place());
  }
  return places;
}

Roster::Roster(Snapshot snapshot) : snapshot_(std::move(snapshot)) {
  for (const Snapshot::Node& node : snapshot_.nodes) {
    if (node.online && !node.unclean) clean_nodes_.insert(node.name);
  }
  for (const Snapshot::Resource& resource : snapshot_.resources) index(resource);
  for (const Snapshot::Resource& helper : snapshot_.helpers) index(helper);
}

void Roster::index(const Snapshot::Resource& resource) {
  selections_[resource.id].parts.push_back(&resource);
  for (const std::string& holder : resource.holders) selections_[holder].parts.push_back(&resource);
  for (std::uint32_t number = 0; number < resource.unique_ids.size(); ++number) {
    const auto add = [&](const std::string& name) {
      selections_[name].parts.push_back(&resource);
      selections_[name].number = number;
    };
    add(resource.unique_ids[number]);
    if (!resource.group.empty()) add(concat({resource.group, ":", std::to_string(number)}));
  }
}

const Roster::Selection& Roster::selection(std::string_view resource) const {
  static const Selection nothing;
  const auto found = selections_.find(std::string(resource));
  return found != selections_.end() ? found->second : nothing;
}

bool Roster::is_promotable(std::string_view resource) const {
  return std::ranges::any_of(selection(resource).parts, &Snapshot::Resource::promotable);
}

std::vector<std::string_view> Roster::names() const {
  std::vector<std::string_view> names;
  names.reserve(selections_.size());
  for (const auto& [name, ignored] : selections_) names.push_back(name);
  std::ranges::sort(names);
  return names;
}

bool Roster::serves(const Instance& instance) const {
  return (instance.working || instance.failure_ignored) && instance.role >= Role::kStarted &&
         clean_nodes_.contains(instance.node);
}

std::vector<Copy> Roster::working(const Target& target) const {
  const Selection& chosen = selection(target.resource.text);
  const Parts parts = serving_parts(chosen.parts);
  std::vector<Copy> copies;
  std::map<std::uint32_t, Copy> groups;  // By number.
  for (std::size_t member = 0; member < parts.size(); ++member) {
    for (const Instance& instance : parts[member]->instances) {
      if (!serves(instance) || instance.number != chosen.number.value_or(instance.number)) continue;
      if (parts.size() == 1) {
        copies.push_back({&instance});
      } else if (groups[instance.number].size() == member) {
        groups[instance.number].push_back(&instance);
      }
    }
  }
  for (auto& [number, members] : groups) {
    if (members.size() == parts.size()) copies.push_back(std::move(members));
  }
  if (target.role != Role::kUnknown) {
    std::erase_if(copies, [&](const Copy& copy) {
      return is_promoted(copy) != (target.role == Role::kPromoted);
    });
  }
  return copies;
}

std::vector<Copy> Roster::active(std::string_view resource) const {
  const Selection& chosen = selection(resource);
  std::set<std::string_view> seen;
  std::vector<Copy> copies;
  for (const Snapshot::Resource* part : chosen.parts) {
    for (const Instance& instance : part->instances) {
      if (instance.number != chosen.number.value_or(instance.number)) continue;
      const Snapshot::Node& node = *snapshot_.find_node(instance.node);
      const bool is_active = node.online || node.unclean || part->unmanaged || part->maintenance;
      if (is_active && seen.insert(instance.node).second) copies.push_back({&instance});
    }
  }
  return copies;
}

std::vector<std::string_view> Roster::effect_names(std::string_view resource) const {
  std::vector<std::string_view> names;
  for (const Snapshot::Resource* part : selection(resource).parts) {
    names.emplace_back(part->reported_as.empty() ? part->id : part->reported_as);
  }
  return names;
}

std::string_view Roster::node(const Mention& name) const {
  std::vector<std::string_view> known;
  for (const Snapshot::Node& each : snapshot_.nodes) {
    if (equals_ignoring_case(each.name, name.text)) return each.name;
    known.push_back(each.name);
  }
  refuse_unknown("node", name.text, known, name.line);
}

std::string Roster::names_of(const std::vector<Copy>& copies) const {
  const std::set<std::string_view> places = places_of(copies);
  std::vector<std::string> names;
  for (const Snapshot::Node& each : snapshot_.nodes) {
    if (places.contains(each.name)) names.push_back(each.name);
  }
  return list_text(names);
}

}  // namespace forebeat::analysis
