#include "engine/world/agents/agents.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "engine/world/agents/sites.h"
#include "engine/world/agents/turn.h"

namespace forebeat::world::agents {
namespace {

// Monitors that change only each other's state take turns until they are done, or this often.
constexpr int kMaxTurnsAtRest = 16;

// A turn on behalf of one instance. A node that the service did not know of becomes a site.
class InstanceTurn : public Turn {
 public:
  InstanceTurn(Memory& memory, Service& service, const Setting& setting, const Resource& primitive,
               const Node& holder, Answer& answer)
      : Turn(setting, primitive, service, memory.shared(), answer),
        sites_(service.sites),
        index_(static_cast<SiteIndex>(std::ranges::find(sites_, holder.name, &Site::node) -
                                      sites_.begin())) {
    if (index_ < sites_.size()) return;
    sites_.push_back({.node = std::string(holder.name)});
    initialise(index_);
  }

  SiteIndex index() const { return index_; }
  Site& site() { return sites_[index_]; }

 private:
  std::vector<Site>& sites_;
  SiteIndex index_;
};

void set_role(Site& site, Role role, bool alive) {
  site.role = role;
  site.alive = alive;
  site.unnoticed = false;
}

// What the cluster believes once it has the result.
void record_result(Site& site, Moment operation, int exit_code) {
  if (operation == Moment::kProbe) {
    const bool promoted = exit_code == rc::kPromoted || exit_code == rc::kFailedPromoted;
    const bool stopped = exit_code == rc::kNotRunning || exit_code == rc::kNotInstalled;
    const Role running = promoted ? Role::kPromoted : Role::kUnpromoted;
    return set_role(site, stopped ? Role::kStopped : running,
                    exit_code == rc::kOk || exit_code == rc::kPromoted);
  }
  if (exit_code != rc::kOk) return;
  if (operation == Moment::kStop) return set_role(site, Role::kStopped, false);
  if (operation == Moment::kStart) return set_role(site, Role::kUnpromoted, true);
  site.role = operation == Moment::kPromote ? Role::kPromoted : Role::kUnpromoted;
}

void act_on_loss(Memory& memory, const Setting& setting, Service& service, SiteIndex index,
                 Answer& answer) {
  const std::vector<Resource*> primitives = primitives_of(setting.cluster, service);
  if (primitives.empty()) return;
  Turn turn(setting, *primitives.front(), service, memory.shared(), answer);
  service.sites[index].alive = false;
  turn.act(Moment::kLost, index);
  service.sites[index].role = Role::kStopped;
  turn.act(Moment::kAlways, index);
  turn.finish();
}

bool watches(const Model& model) { return model.acts_at(Moment::kRest) || !model.repairs.empty(); }

// The monitors of one service, once the cluster has nothing left to do.
class Rest {
 public:
  Rest(Memory& memory, WorkingSet& loaded, const Service& service, Answer& answer)
      : memory_(memory),
        loaded_(loaded),
        id_(service.id),
        primitives_(primitives_of(loaded, service)),
        instances_(active_instances(primitives_)),
        answer_(answer) {}

  void run() {
    if (primitives_.empty() || !is_due(*memory_.find(id_))) return;
    Service& service = memory_.edit(id_);
    Turn turn({loaded_}, *primitives_.front(), service, memory_.shared(), answer_);
    const std::size_t writes = answer_.writes.size();
    const std::size_t failures = answer_.failures.size();
    agree_with_cluster(turn, service);
    for (int turns = 0; turns < kMaxTurnsAtRest && answer_.failures.size() == failures; ++turns) {
      const std::size_t before = inputs_of(turn.scene());
      const std::vector<std::vector<std::string>> states = states_of(service);
      for (SiteIndex site = 0; site < service.sites.size(); ++site) monitor(turn, service, site);
      if (states_of(service) == states || inputs_of(turn.scene()) != before) break;
    }
    turn.finish();
    service.awake = answer_.writes.size() > writes || answer_.failures.size() > failures;
    // What has changed during maintenance is still news to the monitors when they run again.
    const auto is_unwatched = [](const ActiveInstance& each) {
      return each.primitive->maintenance;
    };
    if (std::ranges::none_of(instances_, is_unwatched))
      service.inputs_at_rest = inputs_of(turn.scene());
  }

 private:
  static std::vector<std::vector<std::string>> states_of(const Service& service) {
    std::vector<std::vector<std::string>> states;
    states.reserve(service.sites.size());
    for (const Site& site : service.sites) states.push_back(site.slots);
    return states;
  }

  const ActiveInstance* instance_at(const Site& site) const {
    const auto found = std::ranges::find(instances_, site.node,
                                         [](const auto& each) { return each.holder->name; });
    return found == instances_.end() ? nullptr : &*found;
  }

  bool is_due(const Service& service) const {
    const auto is_mistaken = [&](const Site& site) {
      return site.running() != (instance_at(site) != nullptr);
    };
    return service.awake || std::ranges::any_of(service.sites, is_mistaken) ||
           (service.model->acts_at(Moment::kRest) &&
            service.inputs_at_rest !=
                inputs_of({{loaded_}, *primitives_.front(), service, memory_.shared()}));
  }

  // An instance can come and go without its agent being asked: an operation that was pending in the
  // CIB completes, a node leaves with it unmanaged, or a partition heals.
  void agree_with_cluster(Turn& turn, Service& service) const {
    for (SiteIndex index = 0; index < service.sites.size(); ++index) {
      Site& site = service.sites[index];
      const ActiveInstance* instance = instance_at(site);
      if (instance == nullptr) {
        set_role(site, Role::kStopped, false);
      } else if (!instance->node->online) {
        site.alive = false;
      } else if (!site.running() || (site.alive && !instance->primitive->failed)) {
        const bool was_running = site.running();
        take_over_belief(site, *instance);
        if (!was_running) turn.remember_settings(index);
      }
    }
  }

  void monitor(Turn& turn, Service& service, SiteIndex index) {
    Site& site = service.sites[index];
    const ActiveInstance* instance = instance_at(site);
    if (!site.alive || instance == nullptr || instance->primitive->maintenance) return;
    const int exit_code = turn.act(Moment::kRest, index).value_or(rc::kOk);
    if (exit_code != rc::kOk) {
      site.alive = false;
      answer_.failures.push_back({instance->primitive, instance->node, exit_code});
    }
    turn.act(Moment::kAlways, index);
  }

  Memory& memory_;
  WorkingSet& loaded_;
  std::string id_;
  std::vector<Resource*> primitives_;
  std::vector<ActiveInstance> instances_;
  Answer& answer_;
};

}  // namespace

Answer operate(Memory& memory, const Setting& setting, Moment operation, const Resource& primitive,
               const Node& node, int plain_exit_code) {
  Answer answer;
  if (memory.find(service_id(primitive)) == nullptr) return answer;
  Service& service = memory.edit(service_id(primitive));
  const bool arriving = operation != Moment::kStop && operation != Moment::kDemote;
  const Node& holder = attribute_holder(primitive, node, arriving);
  InstanceTurn turn(memory, service, setting, primitive, holder, answer);
  Site& site = turn.site();
  if (&holder != &node) site.guest = node.name;
  if (operation == Moment::kPromote || operation == Moment::kDemote) {
    site.role = operation == Moment::kDemote ? Role::kPromoted : Role::kUnpromoted;
    if (plain_exit_code == rc::kNotRunning) site.alive = false;
  } else if (operation == Moment::kStart) {
    site.refusal.clear();
    turn.remember_settings(turn.index());
    turn.write_given_score(turn.index());
  }
  const bool was_running = site.running();
  answer.exit_code = turn.act(operation, turn.index());
  record_result(site, operation, answer.exit_code.value_or(plain_exit_code));
  if (operation != Moment::kProbe) turn.act(Moment::kAlways, turn.index());
  service.awake |= operation != Moment::kProbe || was_running != site.running();
  turn.finish();
  return answer;
}

void record_death(Memory& memory, const Resource& primitive, const Node& node) {
  if (memory.find(service_id(primitive)) == nullptr) return;
  Site* site =
      memory.edit(service_id(primitive)).site_on(attribute_holder(primitive, node, false).name);
  if (site != nullptr) site->unnoticed = std::exchange(site->alive, false) || site->unnoticed;
}

Answer notice_death(Memory& memory, const Setting& setting, const Resource& primitive,
                    const Node& node) {
  Answer answer;
  const Service* known = memory.find(service_id(primitive));
  if (known == nullptr) return answer;
  const Node& holder = attribute_holder(primitive, node, false);
  const Site* site = known->site_on(holder.name);
  if (site == nullptr || !site->unnoticed) return answer;
  Service& service = memory.edit(service_id(primitive));
  InstanceTurn turn(memory, service, setting, primitive, holder, answer);
  turn.site().unnoticed = false;
  answer.exit_code = turn.act(Moment::kKilled, turn.index());
  if (answer.exit_code == rc::kOk) answer.exit_code.reset();
  turn.act(Moment::kAlways, turn.index());
  service.awake = true;
  turn.finish();
  return answer;
}

Answer lose_node(Memory& memory, const std::function<Setting()>& setting, std::string_view node) {
  Answer answer;
  std::erase_if(memory.shared(), [&](const auto& entry) { return entry.first.first == node; });
  std::vector<std::pair<std::string, SiteIndex>> losses;
  for (const auto& [id, service] : memory.services()) {
    const Site* site = std::as_const(*service).site_on(node);
    if (site != nullptr && site->running()) losses.emplace_back(id, site - service->sites.data());
  }
  for (const auto& [id, site] : losses) {
    Service& service = memory.edit(id);
    const Model& model = *service.model;
    if (model.acts_at(Moment::kLost) || model.acts_at(Moment::kAlways) || !model.repairs.empty()) {
      act_on_loss(memory, setting(), service, site, answer);
    }
    set_role(service.sites[site], Role::kStopped, false);
    service.awake = true;
  }
  std::erase_if(answer.writes, [&](const Write& write) {
    return write.kind == Write::Kind::kTransient && write.node->name == node;
  });
  return answer;
}

Answer rest(Memory& memory, WorkingSet& loaded) {
  Answer answer;
  std::vector<std::string> ids;
  for (const auto& [id, service] : memory.services()) {
    if (watches(*service->model)) ids.push_back(id);
  }
  for (const std::string& id : ids) Rest(memory, loaded, *memory.find(id), answer).run();
  return answer;
}

std::optional<Answer> repair(Memory& memory, const Setting& setting, const Resource& primitive,
                             std::string_view node) {
  if (memory.find(service_id(primitive)) == nullptr) return std::nullopt;
  Service& service = memory.edit(service_id(primitive));
  const std::vector<Repair> due = service.repairs;
  Answer answer;
  Turn turn(setting, primitive, service, memory.shared(), answer);
  bool any = false;
  for (SiteIndex index = 0; index < service.sites.size(); ++index) {
    const Site& site = service.sites[index];
    const bool is_meant = node.empty() || site.node == node || site.guest == node;
    if (!is_meant || std::ranges::count(due, site.node, &Repair::node) == 0) continue;
    turn.act(Moment::kRepaired, index);
    turn.act(Moment::kAlways, index);
    any = service.awake = true;
  }
  turn.finish();
  return any ? std::optional(std::move(answer)) : std::nullopt;
}

Answer give_score(Memory& memory, const Setting& setting, const Resource& primitive,
                  const Node& node, Score score) {
  Answer answer;
  if (memory.find(service_id(primitive)) == nullptr) return answer;
  InstanceTurn turn(memory, memory.edit(service_id(primitive)), setting, primitive,
                    attribute_holder(primitive, node, false), answer);
  turn.site().given_score = score_text(score);
  turn.write_given_score(turn.index());
  return answer;
}

}  // namespace forebeat::world::agents
