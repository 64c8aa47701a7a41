#include "engine/world/agents/turn.h"

#include <algorithm>
#include <utility>

#include "absl/hash/hash.h"
#include "engine/world/agents/filters.h"

namespace forebeat::world::agents {
namespace {

bool is_setting(const Variable& variable) {
  return variable.kind == Variable::Kind::kParameter || variable.kind == Variable::Kind::kMeta;
}

bool is_given(const Expression& text) { return !text.pieces.empty() || !text.operands.empty(); }

std::string score_change(std::string_view before, std::string_view after) {
  if (after.empty()) return before.empty() ? "gives it no score" : "removes its score";
  const std::optional<std::int64_t> from = number_in(before);
  const std::optional<std::int64_t> to = number_in(after);
  if (!from || !to || from == to) return concat({"gives it a score of ", after});
  return concat({to < from ? "lowers" : "raises", " its score to ", after});
}

std::string attribute_change(std::string_view name, std::string_view after) {
  return after.empty() ? concat({"removes ", name}) : concat({"sets ", name, " to ", after});
}

// Whoever gives an instance a score that allows promotion says that its agent would promote it.
bool is_overruled(const Rule& rule, Moment moment, const Site& site) {
  return moment == Moment::kPromote && rule.exit_code.value_or(0) != 0 && site.alive &&
         number_in(site.given_score.value_or("")) >= 0;
}

}  // namespace

std::size_t inputs_of(const Scene& scene) {
  std::size_t hash = 0;
  for (SiteIndex site = 0; site < scene.service().sites.size(); ++site) {
    Evaluator evaluator(scene, site);
    hash = absl::HashOf(hash, scene.is_online(site));
    for (const Variable& variable : scene.service().model->variables) {
      if (variable.kind < Variable::Kind::kParameter) continue;
      hash = absl::HashOf(hash, evaluator.read(variable, site));
    }
  }
  return hash;
}

void Turn::initialise(SiteIndex first) {
  const Model& model = *service_.model;
  std::vector<Site>& sites = service_.sites;
  for (SiteIndex site = first; site < sites.size(); ++site)
    sites[site].slots.assign(model.slots, {});
  for (const Variable& variable : model.variables) {
    if (variable.kind != Variable::Kind::kState) continue;
    for (SiteIndex site = first; site < sites.size(); ++site) {
      sites[site].slots[variable.slot] = Evaluator(scene_, site).value(variable.definition, site);
    }
  }
}

void Turn::remember_settings(SiteIndex site) {
  Evaluator evaluator(scene_, site);
  for (const Variable& variable : service_.model->variables) {
    if (is_setting(variable))
      service_.sites[site].slots[variable.slot] = evaluator.read(variable, site);
  }
}

std::optional<int> Turn::act(Moment moment, SiteIndex site) {
  Evaluator evaluator(scene_, site, moment == Moment::kStop);
  for (const Rule& rule : service_.model->rules) {
    if (!rule.moments.has(moment) || is_overruled(rule, moment, service_.sites[site]) ||
        !evaluator.holds(rule.condition, site)) {
      continue;
    }
    if (rule.exit_code.value_or(0) != 0)
      note_failure(moment, site, evaluator.value(rule.because, site));
    for (const SiteIndex target :
         rule.each ? evaluator.sites_where(*rule.each) : std::vector{site}) {
      apply(rule, evaluator, target);
    }
    if (rule.exit_code) return rule.exit_code;
  }
  return std::nullopt;
}

void Turn::note_failure(Moment moment, SiteIndex site, const std::string& because) {
  // The reason of a death is that of the score which goes with it, and not of the failure.
  if (because.empty() || moment == Moment::kKilled) return;
  answer_.reason = because;
  const bool is_action = moment < Moment::kProbe;
  service_.sites[site].refusal =
      concat({"the ", service_.type, " agent ", is_action ? "refuses to " : "reports a failure",
              is_action ? name_of(moment) : "", ", because ", because});
}

void Turn::apply(const Rule& rule, Evaluator& evaluator, SiteIndex site) {
  if (is_given(rule.assumption)) {
    Assumed assumed = evaluator.assumption(rule, site);
    if (!assumed.sentence.empty()) answer_.assumptions.push_back(std::move(assumed));
  }
  for (const Assignment& assignment : rule.assignments) assign(rule, assignment, evaluator, site);
  if (!is_given(rule.removed_constraint)) return;
  std::string id = evaluator.value(rule.removed_constraint, site);
  if (!id.empty() && scene_.has_constraint(id)) {
    answer_.writes.push_back({.kind = Write::Kind::kConstraintRemoval, .name = std::move(id)});
  }
}

void Turn::assign(const Rule& rule, const Assignment& assignment, Evaluator& evaluator,
                  SiteIndex site) {
  const Variable& variable = service_.model->variables[assignment.variable];
  Site& target = service_.sites[site];
  if (assignment.variable == service_.model->score && target.given_score) return;
  std::string value = evaluator.value(assignment.value, site);
  if (variable.kind != Variable::Kind::kState) {
    std::string name = evaluator.name_of(variable, site);
    if (name.empty()) return;
    const std::string before(scene_.read(variable.kind, site, name));
    std::string because = variable.is_node_attribute() ? evaluator.value(rule.because, site) : "";
    if (!scene_.write(variable.kind, site, name, value)) return;
    if (!because.empty())
      note(site, variable, {std::move(name), value, std::move(because)}, before);
  }
  target.slots[variable.slot] = std::move(value);
}

// A value that is only confirmed keeps the sentence of the change that brought it about.
void Turn::note(SiteIndex site, const Variable& variable, Note note, std::string_view before) {
  std::vector<Note>& notes = service_.sites[site].notes;
  const auto known = std::ranges::find_if(notes, [&](const Note& each) {
    return each.attribute == note.attribute && each.value == note.value;
  });
  if (known != notes.end() && before == note.value) return;
  const bool is_score = &variable == &service_.model->variables[service_.model->score];
  note.sentence = concat(
      {"the ", service_.type, " agent ",
       is_score ? score_change(before, note.value) : attribute_change(note.attribute, note.value),
       ", because ", note.sentence});
  (known != notes.end() ? *known : notes.emplace_back()) = std::move(note);
}

void Turn::write_given_score(SiteIndex site) {
  const std::optional<std::string>& score = service_.sites[site].given_score;
  const Node* node = scene_.node_of(site);
  if (!score || node == nullptr) return;
  const Variable& variable = service_.model->variables[service_.model->score];
  const bool permanent = variable.kind == Variable::Kind::kPermanent;
  answer_.writes.push_back({permanent ? Write::Kind::kPermanent : Write::Kind::kTransient, node,
                            Evaluator(scene_, site).name_of(variable, site), *score});
}

void Turn::finish() {
  service_.repairs.clear();
  for (const RepairRule& repair : service_.model->repairs) {
    for (SiteIndex site = 0; site < service_.sites.size(); ++site) {
      Evaluator evaluator(scene_, site);
      if (!evaluator.holds(repair.condition, site)) continue;
      service_.repairs.push_back({service_.id, service_.sites[site].node,
                                  evaluator.value(repair.outcome, site),
                                  evaluator.value(repair.task, site)});
    }
  }
  scene_.flush(answer_.writes, shared_);
}

}  // namespace forebeat::world::agents
