#include <algorithm>

#include "engine/analysis/explain/causes.h"
#include "engine/analysis/explain/journal.h"
#include "engine/analysis/explain/settings.h"
#include "engine/model/resource_queries.h"

namespace forebeat::analysis {
namespace {

using Verdict = PromotionVerdict::Kind;

const Resource& first_primitive(const Resource& instance) {
  return instance.children.empty() ? instance : *instance.children.front();
}

// Tells those steps of an instance's rank that `wanted` accepts, weightiest first.
void tell_rank(Inquiry& inquiry, const Resource& instance,
               const std::function<bool(const ScoreStep&)>& wanted) {
  // Pacemaker counts a dependent of the promoted role twice, which reads better as one sum.
  std::vector<ScoreStep> steps;
  for (const ScoreStep& step : promotion_steps(instance)) {
    const auto same = std::ranges::find_if(steps, [&](const ScoreStep& earlier) {
      return step.cause.kind == Cause::Kind::kDependent && same_cause(earlier.cause, step.cause);
    });
    if (same == steps.end()) {
      steps.push_back(step);
    } else {
      same->amount = add_scores(same->amount, step.amount);
    }
  }
  std::ranges::stable_sort(steps, std::greater(),
                           [](const ScoreStep& step) { return std::abs(step.amount); });
  for (const ScoreStep& step : steps) {
    if (!wanted(step)) continue;
    tell_influence(inquiry, instance, {step.cause, step.amount, {step.node}}, Role::kPromoted);
  }
}

void why_chosen(Inquiry& inquiry, const Resource& instance, const Node& node) {
  if (next_role(instance) != Role::kPromoted && !inquiry.cluster().options.has_quorum) {
    return tell_no_quorum(inquiry);
  }
  const bool several = instance.parent->as<Clone>()->max_promoted > 1;
  inquiry.add({"promotion-rank",
               concat({name_of(instance), several ? " ranks high enough" : " ranks first",
                       " for promotion on ", host_of(&node)->name, ", with ",
                       score_text(instance.promotion.rank)}),
               nullptr,
               &instance,
               {&node}},
              [&] { tell_rank(inquiry, instance, [](const ScoreStep&) { return true; }); });
}

void why_outranked(Inquiry& inquiry, const Resource& instance, const Node& node) {
  const Resource& clone = *instance.parent;
  const bool per_node = instance.promotion.kind == Verdict::kPromotedNodeMax;
  const std::string_view option = per_node ? "promoted-node-max" : "promoted-max";
  const Clone& limits = *clone.as<Clone>();
  const int limit = per_node ? limits.max_promoted_per_node : limits.max_promoted;
  Nodes winners;
  for (const Resource* rival : clone.children) {
    if (rival->promotion.kind == Verdict::kChosen) winners.push_back(host_of(next_node(*rival)));
  }
  inquiry.add(
      {option,
       concat({name_of(instance), " ranks ", score_text(instance.promotion.rank),
               " for promotion on ", host_of(&node)->name, winners.empty() ? "" : ", behind ",
               names_of(winners), ", and ", option, " is ", std::to_string(limit)}),
       meta_element(inquiry.cluster(), clone, option),
       &instance,
       {&node}},
      [&] {
        inquiry.aside([&] { why_promotion_score(inquiry, instance, node); });
        tell_rank(inquiry, instance, [](const ScoreStep& step) { return step.amount < 0; });
        for (const Resource* rival : clone.children) {
          if (rival->promotion.kind == Verdict::kChosen) why_role(inquiry, *rival);
        }
      });
}

void why_role_limited(Inquiry& inquiry, const Resource& instance) {
  tell_rank(inquiry, instance,
            [](const ScoreStep& step) { return step.cause.kind == Cause::Kind::kRoleLimited; });
}

// The agent has set a score, but the scheduler does not look at it.
void why_score_is_ignored(Inquiry& inquiry, const Resource& instance, const Node& node) {
  const Resource& primitive = first_primitive(instance);
  const bool barred = primitive.table.score(node) < 0;
  inquiry.add({"promotion-score-ignored",
               concat({"the promotion score of ", name_of(instance), " on ", host_of(&node)->name,
                       " does not count, as it ",
                       barred ? "may not run there" : "has not been probed there"}),
               nullptr,
               &instance,
               {&node}},
              [&] {
                if (barred) why_excluded(inquiry, primitive, {&node}, Role::kUnknown);
              });
}

void why_unqualified(Inquiry& inquiry, const Resource& instance, const Node& node) {
  const bool unscored = instance.promotion.kind == Verdict::kNoPromotionScore;
  tell_rank(inquiry, instance, [&](const ScoreStep& step) {
    return step.amount < 0 && !(unscored && step.cause.kind == Cause::Kind::kPromotionScore);
  });
  if (!unscored) return;
  if (promotion_score_element(inquiry.cluster(), instance, node) != nullptr) {
    return why_score_is_ignored(inquiry, instance, node);
  }
  inquiry.add({"no-promotion-score",
               concat({name_of(instance), " has no promotion score on ", host_of(&node)->name,
                       ", as its agent has not set the node attribute master-",
                       first_primitive(instance).configured_id()}),
               element_of(first_primitive(instance)),
               &instance,
               {&node}},
              [&] { why_promotion_score(inquiry, instance, node); });
}

}  // namespace

void tell_not_promotable(Inquiry& inquiry, const Resource& resource) {
  const Resource& whole = outermost(resource);
  inquiry.add({"not-promotable",
               concat({whole.id, whole.is<Clone>() ? " lacks promotable=true"
                                                   : " is not a promotable clone"}),
               meta_element(inquiry.cluster(), whole, "promotable"), &whole});
}

void tell_idle_colocations(Inquiry& inquiry, const Resource& primitive) {
  const auto lacks = [](const Resource* resource, Role role) {
    return role >= Role::kUnpromoted && promotable_clone_of(*resource) == nullptr;
  };
  for (const Resource* owner = &primitive; owner != nullptr; owner = owner->parent) {
    for (const Colocation* each : owner->primaries) {
      const bool own = lacks(each->dependent, each->dependent_role);
      // Of a plain clone, any instance is taken for the promoted one.
      if (!own && (!lacks(each->primary, each->primary_role) || each->primary->is<Clone>()))
        continue;
      inquiry.add({"idle-colocation",
                   concat({each->constraint->id(), " does not tie ", name_of(*owner), " to ",
                           name_of(*each->primary), ", as its ", own ? "rsc-role" : "with-rsc-role",
                           " is ", role_name(own ? each->dependent_role : each->primary_role)}),
                   each->constraint, owner},
                  [&] { tell_not_promotable(inquiry, own ? *each->dependent : *each->primary); });
    }
  }
}

void why_role(Inquiry& inquiry, const Resource& instance) {
  if (!inquiry.is_new(Inquiry::Topic::kPromotion, &instance)) return;
  const Node* node = next_node(instance);
  if (node == nullptr) return tell_fate(inquiry, first_primitive(instance));
  switch (instance.promotion.kind) {
    case Verdict::kChosen:
      return why_chosen(inquiry, instance, *node);
    case Verdict::kPromotedMax:
    case Verdict::kPromotedNodeMax:
      return why_outranked(inquiry, instance, *node);
    case Verdict::kRoleLimited:
      return why_role_limited(inquiry, instance);
    case Verdict::kNoPromotionScore:
    case Verdict::kNegativeRank:
      return why_unqualified(inquiry, instance, *node);
    case Verdict::kUnmanaged:
      return why_unmanaged(inquiry, first_primitive(instance));
    case Verdict::kNodeUnavailable:
      return why_unavailable(inquiry, *node);
    case Verdict::kQuorumFreeze:
      return tell_no_quorum(inquiry);
    case Verdict::kNotPlaced:
    case Verdict::kUndecided:
      break;
  }
  for (const Resource* member : instance.children) {
    if (member->assigned_node == nullptr) return tell_fate(inquiry, *member);
  }
}

}  // namespace forebeat::analysis
