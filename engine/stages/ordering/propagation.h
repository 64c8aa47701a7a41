#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <tuple>
#include <vector>

#include "engine/model/partners.h"
#include "engine/model/working_set.h"
#include "engine/planning/views.h"

namespace forebeat {

// Lets orderings change the flags of the actions that they join.
//
// This is not a confluent fixed point. Flags, and above all reasons, depend on the order of visits,
// and some changes wake nobody. So the sequence is exactly Pacemaker's, and the only liberty taken
// is to skip an edge that could change nothing, and a visit if nothing has changed since an idle
// one.
class Propagation {
 public:
  explicit Propagation(WorkingSet& cluster);

  // Applies each of the action's inputs, and visits whatever that changes.
  void visit(Action& then);

  // If it is a start or promote that cannot run, so that its resource will run nowhere, blocks the
  // resources that must run with it.
  void block_dependents(const Action& action);

  void note_new_edges() { views_.note_change(); }

 private:
  struct Changes {
    Changes& operator|=(Changes other) {
      first = first || other.first;
      then = then || other.then;
      return *this;
    }

    bool first = false;
    bool then = false;
  };

  // One trait of one edge, on its way to the pair of actions that it will act on.
  struct Application {
    Action& first;
    ActionFlags first_view;
    Trait trait;
    const Element* constraint;
  };

  // Consecutive inputs of an action that could change nothing. Without it, an action that waits for
  // a whole resource set or group would look at every member each time that one of them changes.
  struct InertRun {
    const Edge* first = nullptr;
    Edge* next = nullptr;  // The input after it.
    std::uint32_t length = 0;
  };

  struct Memo {
    std::uint64_t idle_at = 0;     // The epoch of its latest visit that changed nothing.
    Action* substitute = nullptr;  // What stands for it as a `first`, once looked up.
    int runnable_inputs = 0;       // Of a counting action.
    InertRun inert;                // The longest that is known.
  };

  // The partners of one collective's instances in another, each found on first use.
  struct Pairing {
    Partners partners;
    std::vector<std::optional<Resource*>> by_position;
  };

  // propagation.cc: visits.
  bool apply_inputs(Action& then);
  Edge* skip_inert_inputs(Action& then, Edge* from);
  bool apply_input(Edge& edge);
  Action& substitute_for(Action& first, const Action& then);
  ActionFlags view_for_edge(Action& action, const Action& other_end);
  void supersede(Action& first);
  void visit_successors(const Action& action);
  void block(Resource& resource, Task task, const ActionCause& cause);
  bool set_flag(Action& action, bool ActionFlags::* flag, bool value);
  void note_change(const Action& action);

  // traits.cc: what each trait does.
  static bool is_inert(const Edge& edge);
  Changes apply_traits(Edge& edge, ActionFlags first_view, ActionFlags then_view);
  Changes apply_to_resource_action(Edge& edge, ActionFlags first_view);
  Changes apply_to_cluster_action(Edge& edge, ActionFlags first_view);
  Changes apply_base_rule(const Application& application, Action& then);
  void change_flags(const Application& application, Action& then);
  void apply_one_way(const Application& application, Action& then);
  void apply_restart(const Application& application, Action& then);
  void require(Action& action, const ActionCause& cause);
  void make_unrunnable(Action& action, const ActionCause& cause);
  void make_unmigratable(Action& action, const ActionCause& cause);
  void explain(Action& action, std::string_view word, const Action& other);

  // collectives.cc: handing a trait down to members and instances.
  Changes apply_through(const Resource& resource, const Application& application, Action& then);
  Changes apply_to_members(const Application& application, Action& then);
  Changes apply_to_instances(const Application& application, Action& then);
  Changes interleave(const Application& application, const Action& then);
  Changes apply_to_pair(const Application& application, const Resource& first_instance,
                        const Action& then, const Resource& then_instance);
  Resource* partner_of(const Resource& instance, std::size_t position, const Resource& collective,
                       Partners::Nodes nodes);
  bool force_out_instance(Resource& instance, const Application& application);

  WorkingSet& cluster_;
  Views views_;
  std::vector<Memo> memos_;  // By action id.
  std::map<std::tuple<ResourceId, ResourceId, Partners::Nodes>, Pairing> pairings_;
};

}  // namespace forebeat
