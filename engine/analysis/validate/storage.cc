#include "engine/analysis/validate/storage.h"

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>
#include <string>

#include "absl/strings/str_replace.h"
#include "engine/model/parameters.h"
#include "engine/model/resource_queries.h"
#include "re2/re2.h"

namespace forebeat::analysis {
namespace {

using Path = std::filesystem::path;
using Providers = std::map<Path, std::vector<const Resource*>>;

constexpr std::size_t kLongestPath = 4096;
// Which DRBD resource has which number is in drbd.conf, so any may provide this.
constexpr std::string_view kNumberedDrbd = "/dev/drbdN";

// In one spelling. Empty if the value is no absolute path.
Path path_in(std::string_view value) {
  static const RE2 kDrbd(R"(/dev/drbd\d+)");
  static const RE2 kMapper("/dev/mapper/((?:[^-]|--)+)-(.+)");
  if (!value.starts_with('/') || value.size() > kLongestPath) return {};
  const std::string text(value);
  if (RE2::FullMatch(text, kDrbd)) return kNumberedDrbd;
  if (std::string group, volume; RE2::FullMatch(text, kMapper, &group, &volume))
    return Path("/dev") / absl::StrReplaceAll(group, {{"--", "-"}}) / volume;
  return (Path(text) / "").lexically_normal().parent_path();
}

std::vector<Path> places_provided(const Resource& primitive, const NameValues& parameters) {
  const MaybeText type = primitive.definition->agent.type;
  const auto named = [&](std::string_view folder, std::string_view parameter) {
    const std::string_view name = parameters.find(parameter).value_or("");
    return name.empty() ? Path() : path_in(concat({folder, name}));
  };
  if (type == "Filesystem") return {named("", "directory")};
  if (type == "LVM-activate") return {named("/dev/", "vgname")};
  if (type == "LVM") return {named("/dev/", "volgrpname")};
  if (type == "drbd" && top(primitive).promotable)
    return {kNumberedDrbd, named("/dev/drbd/by-res/", "drbd_resource")};
  return {};
}

// The paths of a bundle's primitive are inside its container.
std::vector<const Resource*> configured_primitives(const WorkingSet& cluster) {
  std::vector<const Resource*> primitives;
  std::set<const Definition*> seen;
  for (const Resource* resource : cluster.resources) {
    for_each_primitive(*resource, [&](const Resource& each) {
      if (!each.orphan && !each.fence_device && !is_bundled(each) &&
          seen.insert(each.definition).second)
        primitives.push_back(&each);
    });
  }
  return primitives;
}

// The innermost place that holds the path, or null.
const Providers::value_type* place_holding(Path path, const Providers& providers) {
  for (; path.has_relative_path(); path = path.parent_path()) {
    if (const auto found = providers.find(path); found != providers.end()) return &*found;
  }
  return nullptr;
}

void add_uses(const Resource& user, const NameValues& parameters, const Providers& providers,
              std::vector<StorageUse>& uses) {
  const MaybeText type = user.definition->agent.type;
  // It closes a port before the mount, and has the directory only for when it opens it again.
  if (type == "portblock") return;
  if (user.target_role == Role::kStopped) return;
  std::set<const Path*> used;
  for (const auto& [name, value] : parameters) {
    const bool is_mount_point = type == "Filesystem" && name == "directory";
    const Path path = path_in(value);
    const auto* place = place_holding(is_mount_point ? path.parent_path() : path, providers);
    if (place != nullptr && std::ranges::count(place->second, &user) == 0 &&
        used.insert(&place->first).second)
      uses.push_back({&user, name, place->second});
  }
}

}  // namespace

std::vector<StorageUse> storage_uses(WorkingSet& cluster) {
  const std::vector<const Resource*> primitives = configured_primitives(cluster);
  Providers providers;
  for (const Resource* each : primitives) {
    for (const Path& place : places_provided(*each, parameters_of(cluster, *each, nullptr)))
      providers[place].push_back(each);
  }
  std::vector<StorageUse> uses;
  if (providers.empty()) return uses;
  for (const Resource* each : primitives)
    add_uses(*each, parameters_of(cluster, *each, nullptr), providers, uses);
  return uses;
}

}  // namespace forebeat::analysis
