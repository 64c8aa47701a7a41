// The names of nodes and resources that the schema does not check.

#include <unordered_set>
#include <vector>

#include "engine/analysis/validate/checks.h"
#include "engine/base/words.h"
#include "engine/model/working_set.h"

namespace forebeat::analysis {
namespace {

using Names = std::vector<std::string_view>;

class ReferenceCheck {
 public:
  ReferenceCheck(WorkingSet& cluster, Findings& findings) : cluster_(cluster), findings_(findings) {
    for (const Node* node : cluster.nodes) nodes_.push_back(node->name);
    collect_resources(*cluster.section("resources"));
  }

  void visit(const Element& element) {
    const std::string_view kind = element.name();
    if (kind == "rsc_location") check_node(element, element.attribute("node"));
    if (kind == "tag") check_tag(element);
    if (kind == "fencing-level") check_level(element);
    if (kind == "expression") check_expression(element);
    for (const Element* child : element.children()) visit(*child);
  }

 private:
  void collect_resources(const Element& parent) {
    for (const Element* child : parent.children()) {
      if (!is_one_of(child->name(), {"primitive", "group", "clone", "bundle", "template"}))
        continue;
      resources_.push_back(child->id());
      resource_ids_.insert(child->id());
      collect_resources(*child);
    }
  }

  std::string fix(std::string_view typed, const Names& known, std::string_view otherwise) const {
    cluster_.budget.charge(known.size() * 100);
    const MaybeText meant = nearest_name(typed, known);
    return meant ? concat({"Change it to ", *meant, "."}) : std::string(otherwise);
  }

  void check_node(const Element& element, MaybeText name) {
    if (!name || cluster_.nodes.named(*name) != nullptr) return;
    findings_.error(
        "unknown-node", element.source(),
        concat({element.id(), " is ignored because there is no node ", abridged(*name)}),
        fix(*name, nodes_, "Remove it, or add the node."));
  }

  void check_expression(const Element& expression) {
    const MaybeText name = expression.attribute("value");
    if (expression.attribute("attribute") != "#uname" || !name ||
        !is_one_of(expression.attribute("operation").value_or(""), {"eq", "ne"}) ||
        expression.attribute("value-source").value_or("literal") != "literal" ||
        cluster_.nodes.named(*name) != nullptr) {
      return;
    }
    findings_.risk("rule-names-no-node", expression.source(),
                   concat({expression.id(), " compares #uname with ", abridged(*name),
                           ", which is not a node"}),
                   fix(*name, nodes_, "Remove the expression, or add the node."));
  }

  void check_resource(const Element& element, std::string_view id, int line) {
    if (resource_ids_.contains(id)) return;
    findings_.error(
        "unknown-resource", {element.id(), line},
        concat({abridged(element.id()), " names ", abridged(id), ", which is not a resource"}),
        fix(id, resources_, "Remove the name, or add the resource."));
  }

  void check_tag(const Element& tag) {
    for (const Element* member : tag.children()) {
      // Tools also tag constraints and other tags.
      if (!is_id(member->id())) check_resource(tag, member->id(), member->line());
    }
  }

  void check_level(const Element& level) {
    check_node(level, level.attribute("target"));
    for (const std::string_view device : split_text(level.attribute("devices").value_or(""), ",")) {
      // The fencer has a device of this name built in.
      if (device != "watchdog") check_resource(level, device, level.line());
    }
  }

  bool is_id(std::string_view id) {
    if (all_ids_.empty()) collect_ids(*cluster_.document.root().child("configuration"));
    return all_ids_.contains(id);
  }

  void collect_ids(const Element& element) {
    if (element.name() != "obj_ref") all_ids_.insert(element.id());
    for (const Element* child : element.children()) collect_ids(*child);
  }

  WorkingSet& cluster_;
  Findings& findings_;
  Names nodes_;
  Names resources_;
  std::unordered_set<std::string_view> resource_ids_;
  std::unordered_set<std::string_view> all_ids_;
};

}  // namespace

void check_references(WorkingSet& cluster, Findings& findings) {
  ReferenceCheck(cluster, findings).visit(*cluster.document.root().child("configuration"));
}

}  // namespace forebeat::analysis
