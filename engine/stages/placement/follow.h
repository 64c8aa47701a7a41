#pragma once

#include <cstdint>

#include "engine/stages/placement/context.h"

namespace forebeat {

// Adjusts a dependent to where the colocation's primary went: its table while it is being placed,
// its priority while promoted instances are being chosen. Returns the change of priority.
Score follow(PlacementContext& context, Resource& dependent, const Colocation& colocation);

enum class ColocationEffect : std::uint8_t { kNone, kTable, kPriority };

// What the colocation's roles allow it to affect between these two.
ColocationEffect effect_by_roles(const Colocation& colocation, const Resource& dependent,
                                 const Resource& primary);

// One colocation acting on one primitive. There is a method for each kind of primary.
class Follower {
 public:
  Follower(PlacementContext& context, Resource& dependent, const Colocation& colocation)
      : context_(context), dependent_(dependent), colocation_(colocation) {}

  Score follow(const Resource& primary);
  // Takes the primary as having just its own node, whatever its kind.
  Score follow_primitive(const Resource& primary);

 private:
  Score follow_group(const Resource& group);
  Score follow_clone(const Resource& clone);
  Score follow_bundle(const Resource& bundle);

  void adjust_table(const Resource& primary);
  Score adjust_priority(const Resource& primary);
  void follow_role_on_nodes(const Resource& clone);
  Score follow_role_on_priority(const Resource& clone);
  bool has_partner_in_role(const Resource& clone);
  bool is_interleaved_with(const Resource& clone);
  Score follow_partner(const Resource* partner, const Resource& collective);
  Score follow_each(const std::vector<Resource*>& primaries);
  void restrict_to(const NodeSet& nodes, const Resource& primary);

  bool mandatory() const { return colocation_.score >= kInfinity; }
  Cause cause(const Resource& primary) const {
    return {Cause::Kind::kPrimary, colocation_.constraint, &primary, &colocation_};
  }

  PlacementContext& context_;
  Resource& dependent_;
  const Colocation& colocation_;
};

}  // namespace forebeat
