#include "engine/shells/steering.h"

#include <algorithm>
#include <set>

#include "engine/base/date_time.h"
#include "engine/base/suggestion.h"
#include "engine/base/words.h"
#include "engine/shells/dialect.h"
#include "engine/shells/resources.h"
#include "engine/shells/settings.h"

namespace forebeat::shells {
namespace {

using Kind = scenario::Change::Kind;

// The name as the cluster spells it. Without a cluster, any will do.
std::string known_node(Session& session, std::string_view name) {
  if (session.cluster == nullptr || session.draft.find_node(name) != nullptr ||
      session.draft.find(name) != nullptr) {
    return std::string(name);
  }
  std::vector<std::string_view> known;
  for (const NodeStatus& node : session.cluster->status.nodes) {
    if (equals_ignoring_case(node.name, name)) return std::string(node.name);
    known.push_back(node.name);
  }
  session.refuse(concat({"there is no node '", abridged(name), "'", did_you_mean(name, known)}),
                 "unknown-node");
}

// Of a promotable clone that runs on several nodes, it is the promoted instance's.
std::string current_node(Session& session, const Relocation& relocation) {
  const ClusterStatus& status = session.settled_cluster().status;
  session.draft.budget().charge(status.instances);
  std::set<std::string> nodes = nodes_running(status, relocation.resource, false);
  if (nodes.size() > 1) nodes = nodes_running(status, relocation.resource, true);
  if (nodes.size() == 1) return *nodes.begin();
  if (session.is_early) return "";
  session.refuse(
      concat({abridged(relocation.resource), " does not run on just one node; name a node"}));
}

std::string end_of(Session& session, std::string lifetime) {
  if (!lifetime.starts_with('P')) lifetime.insert(0, "P");
  const std::optional<IntervalMs> span = parse_interval(lifetime);
  if (!span) session.refuse("a lifetime must be an ISO 8601 duration, such as PT30M");
  if (session.cluster == nullptr) session.settled_cluster();
  return utc_text(session.cluster->now + to_seconds(*span));
}

std::string put_location(Session& session, const Relocation& relocation, const std::string& id,
                         const std::string& node, const std::string& score) {
  Draft& draft = session.draft;
  if (Item* old = draft.find(id); old != nullptr && is_constraint(*old)) draft.remove(*old);
  Item& location = draft.add_named(draft.section("constraints"), "rsc_location", {}, id);
  const bool has_old_roles = session.cluster && dialect_of(session.cluster->cib).has_old_roles;
  const char* const promoted = has_old_roles ? "Master" : "Promoted";
  draft.set_all(location, {{"rsc", relocation.resource},
                           {"role", relocation.promoted ? promoted : "Started"}});
  if (!relocation.lifetime) {
    draft.set_all(location, {{"node", node}, {"score", score}});
    return std::string(location.id());
  }
  Item& rule = draft.add_named(location, "rule", {}, id + "-rule");
  draft.set_all(rule, {{"score", score}, {"boolean-op", "and"}});
  draft.set_all(
      draft.add_named(rule, "expression", {}, id + "-expr"),
      {{"attribute", "#uname"}, {"operation", "eq"}, {"value", node}, {"type", "string"}});
  draft.set_all(draft.add_named(rule, "date_expression", {}, id + "-lifetime"),
                {{"operation", "lt"}, {"end", end_of(session, *relocation.lifetime)}});
  return std::string(location.id());
}

// What a rule's condition of that name has for that attribute.
MaybeText in_rule(const Item& location, std::string_view condition, std::string_view attribute) {
  const Item* const rule = location.child("rule");
  const Item* const found = rule != nullptr ? rule->child(condition) : nullptr;
  return found != nullptr ? found->attribute(attribute) : std::nullopt;
}

bool has_expired(Session& session, const Item& location) {
  const MaybeText end = in_rule(location, "date_expression", "end");
  if (!end || session.cluster == nullptr) return false;
  const std::optional<DateTime> time = parse_date_time(*end, {.epoch = session.cluster->now});
  return time && time->epoch <= session.cluster->now;
}

// The ids of the primitives that have a failure in their history, or a fail count.
void collect_failed(const Element& parent, std::set<std::string_view>& ids) {
  constexpr std::string_view kCount = "fail-count-";
  for (const Element* child : parent.children()) {
    const std::string_view name = child->attribute("name").value_or("");
    if (name.starts_with(kCount))
      ids.insert(name.substr(kCount.size(), name.find_first_of("#:") - kCount.size()));
    if (child->id().ends_with("_last_failure_0")) ids.insert(split_once(parent.id(), ':').head);
    collect_failed(*child, ids);
  }
}

bool is_unmanaged(const ClusterStatus& status, std::string_view id) {
  bool found = false;
  for (const ResourceStatus& top : status.resources) {
    for_each_status(top, [&](const ResourceStatus& part, const ResourceStatus* /*parent*/) {
      found |= part.configured_id == id && !part.managed;
    });
  }
  return found;
}

std::string ban_id(std::string_view resource, std::string_view node) {
  return concat({"cli-ban-", resource, "-on-", node});
}

}  // namespace

std::set<std::string> nodes_running(const ClusterStatus& status, std::string_view id,
                                    bool promoted) {
  std::set<std::string> names;
  const auto collect = [&](const ResourceStatus& part, const ResourceStatus* /*parent*/) {
    if (!part.children.empty() || (promoted && part.role != Role::kPromoted)) return;
    for (const NodeIndex node : part.active_nodes) {
      if (status.nodes[node].kind != NodeStatus::Kind::kBundle)
        names.emplace(status.nodes[node].name);
    }
  };
  for (const ResourceStatus& top : status.resources) {
    for_each_status(top, [&](const ResourceStatus& part, const ResourceStatus* /*parent*/) {
      if (part.configured_id == id) for_each_status(part, collect);
    });
  }
  return names;
}

std::string move_resource(Session& session, const Relocation& move) {
  if (!move.node) return ban_resource(session, move);
  resource_named(session, move.resource);
  const std::string node = known_node(session, *move.node);
  if (session.cluster != nullptr) {
    const ClusterStatus& status = session.cluster->status;
    session.draft.budget().charge(status.instances);
    if (nodes_running(status, move.resource, move.promoted) == std::set{node}) {
      session.settled_cluster();
      session.warn("no-effect", concat({abridged(move.resource), " is already on ", node,
                                        ", so the command fails and changes nothing"}));
      return "";
    }
  }
  if (Item* ban = session.draft.find(ban_id(move.resource, node))) session.draft.remove(*ban);
  return put_location(session, move, "cli-prefer-" + move.resource, node, "INFINITY");
}

std::string ban_resource(Session& session, const Relocation& ban) {
  resource_named(session, ban.resource);
  const std::string node = ban.node ? known_node(session, *ban.node) : current_node(session, ban);
  return put_location(session, ban, ban_id(ban.resource, node), node, "-INFINITY");
}

void ban_if_running(Session& session, const Relocation& ban) {
  if (!nodes_running(session.settled_cluster().status, ban.resource, false).empty()) {
    ban_resource(session, ban);
  }
}

void clear_resource(Session& session, const Relocation& clear, bool only_expired) {
  resource_named(session, clear.resource);
  if (clear.node) known_node(session, *clear.node);
  for (Item* location : session.draft.referrers(clear.resource)) {
    if (!location->id().starts_with("cli-ban-") && !location->id().starts_with("cli-prefer-"))
      continue;
    MaybeText node = location->attribute("node");
    if (!node) node = in_rule(*location, "expression", "value");
    if (clear.node && !equals_ignoring_case(node, *clear.node)) continue;
    if (!only_expired || has_expired(session, *location)) session.draft.remove(*location);
  }
}

void clean_up(Session& session, Kind kind, std::string_view resource, std::string_view node,
              bool strict) {
  const std::string place = node.empty() ? "" : known_node(session, node);
  if (resource.empty()) {
    if (session.cluster == nullptr) return;
    std::set<std::string_view> failed;
    collect_failed(*session.cluster->cib.root().child("status"), failed);
    for (Item* top : members_of(session.draft.section("resources"))) {
      const auto has_failed = [&](const Item* each) { return failed.contains(each->id()); };
      // The history knows a bundle's parts by ids of their own.
      if (kind == Kind::kRefresh || top->name == "bundle" ||
          std::ranges::any_of(primitives_of(*top), has_failed)) {
        session.cause({.kind = kind, .resource = std::string(top->id()), .node = place});
      }
    }
    return;
  }
  Item& named = resource_named(session, resource);
  if (strict && &outermost(named) != &named) {
    session.assume("cleanup-of-all", "Cleaning up % is taken to take in its whole group or clone.",
                   resource);
  }
  session.cause({.kind = kind, .resource = std::string(outermost(named).id()), .node = place});
}

void restart_resource(Session& session, std::string_view id, MaybeText node) {
  session.settled_cluster();
  Item& named = resource_named(session, id);
  Item& subject = clone_around(named) != nullptr ? *clone_around(named) : named;
  const std::string name(subject.id());
  // The tools of Pacemaker 2.1.5 report success, and do nothing.
  if (!session.is_early && dialect_of(session.cluster->cib).has_new_pcs &&
      is_unmanaged(session.cluster->status, name))
    session.refuse(concat({abridged(name), " is unmanaged, so it cannot be restarted"}));
  if (node && subject.name != "primitive" && subject.name != "group") {
    const std::string ban = ban_resource(session, {name, std::string(*node)});
    session.afterwards = [ban](Session& later) {
      if (Item* constraint = later.draft.find(ban)) later.draft.remove(*constraint);
    };
    return;
  }
  std::string role;
  for (const Item* set : subject.each(kMeta)) {
    const Item* const pair = find_pair(session.draft, *set, "target-role");
    if (pair != nullptr && role.empty()) role = pair->attribute("value").value_or("");
  }
  put_in_named_set(session.draft, subject, kMeta, {"target-role", "Stopped"});
  session.afterwards = [name, role](Session& later) {
    put_everywhere(later.draft, resource_named(later, name), kMeta, {"target-role", role});
  };
}

Item& node_named(Session& session, std::string_view name) {
  if (Item* found = session.draft.find_node(name)) return *found;
  const std::string spelt = known_node(session, name);
  Item& node =
      session.draft.add(session.draft.section("nodes"), "node", {{"id", spelt}, {"uname", spelt}});
  node.id_is_made = true;
  if (session.cluster != nullptr) session.draft.set(node, "type", "remote");
  return node;
}

std::vector<std::string> take_nodes(Session& session, const Command& command, Words& words) {
  std::vector<std::string> names;
  if (command.has("--all")) {
    for (const Item* node : session.draft.section("nodes").children) {
      names.emplace_back(node->attribute("uname").value_or(""));
    }
    return names;
  }
  if (words.done()) session.refuse("this means the node on which it is typed; name that node");
  do {
    names.push_back(known_node(session, words.take_name("a node")));
  } while (!words.done() && !words.at({"reboot", "forever"}));
  return names;
}

void switch_nodes(Session& session, const Command& command, Words& words, Kind kind) {
  if (session.cluster == nullptr) {
    words.take_rest();  // A whole configuration is started from cold in any case.
    return;
  }
  session.settled_cluster();
  for (const std::string& node : take_nodes(session, command, words)) {
    const Item* const entry = session.draft.find_node(node);
    if (entry != nullptr && entry->attribute("type") == "remote") continue;
    session.cause({.kind = kind, .node = node, .flag = kind != Kind::kNodeUp});
  }
  session.waits = true;
}

void pass_over(Session& session, const Command& /*command*/, Words& words) {
  session.diagnostics.note("not-scheduled", {},
                           "alerts and ACLs are left out, since they do not affect scheduling");
  words.take_rest();
}

}  // namespace forebeat::shells
