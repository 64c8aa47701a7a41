#include "engine/stages/actions/node_actions.h"

#include <algorithm>
#include <ranges>
#include <vector>

#include "engine/base/pacemaker_words.h"
#include "engine/model/resource_queries.h"
#include "engine/planning/action_meta.h"
#include "engine/planning/fencing.h"
#include "engine/stages/actions/fencing_effects.h"

namespace forebeat {
namespace {

using enum Trait;

class NodeActionPlanner {
 public:
  explicit NodeActionPlanner(WorkingSet& cluster)
      : cluster_(cluster),
        effects_(cluster),
        manages_anything_(std::ranges::any_of(cluster.resources, [](const Resource* resource) {
          return any_in_tree(*resource, [](const Resource& part) { return part.managed; });
        })) {}

  void plan() {
    for (Node* node : cluster_.nodes) {
      const bool fenceable = manages_anything_ && can_be_fenced(cluster_, *node);
      if (is_guest(*node)) {
        if (node->needs_reset && fenceable) fence_guest(*node);
      } else if (node->unclean && fenceable) {
        fence(*node);
      } else {
        if (node->unclean) report_unfenced(*node);
        if (!node->remote && node->online && node->shutting_down) shut_down(*node);
      }
    }
    if (dc_down_ != nullptr) order_before_dc_goes();
  }

 private:
  void fence(Node& node) {
    Action& fencing = ask_for_fencing(cluster_, node, cluster_.options.fencing_action,
                                      Need::kRequired, pacemaker::kNodeUnclean);
    effects_.apply(fencing);
    if (node.is_dc) {
      dc_down_ = &fencing;
      return;
    }
    if (!cluster_.options.concurrent_fencing && !fencings_.empty()) {
      cluster_.transition.attach(*fencings_.back(), fencing, kPlain);
    }
    fencings_.push_back(&fencing);
  }

  // No device can cut a guest's power: the stop of its virtual machine or container does that. The
  // fence action is therefore a pseudo-action that waits for this stop, so that recovery can be
  // ordered after it.
  void fence_guest(Node& node) {
    const Resource& launcher = *launcher_of(node);
    const bool restarts = launcher.actions.newest(Task::kStart) != nullptr;
    Action& fencing = ask_for_fencing(cluster_, node, restarts ? "reboot" : "off", Need::kRequired,
                                      pacemaker::kGuestUnclean);
    fencing.pseudo = true;
    fencing.runnable = true;
    // As in Pacemaker, the stop is pseudo only if the host comes before the guest in node order.
    if (Action* stop = launcher.actions.newest(Task::kStop)) {
      Action& first = stop->pseudo
                          ? ask_for_fencing(cluster_, *stop->node, cluster_.options.fencing_action,
                                            Need::kRequired)
                          : *stop;
      cluster_.transition.attach(first, fencing, kFirstMustBeRunnable | kFirstRequiresThen);
    } else if (Action* disconnect = node.connection->actions.newest(Task::kStop)) {
      cluster_.transition.attach(*disconnect, fencing, kPlain);
    }
    effects_.apply(fencing);
  }

  void report_unfenced(const Node& node) {
    const Source source = node.element != nullptr ? node.element->source() : Source{};
    cluster_.diagnostics.warning("unclean-node-not-fenced", source,
                                 concat({node.name, " is unclean, but will not be fenced"}));
  }

  void shut_down(Node& node) {
    Action& shutdown = cluster_.transition.create_action(nullptr, &node, Task::kShutdown,
                                                         task_name(Task::kShutdown));
    shutdown.required = true;
    set_meta(cluster_, shutdown, {{"op_no_wait", "true"}});
    if (!node.maintenance) order_stops_before(shutdown);
    if (node.is_dc) {
      dc_down_ = &shutdown;
    } else {
      shutdowns_.push_back(&shutdown);
    }
  }

  void order_stops_before(Action& shutdown) {
    cluster_.budget.charge(cluster_.transition.actions().size());
    for (Action& stop : std::views::reverse(cluster_.transition.actions())) {
      if (stop.node != shutdown.node || stop.task != Task::kStop) continue;
      const Resource& resource = *stop.resource;
      if (resource.maintenance || (!resource.managed && !resource.blocked)) continue;
      stop.required = true;
      cluster_.transition.record(stop, shutdown, kPlain | kFirstMustBeRunnable);
    }
  }

  // The DC runs the transition, so it goes last.
  void order_before_dc_goes() {
    if (dc_down_->task == Task::kShutdown) {
      for (Action* shutdown : std::views::reverse(shutdowns_)) {
        cluster_.transition.attach(*shutdown, *dc_down_, kPlain);
      }
    }
    for (Action* fencing : std::views::reverse(fencings_)) {
      cluster_.transition.attach(*fencing, *dc_down_, kPlain);
      if (!cluster_.options.concurrent_fencing) break;
    }
  }

  WorkingSet& cluster_;
  FencingEffects effects_;
  bool manages_anything_;
  Action* dc_down_ = nullptr;
  std::vector<Action*> fencings_;
  std::vector<Action*> shutdowns_;
};

}  // namespace

void plan_fencing_and_shutdowns(WorkingSet& cluster) { NodeActionPlanner(cluster).plan(); }

}  // namespace forebeat
