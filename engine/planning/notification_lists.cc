#include "engine/planning/notification_lists.h"

#include <string>
#include <utility>

#include "engine/model/resource_queries.h"

namespace forebeat {
namespace {

// Words separated by spaces. Pacemaker writes an empty list as one space.
class WordList {
 public:
  void add(std::string_view word) {
    if (!text_.empty()) text_ += ' ';
    text_ += word;
  }
  bool empty() const { return text_.empty(); }
  std::string_view keep(WorkingSet& cluster) const {
    return empty() ? " " : cluster.text.keep(text_);
  }

 private:
  std::string text_;
};

// Of the nodes where the leaf will do this, the one with the lowest id.
const Node* node_of_task(const Resource& leaf, Task task) {
  const Node* lowest = nullptr;
  for (const Action* action : leaf.actions.with_key(task)) {
    const Node* node = action->node;
    if (!action->required || node == nullptr) continue;
    if (!action->runnable && !(task == Task::kStop && node->unclean)) continue;
    if (lowest == nullptr || node->xml_id < lowest->xml_id) lowest = node;
  }
  return lowest;
}

const Node* node_in_roles(const Resource& leaf, Role lowest, Role highest) {
  const bool listed = leaf.role >= lowest && leaf.role <= highest && !leaf.active_nodes.empty();
  return listed ? leaf.active_nodes.front() : nullptr;
}

class ListWriter {
 public:
  ListWriter(WorkingSet& cluster, const Resource& clone) : cluster_(cluster), clone_(clone) {
    for_each_primitive(clone, [&](const Resource& leaf) { leaves_.push_back(&leaf); });
    std::ranges::sort(leaves_, {}, &Resource::id);
  }

  NotificationLists write() && {
    NotificationLists lists;
    for (const Task task : kNotifiedTasks) {
      const auto node_of = [&](const Resource& leaf) { return node_of_task(leaf, task); };
      if (add_pair({task_name(task)}, node_of)) lists.events.push_back(task);
    }
    add_role_pair({"active"}, Role::kStarted, Role::kPromoted);
    add_role_pair({"promoted", "master"}, Role::kPromoted, Role::kPromoted);
    add_role_pair({"unpromoted", "slave"}, Role::kUnpromoted, Role::kUnpromoted);
    add_inactive();
    add_node_lists();
    lists.values = &cluster_.keep(std::move(values_));
    return lists;
  }

 private:
  // Returns whether any leaf is listed.
  template <typename NodeOf>
  bool add_pair(std::initializer_list<std::string_view> names, const NodeOf& node_of) {
    WordList resources;
    WordList nodes;
    for (const Resource* leaf : leaves_) {
      const Node* node = node_of(*leaf);
      if (node == nullptr) continue;
      resources.add(leaf->id);
      nodes.add(node->name);
    }
    for (const std::string_view name : names) {
      values_.set(cluster_.text.join({"notify_", name, "_resource"}), resources.keep(cluster_));
      values_.set(cluster_.text.join({"notify_", name, "_uname"}), nodes.keep(cluster_));
    }
    return !resources.empty();
  }

  void add_role_pair(std::initializer_list<std::string_view> names, Role lowest, Role highest) {
    add_pair(names, [&](const Resource& leaf) { return node_in_roles(leaf, lowest, highest); });
  }

  void add_inactive() {
    WordList inactive;
    for (const Resource* leaf : leaves_) {
      if (leaf->role == Role::kStopped) inactive.add(leaf->id);
    }
    values_.set("notify_inactive_resource", inactive.keep(cluster_));
  }

  void add_node_lists() {
    WordList available;
    WordList all;
    WordList hosts;
    for (const Node* node : cluster_.nodes) {
      if (clone_.table.contains(*node)) available.add(node->name);
      all.add(node->name);
      const Node* host = is_guest(*node) ? current_node(*launcher_of(*node)) : nullptr;
      hosts.add((host != nullptr ? host : node)->name);
    }
    values_.set("notify_available_uname", available.keep(cluster_));
    values_.set("notify_all_uname", all.keep(cluster_));
    if (clone_.meta.find("container-attribute-target") == "host") {
      values_.set("notify_all_hosts", hosts.keep(cluster_));
    }
  }

  WorkingSet& cluster_;
  const Resource& clone_;
  std::vector<const Resource*> leaves_;
  NameValues values_;
};

}  // namespace

NotificationLists list_for_notifications(WorkingSet& cluster, const Resource& clone) {
  return ListWriter(cluster, clone).write();
}

}  // namespace forebeat
