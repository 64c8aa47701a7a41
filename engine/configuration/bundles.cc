#include "engine/configuration/bundles.h"

#include <algorithm>
#include <string>
#include <utility>

#include "engine/base/rules.h"
#include "engine/configuration/bundle_layout.h"
#include "engine/configuration/clones.h"
#include "engine/configuration/generated_xml.h"
#include "engine/configuration/nodes.h"
#include "engine/configuration/resources.h"
#include "engine/model/resource_queries.h"

namespace forebeat {
namespace {

constexpr Score kOwnNodeScore = 500;
constexpr std::string_view kAttributeTarget = "container-attribute-target";

std::string as_xml_name(std::string text) {
  const auto is_disallowed = [](char c) {
    const bool letter = lower_case(c) >= 'a' && lower_case(c) <= 'z';
    const bool beyond_ascii = static_cast<unsigned char>(c) >= 0x80;
    return !letter && !beyond_ascii && !is_digit(c) && c != '-' && c != '_' && c != '.' && c != ':';
  };
  std::ranges::replace_if(text, is_disallowed, '.');
  return text;
}

class BundleReader {
 public:
  BundleReader(WorkingSet& cluster, Resource& resource, BundleLayout layout)
      : cluster_(cluster),
        resource_(resource),
        bundle_(*resource.as<Bundle>()),
        layout_(std::move(layout)) {}

  bool read() {
    bundle_.engine = layout_.engine->name();
    bundle_.image = layout_.engine->attribute("image");
    bundle_.max_replicas = layout_.replicas;
    bundle_.max_per_host = layout_.replicas_per_host;
    resource_.unique = layout_.unique;
    if (layout_.primitive != nullptr && !read_inner_clone()) return false;

    const Resource* clone = bundle_.inner_clone;
    const std::size_t count = clone != nullptr ? clone->children.size() : layout_.replicas;
    cluster_.resources.require_room_for(count, resource_.source());
    bundle_.replicas.resize(count);
    layout_.assign_addresses(cluster_, bundle_.replicas);
    for (std::size_t number = 0; number < count; ++number) read_replica(number);
    if (clone != nullptr) resource_.children.push_back(bundle_.inner_clone);
    return true;
  }

 private:
  const Element& generate_inner_clone() {
    const bool promotable = layout_.max_promoted > 0;
    const std::string promoted = std::to_string(layout_.max_promoted);
    return GeneratedResource(cluster_, "clone",
                             concat({layout_.id, promotable ? "-master" : "-clone"}))
        .meta_attributes({{"ordered", "true"},
                          {"clone-max", std::to_string(layout_.replicas)},
                          {"clone-node-max", std::to_string(layout_.replicas_per_host)},
                          {"globally-unique", layout_.replicas_per_host > 1 ? "true" : "false"},
                          {"promotable", promotable ? MaybeText("true") : std::nullopt},
                          {"promoted-max", promotable ? MaybeText(promoted) : std::nullopt}})
        .element();
  }

  bool read_inner_clone() {
    Resource& clone = *begin_resource(cluster_, Clone{}, generate_inner_clone(), {&resource_});
    if (!read_instances(cluster_, clone, *resource_.definition->element)) return false;
    finish_resource(cluster_, clone);
    bundle_.inner_clone = &clone;

    const Resource& instance = *clone.children.front();
    clone.notify = clone.notify || instance.notify;
    if (const MaybeText target = instance.meta.find(kAttributeTarget)) {
      for (Resource* outer : {&resource_, &clone}) {
        outer->meta.set(kAttributeTarget, *target);
        outer->attributes_from_host = instance.attributes_from_host;
      }
    }
    return true;
  }

  void read_replica(std::size_t number) {
    Replica& replica = bundle_.replicas[number];
    replica.container = add_part(generate_container(number), number);
    bundle_.containers.push_back(replica.container);
    if (layout_.first_address) replica.address = add_part(generate_address(replica), number);
    if (bundle_.inner_clone == nullptr) return;

    Resource& instance = *bundle_.inner_clone->children[number];
    replica.instance = &instance;
    instance.replica = &replica;
    if (!cluster_.release.has(Rule::kNoBundleUtilization)) {
      replica.container->demand = std::exchange(instance.demand, {});
    }
    if (replica.ip) instance.meta.set("external-ip", *replica.ip);

    const Element& connection = generate_connection(number);
    replica.node = &add_bundle_node(connection.id());
    replica.connection = add_part(connection, number);
    replica.node->connection = replica.connection;
    set_starting_scores(replica);
  }

  Resource* add_part(const Element& element, std::size_t number) {
    Resource* part = read_resource(cluster_, element, {&resource_});
    part->replica = &bundle_.replicas[number];
    part->instance_number = static_cast<int>(number);
    resource_.children.push_back(part);
    return part;
  }

  const Element& generate_container(std::size_t number) {
    MaybeText command = layout_.engine->attribute("run-command");
    if (!command && layout_.primitive != nullptr) command = "/usr/sbin/pacemaker-remoted";
    const std::string id = concat({layout_.id, "-", bundle_.engine, "-", std::to_string(number)});
    return GeneratedResource(cluster_, "primitive", as_xml_name(id))
        .ocf_agent("heartbeat", bundle_.engine)
        .parameters({{"image", bundle_.image},
                     {"allow_pull", "true"},
                     {"force_kill", "false"},
                     {"reuse", "false"},
                     {"run_opts", layout_.run_options(number, bundle_.replicas[number].ip)},
                     {"mount_points", layout_.mount_points(number)},
                     {"run_cmd", command},
                     {"monitor_cmd", "/bin/true"}})
        .operation("monitor", "60s")
        .element();
  }

  const Element& generate_address(const Replica& replica) {
    const std::string id = concat({layout_.id, "-ip-", replica.ip.value_or("(null)")});
    return GeneratedResource(cluster_, "primitive", as_xml_name(id))
        .ocf_agent("heartbeat", "IPaddr2")
        .parameters({{"ip", replica.ip},
                     {"nic", layout_.host_interface},
                     {"cidr_netmask", layout_.netmask}})
        .operation("monitor", "60s")
        .element();
  }

  const Element& generate_connection(std::size_t number) {
    const Replica& replica = bundle_.replicas[number];
    std::string id = layout_.replica_name(number);
    if (cluster_.resources.with_id(id) != nullptr) {
      id = concat({"pcmk-internal-", replica.instance->id, "-remote-", std::to_string(number)});
    }
    return GeneratedResource(cluster_, "primitive", id)
        .ocf_agent("pacemaker", "remote")
        .meta_attributes({{"internal_rsc", "true"}, {"container", replica.container->id}})
        .parameters({{"addr", replica.ip.value_or("#uname")}, {"port", layout_.control_port}})
        .operation("monitor", "30s", "30s")
        .element();
  }

  Node& add_bundle_node(std::string_view name) {
    const Node* declared = cluster_.nodes.named(name);
    Node& node = ensure_remote_node(cluster_, name);
    node.base_score = -kInfinity;
    node.discovery = Discovery::kNever;
    node.attributes.set("#kind", "container");
    if (declared != nullptr && node.xml_id == name) bar_earlier_resources(node);
    return node;
  }

  void bar_earlier_resources(const Node& node) {
    cluster_.budget.charge(cluster_.resources.created());
    for (Resource* earlier : cluster_.resources) {
      for_each_in_tree(*earlier, [&](Resource& part) {
        if (!part.table.contains(node)) return;
        part.table.ban(node, {Cause::Kind::kBundleNode, nullptr, &resource_});
        part.table.set_discovery(node, Discovery::kNever);
      });
    }
  }

  void set_starting_scores(const Replica& replica) {
    for (const ScoreTable::Entry entry : replica.connection->table) {
      if (entry.node.remote) {
        replica.connection->table.ban(entry.node, {Cause::Kind::kNotOnRemoteNodes});
      }
    }
    replica.instance->table.clear();
    replica.instance->exclusive_discovery = true;
    set_exclusive_entry(*replica.instance, *replica.node, kOwnNodeScore);
    set_exclusive_entry(*bundle_.inner_clone, *replica.node, -kInfinity);
  }

  void set_exclusive_entry(Resource& part, const Node& node, Score score) {
    part.table.ensure(node, 0);
    part.table.set(node, score, {Cause::Kind::kBundleNode, nullptr, &resource_});
    part.table.set_discovery(node, Discovery::kExclusive);
  }

  WorkingSet& cluster_;
  Resource& resource_;
  Bundle& bundle_;
  BundleLayout layout_;
};

}  // namespace

bool read_replicas(WorkingSet& cluster, Resource& bundle) {
  std::optional<BundleLayout> layout = BundleLayout::read(cluster, *bundle.definition->element);
  return layout && BundleReader(cluster, bundle, std::move(*layout)).read();
}

}  // namespace forebeat
