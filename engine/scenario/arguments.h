#pragma once

// Looks up the names in a change. One that is unknown throws a Refusal, which suggests the nearest.

#include <span>
#include <string_view>

#include "engine/outcome/cluster_status.h"
#include "engine/scenario/vocabulary.h"

namespace forebeat::scenario {

class Arguments {
 public:
  // Names are looked up in `status`.
  Arguments(const Change& change, const ClusterStatus& status) : change_(change), status_(status) {}

  const Change& change() const { return change_; }
  const ClusterStatus& status() const { return status_; }

  const NodeStatus* find_node(std::string_view name) const;
  const NodeStatus& node(std::string_view name) const;
  // The change's own node, which it must have.
  const NodeStatus& node() const { return node(change_.node); }
  // Null if the change names none.
  const NodeStatus* optional_node() const { return change_.node.empty() ? nullptr : &node(); }

  // By configured id. Of a cloned resource, the first instance.
  const ResourceStatus* find_resource(std::string_view id) const;
  const ResourceStatus& resource(std::string_view id) const;
  // The outermost group, clone or bundle that holds it, or the resource itself.
  const ResourceStatus& outermost(std::string_view id) const;

  // `what` is "node", "resource" or the like.
  [[noreturn]] void refuse_unknown(std::string_view what, std::string_view name,
                                   std::span<const std::string_view> known) const;
  // Warns that the change does nothing, and why.
  void warn_idle(Diagnostics& diagnostics, std::string_view reason) const;

 private:
  const Change& change_;
  const ClusterStatus& status_;
};

}  // namespace forebeat::scenario
