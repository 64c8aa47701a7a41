#pragma once

// Reads the value of a change. Whatever is malformed or unknown throws a Refusal, which suggests
// the nearest name.

#include <span>
#include <string_view>

#include "engine/outcome/cluster_status.h"
#include "engine/scenario/scenario.h"

namespace forebeat::scenario {

struct TextParts {
  std::string_view head;
  MaybeText tail;  // Absent if the separator is.
};

// At the first separator.
TextParts split_once(std::string_view text, char separator);

class Arguments {
 public:
  // Names are looked up in `status`.
  Arguments(const Change& change, const ClusterStatus& status) : change_(change), status_(status) {}

  const Change& change() const { return change_; }
  std::string_view value() const { return change_.value; }

  // Like split_once, but both parts must be there. Only the tail of "NAME=" may be empty.
  std::pair<std::string_view, std::string_view> split(std::string_view text, char separator) const;

  const NodeStatus* find_node(std::string_view name) const;
  const NodeStatus& node(std::string_view name) const;
  // Null for no name.
  const NodeStatus* optional_node(MaybeText name) const { return name ? &node(*name) : nullptr; }

  // By configured id. Of a cloned resource, the first instance.
  const ResourceStatus* find_resource(std::string_view id) const;
  const ResourceStatus& resource(std::string_view id) const;
  // The outermost group, clone or bundle that holds it, or the resource itself.
  const ResourceStatus& outermost(std::string_view id) const;

  [[noreturn]] void refuse_syntax() const;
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
