#include "engine/analysis/explain/explainer.h"

#include <algorithm>

#include "engine/analysis/explain/causes.h"
#include "engine/analysis/explain/journal.h"
#include "engine/analysis/explain/summary.h"
#include "engine/base/words.h"
#include "engine/model/resource_queries.h"
#include "engine/scheduler/scheduler.h"

namespace forebeat::analysis {
namespace {

constexpr std::string_view kAwaitsRecheck = "; the cluster is idle, and acts at its next recheck";

using Resources = std::vector<const Resource*>;

// What a name in a question stands for.
struct Subject {
  std::string_view name;
  const Resource* whole = nullptr;  // For a cloned or bundled resource, the clone or bundle.
  Resources primitives;
};

Subject find_subject(const WorkingSet& cluster, std::string_view name) {
  Subject subject{.name = name};
  for (const Resource* top_level : cluster.resources) {
    for_each_in_tree(*top_level, [&](const Resource& resource) {
      const bool exact = resource.id == name;
      if (!exact && resource.configured_id() != name) return;
      if (subject.whole != nullptr && &outermost(*subject.whole) != top_level) return;
      subject.whole = exact ? &resource : top_level;
      for_each_primitive(resource, [&](const Resource& each) {
        // Reading the status leaves spare instances behind, which are of no interest.
        if (exact && &each == &resource) return subject.primitives.push_back(&each);
        if (!each.orphan || !each.active_nodes.empty()) subject.primitives.push_back(&each);
      });
    });
  }
  // A clone of no instances has just such a spare one.
  if (subject.whole != nullptr && subject.primitives.empty()) {
    for_each_primitive(*subject.whole,
                       [&](const Resource& each) { subject.primitives.push_back(&each); });
  }
  return subject;
}

[[noreturn]] void refuse_resource(const WorkingSet& cluster, std::string_view name) {
  std::vector<std::string_view> known;
  for (const Resource* top_level : cluster.resources) {
    for_each_in_tree(*top_level,
                     [&](const Resource& each) { known.push_back(each.configured_id()); });
  }
  for (const Node* node : cluster.nodes) known.push_back(node->name);
  refuse_unknown("resource", name, known);
}

const Node& find_node(const WorkingSet& cluster, std::string_view name) {
  if (const Node* node = cluster.nodes.named(name)) return *node;
  std::vector<std::string_view> known;
  for (const Node* node : cluster.nodes) known.push_back(node->name);
  refuse_unknown("node", name, known);
}

// Those primitives whose instance, group or replica goes to the node.
Resources primitives_on(const Subject& subject, const Node& node) {
  Resources there = subject.primitives;
  std::erase_if(there, [&](const Resource* primitive) {
    const Resource* instance = instance_holding(*primitive);
    const Node* next = next_node(instance != nullptr ? *instance : *subject.whole);
    if (primitive->replica != nullptr) next = primitive->assigned_node;
    return next != &node && host_of(next) != &node;
  });
  return there;
}

// A replica's address and connection matter only when the whole replica is not in question.
Resources principal(const Resources& primitives) {
  Resources main = primitives;
  std::erase_if(main, [](const Resource* each) {
    const Replica* replica = each->replica;
    return replica != nullptr &&
           each != (replica->instance != nullptr ? replica->instance : replica->container);
  });
  return main.empty() ? primitives : main;
}

// Trouble first, then change, then the promoted role.
int interest_in(const Inquiry& inquiry, const Resource& primitive) {
  switch (inquiry.predicate(primitive).fate) {
    case Fate::kBlocked:
      return 0;
    case Fate::kStaysStopped:
      return 3;
    case Fate::kStays:
      return primitive.role == Role::kPromoted ? 2 : 4;
    default:
      return 1;
  }
}

// One predicate for each verb, with the nodes of all the primitives that share it.
std::vector<Predicate> merged_predicates(const Inquiry& inquiry, const Resources& primitives) {
  std::vector<Predicate> merged;
  for (const Resource* primitive : primitives) {
    const Predicate own = inquiry.predicate(*primitive);
    auto same = std::ranges::find(merged, own.verb, &Predicate::verb);
    if (same == merged.end()) same = merged.insert(same, Predicate{own.fate, own.verb});
    for (const Node* node : own.nodes) {
      if (std::ranges::find(same->nodes, node) == same->nodes.end()) same->nodes.push_back(node);
    }
  }
  for (Predicate& each : merged) std::ranges::sort(each.nodes, {}, &Node::rank);
  return merged;
}

std::string headline_of(const Subject& subject, const std::vector<Predicate>& predicates) {
  std::vector<std::string> texts;
  for (const Predicate& predicate : predicates) {
    const bool partly = predicates.size() > 1 && predicate.fate == Fate::kStaysStopped;
    texts.push_back(partly ? "is partly stopped" : predicate.text());
  }
  std::string headline(subject.name);
  for (const std::string& text : texts) {
    const bool first = &text == &texts.front();
    headline += concat({first ? " " : &text == &texts.back() ? ", and " : ", ", text});
  }
  return headline;
}

Resources by_interest(const Inquiry& inquiry, const Resources& all) {
  Resources primitives = principal(all);
  std::ranges::stable_sort(primitives, {},
                           [&](const Resource* each) { return interest_in(inquiry, *each); });
  return primitives;
}

void tell_parts(Inquiry& inquiry, const Resources& primitives, bool differ) {
  const auto fate_of = [&](const Resource* each) { return inquiry.predicate(*each).fate; };
  const auto is_stopped = [&](const Resource* each) {
    return fate_of(each) == Fate::kStaysStopped;
  };
  const auto is_acted_on = [&](const Resource* each) {
    return fate_of(each) != Fate::kStays && !is_stopped(each);
  };
  const bool some_stopped = std::ranges::any_of(primitives, is_stopped);
  for (const Resource* primitive : primitives) {
    const Predicate own = inquiry.predicate(*primitive);
    const bool among_others = own.nodes.empty() && instance_holding(*primitive) != nullptr &&
                              !primitive->unique && differ;
    const auto tell = [&] {
      inquiry.add(
          {"part",
           concat({among_others ? "an instance of " : "", name_of(*primitive), " ", own.text()}),
           nullptr, primitive, own.nodes},
          [&] { why_fate(inquiry, *primitive); });
    };
    // Beside a part that is in trouble, why another is where it is matters less.
    const bool is_well = own.fate == Fate::kStays && !top(*primitive).promotable;
    if (is_acted_on(primitives.front()) ? !is_acted_on(primitive) : some_stopped && is_well) {
      inquiry.aside(tell);
    } else {
      tell();
    }
  }
}

void why_all(Inquiry& inquiry, const Subject& subject, const Resources& primitives) {
  const bool differ = merged_predicates(inquiry, primitives).size() > 1;
  // When a whole group shares one fate, its first member decides it, unless the others' stops do.
  const bool as_one =
      !differ && subject.whole->is<Group>() && subject.whole->as<Group>()->colocated;
  if (primitives.size() == 1 || as_one) return why_fate(inquiry, *primitives.front());
  tell_parts(inquiry, primitives, differ);
}

// Returns the headline.
std::string investigate(Inquiry& inquiry, const Subject& subject, const Resources& all) {
  const Resources primitives = by_interest(inquiry, all);
  std::string headline = headline_of(subject, merged_predicates(inquiry, primitives));
  inquiry.set_headline(headline);
  why_all(inquiry, subject, primitives);
  return headline;
}

void tell_absence(Inquiry& inquiry, const Absence& absence) {
  const Subject subject = find_subject(inquiry.cluster(), absence.resource);
  if (subject.primitives.empty()) return;
  const Resources primitives = by_interest(inquiry, subject.primitives);
  const Resource* first = primitives.front();
  const bool undecided = std::ranges::none_of(
      primitives, [](const Resource* each) { return each->next_role == Role::kPromoted; });
  if (absence.role == Role::kPromoted && undecided) {
    Nodes nodes(inquiry.cluster().nodes.begin(), inquiry.cluster().nodes.end());
    std::erase_if(nodes, [](const Node* node) { return is_bundle_node(*node); });
    return inquiry.add({"part", concat({subject.name, " is promoted nowhere"}), nullptr, first},
                       [&] { why_absent(inquiry, outermost(*first), nodes, Role::kPromoted); });
  }
  inquiry.add(
      {"part", headline_of(subject, merged_predicates(inquiry, primitives)), nullptr, first},
      [&] { why_all(inquiry, subject, primitives); });
}

std::string investigate_on(Inquiry& inquiry, const Subject& subject, const Node& node,
                           const Resources& there) {
  if (there.empty()) {
    why_absent(inquiry, *subject.whole, {&node}, Role::kUnknown);
    return concat({subject.name, " is not placed on ", node.name});
  }
  const Resource* instance = instance_holding(*principal(there).front());
  if (instance == nullptr || !instance->parent->promotable ||
      next_role(*instance) == Role::kPromoted) {
    return investigate(inquiry, subject, there);
  }
  why_role(inquiry, *instance);
  return concat({subject.name, " is not promoted on ", node.name});
}

bool is_fencing(const Decision& decision) {
  return decision.kind == Decision::Kind::kFence && decision.fence_action != "on";
}

ExplainedPlacement explain_placement(const Inquiry& inquiry, const Resource& primitive) {
  const Predicate predicate = inquiry.predicate(primitive);
  const Node* node = primitive.assigned_node;
  return {.resource = std::string(primitive.id),
          .fate = predicate.fate,
          .node = std::string(node != nullptr ? node->name : ""),
          .role = primitive.next_role,
          .scores = explain_scores(inquiry.cluster(), primitive),
          .tie_break = tie_break_of(primitive),
          .promotion = explain_rank(inquiry.cluster(), primitive),
          .headline = concat({primitive.id, " ", predicate.text()})};
}

}  // namespace

struct Explainer::Decided {
  Inquiry inquire() const { return {run.cluster(), decisions, surroundings.agents}; }

  std::vector<Reason> blind_spots_in(const Resources& primitives) const {
    std::vector<Reason> found = surroundings.blind_spots;
    std::erase_if(found, [&](const Reason& reason) {
      return std::ranges::count(primitives, reason.resource, &Resource::configured_id) == 0;
    });
    return found;
  }

  // `hindered` says whether the subject is among what the transition acts on.
  Explanation conclude(Inquiry& inquiry, std::string_view subject, std::string headline,
                       bool hindered, std::span<const Reason> blind_spots = {}) const {
    Explanation explanation{.headline = std::move(headline),
                            .reasons = inquiry.take_reasons(),
                            .truncated = inquiry.truncated()};
    if (hindered && surroundings.hindrance) {
      explanation.reasons.insert(explanation.reasons.begin(), *surroundings.hindrance);
    }
    explanation.reasons.insert(explanation.reasons.begin(), blind_spots.begin(), blind_spots.end());
    explanation.summary = summarize(subject, explanation.headline, explanation.reasons);
    return explanation;
  }

  bool awaits_recheck(std::string_view resource) const {
    return surroundings.awaits_recheck &&
           std::ranges::any_of(find_subject(run.cluster(), resource).primitives,
                               [&](const Resource* each) {
                                 const auto found = decisions.find(each->id);
                                 return found != decisions.end() && !found->second->blocked;
                               });
  }

  void index_decisions() {
    const bool is_stuck = surroundings.hindrance && surroundings.hindrance->code == "stuck";
    for (Decision& decision : outcome.decisions) {
      decision.blocked = decision.blocked || is_stuck;
      const Decision*& kept = decisions[decision.resource];
      // Of an instance's two lines, such as a restart and a promotion, the later is where it ends.
      if (kept == nullptr || !kept->blocked) kept = &decision;
    }
  }

  Run run;
  Outcome outcome;
  Surroundings surroundings;
  DecisionIndex decisions;
};

Explainer::Explainer(Document cib, Environment environment, Surroundings surroundings) {
  environment.keep_journal = true;
  Run run = Run::load(std::move(cib), std::move(environment));
  Outcome outcome = run.schedule(
      {.status = std::nullopt, .placements = false, .graph = false, .parameters = false});
  decided_ = std::make_unique<Decided>(
      Decided{std::move(run), std::move(outcome), std::move(surroundings)});
  decided_->index_decisions();
}

Explainer::Explainer(Run run, Outcome outcome)
    : decided_(std::make_unique<Decided>(Decided{std::move(run), std::move(outcome)})) {
  decided_->index_decisions();
}

Explainer::~Explainer() = default;

bool Explainer::knows(std::string_view resource) const {
  return find_subject(decided_->run.cluster(), resource).whole != nullptr;
}

bool Explainer::acts_on(std::string_view resource) const {
  return std::ranges::any_of(find_subject(decided_->run.cluster(), resource).primitives,
                             [&](const Resource* each) {
                               return each->blocked || decided_->decisions.contains(each->id);
                             });
}

bool Explainer::fences(std::string_view node) const {
  return std::ranges::any_of(decided_->outcome.decisions, [&](const Decision& decision) {
    return is_fencing(decision) && equals_ignoring_case(decision.node, node);
  });
}

std::vector<std::string> Explainer::destination(std::string_view resource) const {
  const Inquiry inquiry = decided_->inquire();
  std::vector<std::string> places;
  for (const Resource* each : find_subject(inquiry.cluster(), resource).primitives) {
    if (each->assigned_node == nullptr && !each->blocked) continue;
    places.push_back(concat({each->configured_id(), " ",
                             each->assigned_node != nullptr ? each->assigned_node->name : "",
                             each->next_role == Role::kPromoted ? " promoted" : "",
                             inquiry.predicate(*each).fate == Fate::kBlocked ? " blocked" : ""}));
  }
  std::ranges::sort(places);
  return places;
}

const WorkingSet& Explainer::cluster() const { return decided_->run.cluster(); }

std::vector<Link> Explainer::causes_of(const Absence& absence) const {
  Inquiry inquiry = decided_->inquire();
  const std::optional<Reason>& hindrance = decided_->surroundings.hindrance;
  if (hindrance && acts_on(absence.resource)) {
    inquiry.add({hindrance->code, hindrance->message});
  }
  tell_absence(inquiry, absence);
  return inquiry.take_links();
}

std::vector<std::string_view> Explainer::nodes() const {
  std::vector<std::string_view> names;
  for (const Node* node : decided_->run.cluster().nodes) names.push_back(node->name);
  return names;
}

std::vector<std::string_view> Explainer::primitives() const {
  std::vector<std::string_view> ids;
  for (const Resource* top_level : decided_->run.cluster().resources) {
    for_each_primitive(*top_level, [&](const Resource& each) { ids.push_back(each.id); });
  }
  return ids;
}

std::vector<Reason> Explainer::explain_fencing() const {
  Inquiry inquiry = decided_->inquire();
  for (const Decision& decision : decided_->outcome.decisions) {
    if (is_fencing(decision)) why_unavailable(inquiry, find_node(inquiry.cluster(), decision.node));
  }
  return inquiry.take_reasons();
}

Explanation Explainer::explain_node(std::string_view name) const {
  Inquiry inquiry = decided_->inquire();
  const Node& node = find_node(inquiry.cluster(), name);
  const bool fenced = fences(node.name);
  const bool in_vain = fenced && decided_->surroundings.hindrance;
  NodeAnswer answer = investigate_node(inquiry, node, fenced);
  if (in_vain) answer.headline = concat({node.name, " is unclean"});
  Explanation explanation = decided_->conclude(inquiry, node.name, answer.headline, in_vain);
  if (!answer.is_trouble) explanation.summary = summarize(node.name, explanation.headline, {});
  return explanation;
}

Explanation Explainer::explain_absences(std::span<const Absence> absences) const {
  Inquiry inquiry = decided_->inquire();
  std::vector<std::string> names;
  bool hindered = false;
  std::vector<Reason> blind_spots;
  for (const Absence& absence : absences) {
    names.push_back(absence.resource);
    if (inquiry.truncated()) continue;
    std::ranges::copy_if(decided_->surroundings.blind_spots, std::back_inserter(blind_spots),
                         [&](const Reason& each) { return each.resource == absence.resource; });
    tell_absence(inquiry, absence);
    hindered = hindered || acts_on(absence.resource);
  }
  if (names.empty()) blind_spots = decided_->surroundings.blind_spots;
  constexpr std::size_t kMostNamed = 3;
  Explanation explanation = decided_->conclude(
      inquiry, "",
      names.empty()
          ? "Nothing is down"
          : concat({list_text(names, kMostNamed), names.size() == 1 ? " is down" : " are down"}),
      hindered, blind_spots);
  if (names.empty() && !blind_spots.empty())
    explanation.summary = concat({explanation.headline, ", but ", blind_spots.front().message});
  const auto waits = [&](const std::string& name) { return decided_->awaits_recheck(name); };
  if (!names.empty() && std::ranges::all_of(names, waits)) explanation.summary += kAwaitsRecheck;
  return explanation;
}

Explanation Explainer::explain(const Question& question) const {
  if (question.resource.empty()) return explain_node(question.node);
  Inquiry inquiry = decided_->inquire();
  const WorkingSet& cluster = inquiry.cluster();
  const Subject subject = find_subject(cluster, question.resource);
  if (subject.whole == nullptr) {
    const bool is_node = question.node.empty() && cluster.nodes.named(question.resource) != nullptr;
    if (!is_node) refuse_resource(cluster, question.resource);
    return explain_node(question.resource);
  }

  std::string headline;
  Resources tabled = subject.primitives;
  if (subject.primitives.empty()) {
    headline = concat({subject.name, " has no members"});
  } else if (question.node.empty()) {
    headline = investigate(inquiry, subject, subject.primitives);
  } else {
    const Node& node = find_node(cluster, question.node);
    const Resources there = primitives_on(subject, node);
    headline = investigate_on(inquiry, subject, node, there);
    if (!there.empty()) tabled = there;
  }
  const bool hindered = decided_->surroundings.hindrance && acts_on(question.resource);
  const std::vector<Reason> blind_spots = decided_->blind_spots_in(tabled);
  Explanation explanation =
      decided_->conclude(inquiry, subject.name, headline, hindered, blind_spots);
  if (!blind_spots.empty())
    explanation.summary = explanation.headline = blind_spots.front().message;
  if (decided_->awaits_recheck(question.resource)) explanation.summary += kAwaitsRecheck;
  if (!question.tables) return explanation;
  for (const Resource* primitive : tabled) {
    explanation.placements.push_back(explain_placement(inquiry, *primitive));
  }
  return explanation;
}

}  // namespace forebeat::analysis
