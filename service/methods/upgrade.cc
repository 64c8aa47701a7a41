#include "service/methods/upgrade.h"

#include "engine/analysis/diff/upgrade.h"
#include "engine/base/refusal.h"
#include "engine/cib/release_of.h"
#include "engine/shells/configuration.h"
#include "service/frame/threads.h"
#include "service/methods/convert.h"
#include "service/methods/diff.h"
#include "service/methods/effects.h"
#include "service/methods/inputs.h"
#include "service/methods/scenarios.h"
#include "service/methods/validate.h"
#include "service/render/upgrade_text.h"

namespace forebeat::service {
namespace {

// The cluster stays with its vendor.
Release target_of(const v1::DiffRequest& request, const Cib& cib) {
  if (!request.proposed().empty() || !request.proposed_bytes().empty()) {
    refuse_input("proposal-and-upgrade", {},
                 "give a proposed configuration or a release to upgrade to, not both");
  }
  ReleaseChoice target = parse_release_choice(request.upgrade_to());
  if (!target)
    refuse_input("unknown-pacemaker-version", {}, "name the release to upgrade to, as in 3.0.1");
  const bool is_named = cib.document.release().basis() == ReleaseBasis::kRequested;
  apply_vendor_defaults(*target, is_named ? std::string_view(request.pacemaker_version())
                                          : dc_version(cib.document.root()));
  return *target;
}

void describe_course(const analysis::Upgrade& upgrade, const world::Plan& plan,
                     v1::DiffResponse& response) {
  for (const analysis::Effect& effect : upgrade.effects)
    to_proto(effect, *response.add_effects()->mutable_effect());
  for (const analysis::NodeLossChange& loss : upgrade.resilience.changes) {
    v1::NodeLossChange& out = *response.add_node_losses();
    to_proto(loss, out);
    out.set_description(describe_after_upgrade(loss));
    for (const analysis::Divergence& each : loss.divergences) out.add_divergences(describe(each));
    if (loss.worse()) response.set_unsafe(true);
  }
  for (const analysis::LaterHarm& harm : upgrade.later) {
    to_proto(harm, *response.add_later());
    if (!harm.losses.empty()) response.set_unsafe(true);
  }
  response.set_uncompared_nodes(static_cast<int>(upgrade.resilience.uncompared_nodes));
  for (const analysis::Finding& finding : upgrade.changed) {
    to_proto(finding, *response.mutable_upgrade()->add_changed());
    if (finding.severity == Severity::kError) response.set_unsafe(true);
  }
  add_all(upgrade.fenced_nodes, response.mutable_fenced_nodes());
  to_proto(*plan.end.status, *response.mutable_after());
  response.set_ending(to_proto(plan.ending));
  response.set_ending_reason(plan.ending_reason);
}

}  // namespace

void describe_upgrade(const CallContext& context, const v1::DiffRequest& request, const Cib& cib,
                      const world::Situation& start, v1::DiffResponse& response) {
  if (!request.ignore().empty())
    refuse_input("invalid-waiver", {}, "an upgrade has no findings that can be ignored");
  const Release target = target_of(request, cib);
  const Cib reread = shells::inspect_cib_or_text(given_cib(request.cib(), request.cib_bytes()),
                                                 context.limits.read, target);
  const analysis::Upgrade upgrade = analysis::upgrade(start, cib, reread, executor_for(context));

  v1::Upgrade& own = *response.mutable_upgrade();
  own.set_from_version(std::string(cib.document.release().version()));
  own.set_to_version(std::string(target.version()));
  own.set_matters(upgrade.matters());
  for (const analysis::Finding& finding : upgrade.dropped) to_proto(finding, *own.add_dropped());
  for (const auto* findings : {&upgrade.refused, &upgrade.risks}) {
    for (const analysis::Finding& finding : *findings)
      to_proto(finding, *response.add_new_findings());
  }
  response.set_summary(headline_of(upgrade, own.from_version(), own.to_version()));
  response.set_disruptive(upgrade.disruptive());
  response.set_unsafe(!upgrade.dropped.empty() || !upgrade.refused.empty());
  to_proto(*start.status, *response.mutable_before());
  if (upgrade.plan) describe_course(upgrade, *upgrade.plan, response);
  add_assumptions(upgrade.plan ? upgrade.plan->end.assumptions : start.assumptions,
                  *response.mutable_assumptions());
}

}  // namespace forebeat::service
