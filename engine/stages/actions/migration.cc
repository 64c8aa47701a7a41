#include "engine/stages/actions/migration.h"

#include "engine/base/rules.h"
#include "engine/planning/action_meta.h"
#include "engine/planning/requests.h"

namespace forebeat {

bool can_migrate(const Resource& primitive, const Node& source) {
  return primitive.migration_enabled && primitive.managed && !primitive.failed &&
         !primitive.start_pending && !source.unclean && !primitive.assigned_node->unclean;
}

void plan_migration(WorkingSet& cluster, Resource& primitive, Node& source) {
  using enum Task;
  using enum Trait;
  Node& target = *primitive.assigned_node;
  const auto step = [&](Task task, Node& node) -> Action& {
    Action& action = request(cluster, primitive, task, &node, Need::kOptional);
    action.migratable = true;
    if (task == kMigrateTo || task == kMigrateFrom) {
      set_meta(cluster, action, {{"migrate_source", source.name}, {"migrate_target", target.name}});
    }
    return action;
  };
  const auto order = [&](Task first, Task then, Traits traits) {
    cluster.transition.record({primitive, first}, {primitive, then}, traits);
  };

  Action& start = step(kStart, target);
  step(kStop, source);
  Action* departure = primitive.partial_target == nullptr ? &step(kMigrateTo, source) : nullptr;
  Action& arrival = step(kMigrateFrom, target);
  start.pseudo = true;
  Action& first_step = departure != nullptr ? *departure : arrival;
  first_step.prerequisite = start.prerequisite;
  if (departure != nullptr && !primitive.connection &&
      !(cluster.release.has(Rule::kFirstValueStays) && departure->meta("record-pending")))
    set_meta(cluster, *departure, {{"record-pending", "true"}});

  order(kMonitor, first_step.task, kPlain);
  if (departure != nullptr) order(kMigrateTo, kMigrateFrom, kPlain | kThenMustBeMigratable);
  order(kMigrateFrom, kStop, kPlain | kThenMustBeMigratable);
  order(kMigrateFrom, kStart, kPlain | kThenMustBeMigratable | kThenStandsInForFirst);
}

}  // namespace forebeat
