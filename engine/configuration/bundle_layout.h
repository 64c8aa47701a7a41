#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/model/working_set.h"

namespace forebeat {

// What a <bundle> says about its containers.
struct BundleLayout {
  struct Mount {
    std::string_view source;
    std::string_view target;
    MaybeText options;
    bool per_replica = false;  // The source is a directory under `source`.
  };
  struct Port {
    std::string_view outside;
    std::string_view inside;
  };

  // Gives nullopt, with an error, if the bundle is unusable.
  static std::optional<BundleLayout> read(WorkingSet& cluster, const Element& bundle);

  // "ID-NUMBER".
  std::string replica_name(std::size_t replica) const;
  // Gives each replica its address, and builds the map of them that every container gets.
  void assign_addresses(WorkingSet& cluster, std::vector<Replica>& all);
  // The container's parameters run_opts and mount_points.
  std::string run_options(std::size_t replica, MaybeText address) const;
  std::string mount_points(std::size_t replica) const;

  std::string_view id;
  const Element* engine = nullptr;  // <docker>, <podman> or <rkt>.
  const Element* primitive = nullptr;
  int max_promoted = 0;
  int replicas = 1;
  int replicas_per_host = 1;
  bool unique = false;

  MaybeText first_address;
  MaybeText host_interface;
  std::string_view netmask = "32";
  std::string_view control_port = "3121";
  bool add_host = true;
  std::vector<Port> ports;
  std::vector<Mount> mounts;
  std::string host_map;
};

}  // namespace forebeat
