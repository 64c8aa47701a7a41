// What the models of agents know about a configuration: the settings that an agent needs, the
// constraints that it leaves, and the node attributes that it sets.

#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include "engine/analysis/explain/settings.h"
#include "engine/analysis/validate/checks.h"
#include "engine/analysis/validate/edits.h"
#include "engine/base/words.h"
#include "engine/model/resource_queries.h"
#include "engine/world/agents/adoption.h"

namespace forebeat::analysis {
namespace {

using world::agents::Memory;
using Names = std::set<std::string, std::less<>>;

void report_need(const world::agents::UnmetNeed& need, Findings& findings) {
  const Element& owner = *element_of(outermost(*need.primitive));
  Remedy remedy = "Configure it as the agent's documentation asks.";
  // What a clone needs cannot be given to a resource that is not in one.
  if (const auto [name, value] = split_once(need.fix, '='); value && owner.name() == "clone") {
    remedy = {concat({"Set the meta-attribute ", need.fix, " on ", owner.id(), "."}),
              {set_meta(owner.id(), name, *value)},
              concat({"set ", need.fix, " on ", owner.id()})};
  }
  if (need.fatal) {
    findings.error("agent-needs-setting", owner.source(), need.message, std::move(remedy));
  } else {
    findings.risk("agent-needs-setting", owner.source(), need.message, std::move(remedy));
  }
}

// While every node that it bans is down, the constraint is doing its job.
bool bans_a_member(const WorkingSet& cluster, const Element& constraint) {
  const std::string_view resource = constraint.attribute("rsc").value_or("");
  const Resource* located = cluster.resources.named(resource);
  return located != nullptr && std::ranges::any_of(located->locations, [&](const Location* each) {
           return each->cause.element == &constraint &&
                  std::ranges::any_of(each->scores, [&](const Location::NodeScore& entry) {
                    return entry.score < 0 && (entry.node->online || cluster.histories.empty());
                  });
         });
}

class AttributeCheck {
 public:
  AttributeCheck(WorkingSet& cluster, const Memory& memory, Findings& findings)
      : cluster_(cluster), memory_(memory), findings_(findings) {}

  void run() {
    for (const Element* constraint : cluster_.section("constraints")->children()) {
      find_readings(*constraint, *constraint);
    }
    if (readings_.empty()) return;
    for (const auto& kept : memory_.kept_attributes()) set_.insert(kept.attribute);
    for (const Node* node : cluster_.nodes) {
      for (const auto& [name, value] : node->attributes) set_.emplace(name);
    }
    collect_names(*cluster_.section("nodes"));
    std::erase_if(readings_, [&](const Reading& each) { return set_.contains(each.name); });
    if (!readings_.empty()) collect_hints();
    for (const Reading& each : readings_) {
      if (!might_be_set(each.name)) report(each);
    }
  }

 private:
  struct Reading {
    const Element* constraint = nullptr;
    std::string_view name;
  };

  static bool is_pacemakers(std::string_view name) {
    return name.starts_with('#') || name.starts_with("fail-count-") ||
           name.starts_with("last-failure-") ||
           is_one_of(name, {"standby", "maintenance", "shutdown", "terminate", "site-name"});
  }

  void find_readings(const Element& constraint, const Element& element) {
    for (const std::string_view place : kPlacesOfNodeAttributes) {
      const std::string_view name = element.attribute(place).value_or("");
      // With a pattern, the name differs from one resource to the next.
      if (name.empty() || is_pacemakers(name) || name.find('%') != std::string_view::npos) continue;
      read_.emplace(name);
      readings_.push_back({&constraint, name});
    }
    for (const Element* child : element.children()) find_readings(constraint, *child);
  }

  // A set under a rule gives its attributes only at times.
  void collect_names(const Element& element) {
    if (element.name() == "nvpair") set_.emplace(element.attribute("name").value_or(""));
    for (const Element* child : element.children()) collect_names(*child);
  }

  // An agent without a model may set an attribute that a parameter names, or one named after it.
  void collect_hints() {
    for (const Resource* resource : cluster_.resources) {
      for_each_primitive(*resource, [&](const Resource& each) {
        if (each.definition->agent.standard != "ocf" || memory_.is_modelled(each.configured_id())) {
          return;
        }
        unmodelled_.emplace(each.configured_id());
        for (const Element* set : each.definition->parameter_sets.sets) {
          for (const Element* pair : set->children()) {
            parameter_values_.emplace(pair->attribute("value").value_or(""));
          }
        }
      });
    }
  }

  bool might_be_set(std::string_view name) const {
    cluster_.budget.charge(unmodelled_.size());
    return parameter_values_.contains(name) ||
           std::ranges::any_of(unmodelled_, [&](const auto& id) {
             return name.starts_with(id + "-") || name.starts_with(id + "_") ||
                    name.ends_with("-" + id) || name.ends_with("_" + id);
           });
  }

  // A near miss, or else the one attribute that a resource exists to set and that no rule reads.
  std::pair<std::string, std::string> guess(std::string_view name) const {
    cluster_.budget.charge(set_.size() * 100);
    const std::vector<std::string_view> known(set_.begin(), set_.end());
    if (const MaybeText near = nearest_name(name, known)) {
      return {std::string(*near), concat({"; did you mean ", *near, "?"})};
    }
    std::vector<world::agents::KeptAttribute> unread = memory_.kept_attributes();
    std::erase_if(unread, [&](const auto& each) {
      const Resource* setter = cluster_.resources.named(each.resource);
      return read_.contains(each.attribute) || each.attribute.starts_with('#') ||
             each.attribute.starts_with("master-") ||
             (setter != nullptr && top(*setter).promotable);
    });
    if (unread.size() != 1) return {};
    return {unread[0].attribute, concat({": ", unread[0].resource, " sets ", unread[0].attribute})};
  }

  void report(const Reading& reading) {
    const Element& constraint = *reading.constraint;
    const auto [meant, hint] = guess(reading.name);
    Remedy remedy = "Set the attribute, add the resource that does, or correct its name.";
    if (!meant.empty()) {
      remedy = {concat({"If that is what is meant, read ", meant, " instead."}),
                rename_node_attribute(constraint, reading.name, meant),
                concat({"make ", constraint.id(), " read ", meant, " instead of ", reading.name})};
    }
    findings_.risk("unset-attribute", constraint.source(),
                   concat({constraint.id(), " reads ", abridged(reading.name),
                           ", which no node has and no known agent sets", hint}),
                   std::move(remedy));
  }

  WorkingSet& cluster_;
  const Memory& memory_;
  Findings& findings_;
  std::vector<Reading> readings_;
  Names read_;
  Names set_;
  Names unmodelled_;
  Names parameter_values_;
};

}  // namespace

AgentFacts ask_agents(WorkingSet& loaded, const world::agents::Catalogue& models) {
  AgentFacts facts{.memory = Memory(models)};
  adopt(facts.memory, loaded);
  facts.needs = unmet_needs(facts.memory, loaded);
  facts.constraints = kept_constraints(facts.memory, loaded);
  return facts;
}

void check_agents(WorkingSet& cluster, const AgentFacts& facts, Findings& findings) {
  for (const world::agents::UnmetNeed& need : facts.needs) report_need(need, findings);
  for (const Element* location : cluster.section("constraints")->children("rsc_location")) {
    cluster.budget.charge(facts.constraints.size());
    for (const auto& [id, resource] : facts.constraints) {
      if (!location->id().starts_with(id) || !bans_a_member(cluster, *location)) continue;
      findings.risk("leftover-agent-constraint", location->source(),
                    concat({location->id(), ", left when ", resource,
                            " lost a peer, forbids failover to that peer"}),
                    "Make sure that the peer has caught up, and only then remove it.");
    }
  }
  AttributeCheck(cluster, facts.memory, findings).run();
}

}  // namespace forebeat::analysis
