#include "engine/model/colocation_lists.h"
#include "engine/stages/placement/assign.h"
#include "engine/stages/placement/instances.h"
#include "engine/stages/placement/merge.h"
#include "engine/stages/placement/promotion.h"

namespace forebeat {

void assign_clone(PlacementContext& context, Resource& clone) {
  if (clone.assigned || clone.in_progress) return;
  clone.in_progress = true;
  if (clone.promotable) add_promotion_scores(context, clone);
  // Even a primary that is assigned is asked again, which makes a bundle list its scores again.
  for (const Colocation* colocation : effective_primaries(clone)) {
    assign(context, *colocation->primary);
  }
  for (const Colocation* colocation : effective_dependents(clone)) {
    merge_dependent(context, clone, *colocation, {.non_negative = true});
  }
  list_scores(context.cluster, clone, ScoreLabel::kClone);
  place_instances(context, clone, clone.children);
  if (clone.promotable) choose_roles(context, clone);
  clone.in_progress = false;
  clone.assigned = true;
}

}  // namespace forebeat
