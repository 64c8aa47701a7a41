#include "engine/analysis/plan/forecast.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "engine/analysis/explain/replay.h"
#include "engine/scenario/management.h"

namespace forebeat::analysis {
namespace {

// Each reason takes a run of the scheduler at most.
constexpr std::size_t kMostExplained = 10;

// Follows a scenario from one rest to the next.
class Chronicle {
 public:
  Chronicle(const world::Situation& start, const scenario::Scenario& scenario)
      : scenario_(scenario), log_(snapshot_of(start)), rested_at_(start.environment.now.epoch) {}

  void note_round(const world::Round& round) {
    if (!woke_at_) woke_at_ = round.environment.now.epoch;
  }

  void note_rest(std::size_t step, const world::Situation& situation) {
    const EpochSeconds now = situation.environment.now.epoch;
    const EpochSeconds idle = std::exchange(woke_at_, std::nullopt).value_or(now) - rested_at_;
    rested_at_ = now;
    if (latest_ && latest_->step != step) end_step();
    idle_in_step_ = latest_ && latest_->step == step ? idle_in_step_ + idle : 0;
    latest_ = {step, situation, snapshot_of(situation)};
    // The pause that the world leaves between steps is not the scenario's time.
    log_.note_rest(latest_->snapshot, step, waited_ + std::min(idle_in_step_, wait_in(step)));
  }

  void conclude(Forecast& forecast) {
    if (latest_) end_step();
    forecast.outages = log_.outages(waited_);
    forecast.missed_aims = std::move(missed_);
  }

 private:
  struct Rest {
    std::size_t step = 0;
    world::Situation situation;
    Snapshot snapshot;
  };

  EpochSeconds wait_in(std::size_t step) const {
    return step == 0 ? 0 : scenario_[step - 1].wait();
  }

  // What is asked for during maintenance is meant to happen once that ends.
  bool is_met_by_now(const MissedAim& aim) const {
    return std::ranges::count(missed_aims(scenario_[aim.step - 1], latest_->snapshot), aim.change,
                              &MissedAim::change) == 0;
  }

  void end_step() {
    if (latest_->step == 0) return;
    waited_ += wait_in(latest_->step);
    if (std::ranges::any_of(scenario_[latest_->step - 1].changes, scenario::resumes_management))
      std::erase_if(missed_, [&](const MissedAim& aim) { return is_met_by_now(aim); });
    std::optional<Explainer> explainer;
    for (MissedAim& aim : missed_aims(scenario_[latest_->step - 1], latest_->snapshot)) {
      aim.step = latest_->step;
      if (missed_.size() < kMostExplained) {
        const world::Situation& now = latest_->situation;
        if (!explainer)
          explainer.emplace(now.cib, now.environment,
                            Surroundings{.agents = now.agents, .blind_spots = blind_spots_of(now)});
        aim.reason = explainer->explain({aim.resource, aim.node, /*tables=*/false}).summary;
      }
      missed_.push_back(std::move(aim));
    }
  }

  const scenario::Scenario& scenario_;
  OutageLog log_;
  std::vector<MissedAim> missed_;
  std::optional<Rest> latest_;
  EpochSeconds rested_at_;
  std::optional<EpochSeconds> woke_at_;  // The time of the first round since then.
  EpochSeconds idle_in_step_ = 0;
  EpochSeconds waited_ = 0;  // In the steps that have ended.
};

std::optional<NextRecheck> next_recheck_of(const world::Plan& plan) {
  const std::optional<world::Plan> later =
      plan.settles() ? world::settle_next_recheck(plan.end) : std::nullopt;
  if (!later) return std::nullopt;
  const EpochSeconds time = std::max(*plan.end.controller.recheck_at, plan.end.now());
  NextRecheck recheck{time, time - plan.end.now(), effects_of(*later, snapshot_of(plan.end)),
                      later->fenced_nodes};
  std::erase_if(recheck.effects, [](const Effect& effect) { return !effect.changed(); });
  return recheck;
}

}  // namespace

Forecast forecast(const world::Situation& start, const scenario::Scenario& scenario,
                  const world::RoundObserver& observe) {
  Chronicle chronicle(start, scenario);
  const auto on_round = [&](const world::Round& round) {
    chronicle.note_round(round);
    if (observe) observe(round);
  };
  const auto on_rest = [&](std::size_t step, const world::Situation& situation,
                           const world::Activities& /*so_far*/) {
    chronicle.note_rest(step, situation);
  };
  Forecast result{.plan = world::settle(start, scenario, on_round, on_rest)};
  result.effects = effects_of(result.plan, snapshot_of(start));
  chronicle.conclude(result);
  result.next_recheck = next_recheck_of(result.plan);
  return result;
}

}  // namespace forebeat::analysis
