#include "engine/analysis/validate/storage.h"

#include <algorithm>
#include <array>
#include <deque>
#include <filesystem>
#include <map>
#include <set>
#include <span>
#include <string>

#include "absl/strings/str_replace.h"
#include "engine/base/words.h"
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

struct Software {
  std::string_view types;      // Of its agents and units, as a pattern.
  std::string_view parameter;  // That names another folder.
  std::string_view folders;    // Where distributions put its data.
};

constexpr std::array kSoftware = {
    Software{"pgsql|pgsqlms|postgresql.*", "pgdata", "/var/lib/pgsql /var/lib/postgresql"},
    Software{"mysqld?|mariadb", "datadir", "/var/lib/mysql"},
    Software{"apache2?|httpd|nginx", "", "/var/www /srv/www /usr/share/nginx/html"},
    Software{"nfsserver|nfs-server|nfs-kernel-server", "nfs_shared_infodir", "/var/lib/nfs"},
    Software{"rabbitmq-server", "", "/var/lib/rabbitmq"},
};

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

// Null if it is none of them.
const Software* software_of(const Resource& primitive) {
  static const std::deque<RE2> kTypes = [] {
    std::deque<RE2> types;
    for (const Software& each : kSoftware)
      types.emplace_back(concat({"(?:", each.types, R"()(?:\.service)?)"}));
    return types;
  }();
  const std::string type(primitive.definition->agent.type.value_or(""));
  const auto found =
      std::ranges::find_if(kTypes, [&](const RE2& each) { return RE2::FullMatch(type, each); });
  return found == kTypes.end() ? nullptr : &kSoftware.at(found - kTypes.begin());
}

// The mounts in the software's folders, and the innermost around each.
std::vector<const Resource*> mounts_for(const Software& software, const Providers& providers) {
  std::vector<const Resource*> mounts;
  for (const std::string_view folder : split_text(software.folders, " ")) {
    const auto* around = place_holding(folder, providers);
    for (const auto& place : providers) {
      if (&place == around || place.first.native().starts_with(concat({folder, "/"})))
        std::ranges::copy(place.second, std::back_inserter(mounts));
    }
  }
  return mounts;
}

// Of several servers of one kind, any may be the one that has the usual folder.
void add_usual_uses(WorkingSet& cluster, std::span<const Resource* const> primitives,
                    const Providers& providers, std::vector<StorageUse>& uses) {
  std::map<const Software*, std::vector<const Resource*>> servers;
  for (const Resource* each : primitives) {
    const Software* software = software_of(*each);
    if (software != nullptr && !parameters_of(cluster, *each, nullptr).find(software->parameter))
      servers[software].push_back(each);
  }
  for (const auto& [software, users] : servers) {
    const std::vector<const Resource*> mounts = mounts_for(*software, providers);
    for (const Resource* user : users) {
      if (!mounts.empty() && user->target_role != Role::kStopped)
        uses.push_back({user, "data", mounts, /*is_only_possible=*/users.size() > 1});
    }
  }
}

// No parameter names the disks of a volume group.
void add_volume_groups(std::span<const Resource* const> primitives, const Providers& providers,
                       std::vector<StorageUse>& uses) {
  const auto drbd = providers.find(kNumberedDrbd);
  if (drbd == providers.end()) return;
  for (const Resource* each : primitives) {
    if (is_one_of(each->definition->agent.type.value_or(""), {"LVM-activate", "LVM"}) &&
        each->target_role != Role::kStopped)
      uses.push_back({each, "volume group", drbd->second, /*is_only_possible=*/true});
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
  add_usual_uses(cluster, primitives, providers, uses);
  add_volume_groups(primitives, providers, uses);
  return uses;
}

}  // namespace forebeat::analysis
