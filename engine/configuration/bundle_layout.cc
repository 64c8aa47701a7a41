#include "engine/configuration/bundle_layout.h"

#include <algorithm>
#include <array>

#include "engine/base/rules.h"

namespace forebeat {
namespace {

// The dotted quad after this one, if there is any.
std::optional<std::string> next_address(std::string_view text) {
  constexpr std::int64_t kLastBeforeCarry = 253;
  std::array<std::int64_t, 4> parts{};
  for (std::int64_t& part : parts) {
    if (&part != parts.data()) {
      if (!text.starts_with('.')) return std::nullopt;
      text.remove_prefix(1);
    }
    const std::optional<std::int64_t> number = take_integer(text);
    if (!number) return std::nullopt;
    part = *number;
  }
  if (parts[2] > kLastBeforeCarry) return std::nullopt;
  if (parts[3] > kLastBeforeCarry) {
    ++parts[2];
    parts[3] = 0;
  }
  return concat({std::to_string(parts[0]), ".", std::to_string(parts[1]), ".",
                 std::to_string(parts[2]), ".", std::to_string(parts[3] + 1)});
}

void read_counts(BundleLayout& layout) {
  const Element& engine = *layout.engine;
  layout.max_promoted = parse_bounded_integer(engine.attribute("promoted-max"), 0);
  const MaybeText replicas = engine.attribute("replicas");
  layout.replicas =
      replicas ? parse_bounded_integer(replicas, 1) : std::max(layout.max_promoted, 1);
  layout.replicas_per_host = parse_bounded_integer(engine.attribute("replicas-per-host"), 1);
  layout.unique = layout.replicas_per_host > 1;
}

void read_network(WorkingSet& cluster, const Element& network, BundleLayout& layout) {
  layout.first_address = network.attribute("ip-range-start");
  layout.host_interface = network.attribute("host-interface");
  layout.netmask = network.attribute("host-netmask").value_or(layout.netmask);
  layout.control_port = network.attribute("control-port").value_or(layout.control_port);
  layout.add_host = !is_false(network.attribute("add-host"));
  for (const Element* mapping : network.children("port-mapping")) {
    const MaybeText port = mapping->attribute("port");
    const std::string_view outside = port.value_or(mapping->attribute("range").value_or(""));
    if (outside.empty()) {
      cluster.diagnostics.error("invalid-port-mapping", mapping->source(),
                                "a <port-mapping> without a port or range is ignored");
      continue;
    }
    layout.ports.push_back(
        {outside, port ? mapping->attribute("internal-port").value_or(outside) : outside});
  }
}

void read_storage(WorkingSet& cluster, const Element& storage, BundleLayout& layout) {
  for (const Element* mapping : storage.children("storage-mapping")) {
    const MaybeText shared = mapping->attribute("source-dir");
    const MaybeText source = shared ? shared : mapping->attribute("source-dir-root");
    const MaybeText target = mapping->attribute("target-dir");
    if (!source || !target) {
      cluster.diagnostics.error("invalid-storage-mapping", mapping->source(),
                                "a <storage-mapping> without a source or a target is ignored");
      continue;
    }
    layout.mounts.push_back({*source, *target, mapping->attribute("options"), !shared});
  }
}

// What Pacemaker Remote needs inside the container.
void add_remote_mappings(BundleLayout& layout) {
  constexpr std::string_view kKey = "/etc/pacemaker/authkey";
  constexpr std::string_view kLogs = "/var/log";
  layout.mounts.push_back({kKey, kKey});
  if (std::ranges::count(layout.mounts, kLogs, &BundleLayout::Mount::target) == 0) {
    layout.mounts.push_back({"/var/log/pacemaker/bundles", kLogs, std::nullopt, true});
  }
  layout.ports.push_back({layout.control_port, layout.control_port});
}

std::string source_of(const BundleLayout::Mount& mount, std::string_view replica) {
  return mount.per_replica ? concat({mount.source, "/", replica}) : std::string(mount.source);
}

// The options for mounts and ports. podman takes the same.
std::string docker_mappings(const BundleLayout& layout, std::string_view replica,
                            MaybeText address) {
  std::string text;
  for (const BundleLayout::Mount& mount : layout.mounts) {
    text += concat({" -v ", source_of(mount, replica), ":", mount.target});
    if (mount.options) text += concat({":", *mount.options});
  }
  for (const BundleLayout::Port& port : layout.ports) {
    if (address) {
      text += concat({" -p ", *address, ":", port.outside, ":", port.inside});
    } else if (layout.engine->attribute("network") != "host") {
      text += concat({" -p ", port.outside, ":", port.inside});
    }
  }
  return text;
}

std::string rkt_mappings(const BundleLayout& layout, std::string_view replica, MaybeText address) {
  std::string text;
  int number = 0;
  for (const BundleLayout::Mount& mount : layout.mounts) {
    const std::string volume = "vol" + std::to_string(number++);
    text += concat({" --volume ", volume, ",kind=host,source=", source_of(mount, replica)});
    if (mount.options) text += concat({",", *mount.options});
    text += concat({" --mount volume=", volume, ",target=", mount.target});
  }
  for (const BundleLayout::Port& port : layout.ports) {
    text += concat(
        {" --port=", port.inside, ":", address.value_or(""), address ? ":" : "", port.outside});
  }
  return text;
}

bool is_reachable(WorkingSet& cluster, const Element& bundle, BundleLayout& layout) {
  if (layout.first_address) return true;
  const Element* network = bundle.child("network");
  if (network == nullptr || !network->attribute("control-port")) {
    cluster.diagnostics.error(
        "unreachable-bundle", bundle.source(),
        concat({layout.id, " has a primitive, so it needs an ip-range-start or a control-port"}));
    return false;
  }
  if (layout.replicas_per_host > 1) {
    cluster.diagnostics.error(
        "replicas-per-host-ignored", bundle.source(),
        concat(
            {layout.id, " has no ip-range-start, so it can have only one replica on each host"}));
    layout.replicas_per_host = 1;
  }
  return true;
}

}  // namespace

std::optional<BundleLayout> BundleLayout::read(WorkingSet& cluster, const Element& bundle) {
  BundleLayout layout{bundle.id(), bundle.child("docker"), bundle.child("primitive")};
  if (layout.engine == nullptr) layout.engine = bundle.child("podman");
  if (layout.engine == nullptr && cluster.release.has(Rule::kRkt))
    layout.engine = bundle.child("rkt");
  if (layout.engine == nullptr) return std::nullopt;
  read_counts(layout);
  if (const Element* network = bundle.child("network")) read_network(cluster, *network, layout);
  if (const Element* storage = bundle.child("storage")) read_storage(cluster, *storage, layout);
  if (layout.primitive != nullptr) {
    if (!is_reachable(cluster, bundle, layout)) return std::nullopt;
    add_remote_mappings(layout);
  }
  return layout;
}

std::string BundleLayout::replica_name(std::size_t replica) const {
  return concat({id, "-", std::to_string(replica)});
}

void BundleLayout::assign_addresses(WorkingSet& cluster, std::vector<Replica>& all) {
  if (!first_address) return;
  MaybeText previous;
  for (std::size_t replica = 0; replica < all.size(); ++replica) {
    MaybeText& address = all[replica].ip;
    if (!previous) {
      address = first_address;
    } else if (const std::optional<std::string> next = next_address(*previous)) {
      address = cluster.text.keep(*next);
    }
    previous = address;
    const std::string name = replica_name(replica);
    const std::string_view shown = address.value_or("(null)");
    host_map += add_host && engine->name() != "rkt" ? concat({" --add-host=", name, ":", shown})
                                                    : concat({" --hosts-entry=", shown, "=", name});
  }
  cluster.budget.charge_memory(host_map.size() * all.size());
}

std::string BundleLayout::run_options(std::size_t replica, MaybeText address) const {
  const std::string name = replica_name(replica);
  const MaybeText network = engine->attribute("network");
  const bool rkt = engine->name() == "rkt";
  const std::string_view variable = rkt ? " --environment=" : " -e ";
  std::string text = engine->name() == "docker" ? " --restart=no" : "";
  if (first_address) text += concat({rkt ? " --hostname=" : " -h ", name});
  text += concat({variable, "PCMK_stderr=1"});
  if (network) text += concat({" --net=", *network});
  text += concat({variable, "PCMK_remote_port=", control_port});
  text += rkt ? rkt_mappings(*this, name, address) : docker_mappings(*this, name, address);
  if (const MaybeText options = engine->attribute("options")) text += concat({" ", *options});
  return concat({text, " ", host_map});
}

std::string BundleLayout::mount_points(std::size_t replica) const {
  std::string text;
  for (const Mount& mount : mounts) {
    if (!mount.per_replica) continue;
    text += concat({text.empty() ? "" : ",", mount.source, "/", replica_name(replica)});
  }
  return text;
}

}  // namespace forebeat
