#include "engine/world/agents/adoption.h"

#include <algorithm>
#include <set>
#include <utility>

#include "engine/model/resource_queries.h"
#include "engine/world/agents/sites.h"
#include "engine/world/agents/turn.h"

namespace forebeat::world::agents {
namespace {

void collect_read_attributes(const Element& element, std::set<std::string_view>& names) {
  if (element.name() == "expression") names.insert(element.attribute("attribute").value_or(""));
  if (element.name() == "rule") names.insert(element.attribute("score-attribute").value_or(""));
  for (const Element* child : element.children()) collect_read_attributes(*child, names);
}

void assume_unset_attributes(const Memory& memory, const WorkingSet& loaded,
                             std::vector<Assumed>& assumptions) {
  std::set<std::string_view> names;
  collect_read_attributes(*loaded.section("constraints"), names);
  if (names.empty()) return;
  for (const auto& [id, service] : memory.services()) {
    for (const std::string& name : service->attributes) names.erase(name);
  }
  for (const std::string_view name : names) {
    const bool is_pacemakers = name.starts_with('#') && !name.starts_with("#health");
    if (name.empty() || is_pacemakers || name == "standby" || name == "maintenance") continue;
    assumptions.push_back({"unmodelled-attributes",
                           "Rules read %, which no agent model sets. The values stay as they are, "
                           "but a node that leaves loses those that are transient.",
                           std::string(name)});
  }
}

class Adopter {
 public:
  Adopter(Memory& memory, WorkingSet& loaded) : memory_(memory), loaded_(loaded), finder_(loaded) {}

  std::vector<Assumed> run() && {
    std::set<std::string_view> present;
    for (Resource* root : loaded_.resources) {
      for_each_primitive(*root, [&](const Resource& primitive) {
        const bool promotable = top(primitive).promotable;
        std::vector<SharedModel> models =
            memory_.catalogue().models_for(primitive.definition->agent);
        const bool is_known = memory_.find(service_id(primitive)) != nullptr;
        if (models.empty() && !promotable && !is_known) return;
        if (present.insert(service_id(primitive)).second) consider(primitive, models);
      });
    }
    std::vector<std::string> gone;
    for (const auto& [id, service] : memory_.services()) {
      if (!present.contains(id)) gone.push_back(id);
    }
    for (const std::string& id : gone) memory_.erase(id);
    assume_unset_attributes(memory_, loaded_, assumptions_);
    return std::move(assumptions_);
  }

 private:
  Scene scene_of(const Resource& primitive, const Service& service) const {
    return {{loaded_}, primitive, service, memory_.shared()};
  }

  // Asks on behalf of one node, as the choice is for all of them.
  SharedModel choose(const Resource& primitive, const std::vector<SharedModel>& models,
                     Service service) const {
    const auto applies = [&](const SharedModel& model) {
      service.model = model;
      service.sites = {{.node = std::string(loaded_.nodes.ordered().front()->name),
                        .slots = std::vector<std::string>(model->slots)}};
      const Scene scene = scene_of(primitive, service);
      return Evaluator(scene, 0).holds(model->only_if, 0);
    };
    const auto found = std::ranges::find_if(models, applies);
    if (found != models.end() && (*found)->enabled) return *found;
    return top(primitive).promotable ? default_model() : nullptr;
  }

  void consider(const Resource& primitive, const std::vector<SharedModel>& models) {
    Service service{.id = std::string(service_id(primitive)),
                    .top_id = std::string(outermost(primitive).id),
                    .type = std::string(primitive.definition->agent.type.value_or(""))};
    const Service* known = memory_.find(service.id);
    if (loaded_.nodes.size() == 0 || (known != nullptr && is_removed(primitive))) return;
    service.chosen = service.model = choose(primitive, models, service);
    if (known != nullptr && known->chosen == service.chosen) return update(primitive, *known);
    if (service.chosen != nullptr)
      service.sites = finder_.candidates(primitives_of(loaded_, service));
    if (!service.sites.empty()) {
      begin(primitive, service, known);
      memory_.put(std::move(service));
    } else if (known != nullptr) {
      memory_.erase(service.id);
    }
  }

  // An edit may have renamed its attributes, or put it into another clone or group.
  void update(const Resource& primitive, const Service& known) {
    std::vector<std::string> attributes = attributes_set(primitive, known);
    if (known.top_id == outermost(primitive).id && known.attributes == attributes) return;
    Service& service = memory_.edit(service_id(primitive));
    service.top_id = outermost(primitive).id;
    service.attributes = std::move(attributes);
  }

  void begin(const Resource& primitive, Service& service, const Service* known) {
    service.read_at = loaded_.now();
    service.cold = std::ranges::none_of(service.sites, &Site::probed);
    const bool has_state =
        std::ranges::count(service.model->variables, Variable::Kind::kState, &Variable::kind) > 0;
    if (top(primitive).promotable && has_state && service.model != default_model()) {
      finder_.drop_barred(primitive, service.sites);
    }
    for (Site& site : service.sites) {
      const Site* earlier = known != nullptr ? known->site_on(site.node) : nullptr;
      if (earlier != nullptr) site.given_score = earlier->given_score;
    }
    initialise(primitive, service);
    const std::string doubt = first_doubt(primitive, service);
    if (!doubt.empty()) distrust(primitive, service, doubt);
    service.attributes = attributes_set(primitive, service);
    if (service.model->acts_at(Moment::kRest)) {
      service.inputs_at_rest = inputs_of(scene_of(primitive, service));
    }
    if (doubt.empty()) explain_present_values(primitive, service);
  }

  void initialise(const Resource& primitive, Service& service) {
    Answer unused;
    Turn turn({loaded_}, primitive, service, memory_.shared(), unused);
    turn.initialise(0);
    for (SiteIndex site = 0; site < service.sites.size(); ++site) {
      if (service.sites[site].running()) turn.remember_settings(site);
    }
    turn.finish();
  }

  std::string first_doubt(const Resource& primitive, const Service& service) const {
    const Scene scene = scene_of(primitive, service);
    for (SiteIndex site = 0; site < service.sites.size(); ++site) {
      Evaluator evaluator(scene, site);
      for (const Doubt& doubt : service.model->doubts) {
        if (evaluator.holds(doubt.condition, site)) return evaluator.value(doubt.because, site);
      }
      for (const Need& need : service.model->needs) {
        if (!need.fatal || !service.sites[site].alive || evaluator.holds(need.condition, site))
          continue;
        return concat({"it runs, although ", evaluator.value(need.because, site)});
      }
    }
    return {};
  }

  // Scores of the model's beside scores of another origin would move roles for no reason. Other
  // attributes do not compete, so their model stays, and writes them at the next start.
  void distrust(const Resource& primitive, Service& service, std::string_view doubt) {
    const bool promotable = top(primitive).promotable;
    assumptions_.push_back(
        {"agent-model-unfit",
         concat({service.id, " does not fit the model of the ", service.type, " agent: ", doubt,
                 ". ",
                 promotable ? "Its promotion scores stay as they are."
                            : "Its attributes stay as they are until it stops or starts."})});
    if (!promotable) return;
    service.model = default_model();
    initialise(primitive, service);
  }

  std::vector<std::string> attributes_set(const Resource& primitive, const Service& service) const {
    const Scene scene = scene_of(primitive, service);
    std::vector<std::string> names;
    for (const Variable& variable : service.model->variables) {
      if (!variable.is_set || !variable.is_node_attribute()) continue;
      if (variable.name == "score" && !top(primitive).promotable) continue;
      for (SiteIndex site = 0; site < service.sites.size(); ++site) {
        std::string name = Evaluator(scene, site).name_of(variable, site);
        if (!name.empty() && std::ranges::count(names, name) == 0) names.push_back(std::move(name));
      }
    }
    return names;
  }

  // Lets a copy of the agents look at the cluster. Where they would write what is there already,
  // their reason is taken for the reason why it is there.
  void explain_present_values(const Resource& primitive, Service& service) const {
    if (!service.model->acts_at(Moment::kRest) && !service.model->acts_at(Moment::kKilled)) return;
    Service copy = service;
    Memory::SharedValues shared;
    Answer unused;
    Turn turn({loaded_}, primitive, copy, shared, unused);
    for (SiteIndex site = 0; site < copy.sites.size(); ++site) {
      if (!copy.sites[site].running()) continue;
      turn.act(copy.sites[site].alive ? Moment::kRest : Moment::kKilled, site);
      turn.act(Moment::kAlways, site);
    }
    for (SiteIndex site = 0; site < copy.sites.size(); ++site) {
      const NameValues& present = turn.scene().node_of(site)->attributes;
      for (Note& note : copy.sites[site].notes) {
        if (present.find(note.attribute).value_or("") != note.value) continue;
        service.sites[site].notes.push_back(std::move(note));
      }
    }
  }

  Memory& memory_;
  WorkingSet& loaded_;
  SiteFinder finder_;
  std::vector<Assumed> assumptions_;
};

// Calls visit(primitive, service, evaluator) for the first site of each service, under the model
// of its agent, whether or not the CIB fits that.
template <typename Visit>
void for_each_chosen(const Memory& memory, WorkingSet& loaded, const Visit& visit) {
  for (const auto& [id, known] : memory.services()) {
    const std::vector<Resource*> primitives = primitives_of(loaded, *known);
    if (primitives.empty() || is_removed(*primitives.front())) continue;
    Service service = *known;
    service.model = service.chosen;
    for (Site& site : service.sites) site.slots.resize(service.model->slots);
    const Scene scene({loaded}, *primitives.front(), service, memory.shared());
    Evaluator evaluator(scene, 0);
    visit(*primitives.front(), service, evaluator);
  }
}

}  // namespace

std::vector<Assumed> adopt(Memory& memory, WorkingSet& loaded) {
  return Adopter(memory, loaded).run();
}

std::vector<UnmetNeed> unmet_needs(const Memory& memory, WorkingSet& loaded) {
  std::vector<UnmetNeed> unmet;
  for_each_chosen(
      memory, loaded, [&](const Resource& primitive, const Service& service, Evaluator& evaluator) {
        for (const Need& need : service.model->needs) {
          if (evaluator.holds(need.condition, 0)) continue;
          unmet.push_back({&primitive,
                           concat({"the ", service.type, " agent ",
                                   need.fatal ? "refuses to run " : "will not work well for ",
                                   service.id, ", because ", evaluator.value(need.because, 0)}),
                           need.fix, need.fatal});
        }
      });
  return unmet;
}

std::vector<KeptConstraint> kept_constraints(const Memory& memory, WorkingSet& loaded) {
  std::vector<KeptConstraint> kept;
  for_each_chosen(memory, loaded,
                  [&](const Resource& /*primitive*/, const Service& service, Evaluator& evaluator) {
                    for (const Rule& rule : service.model->rules) {
                      std::string id = evaluator.value(rule.removed_constraint, 0);
                      // A parameter that is missing leaves a gap, and what precedes it still says
                      // who made it.
                      if (const std::size_t gap = id.find("--"); gap != std::string::npos)
                        id.resize(gap + 1);
                      if (!id.empty()) kept.push_back({std::move(id), service.id});
                    }
                  });
  return kept;
}

}  // namespace forebeat::world::agents
