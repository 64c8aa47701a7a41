#include "engine/analysis/sweep/trials.h"

#include <atomic>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "engine/analysis/sweep/census.h"

namespace forebeat::analysis {
namespace {

// Above this share of the cluster, an excerpt does not repay the attempts that have to be dropped.
constexpr double kLargestShare = 0.7;
// A witness cannot vouch for the part that it strikes, so a second may be needed.
constexpr int kMostWitnesses = 2;

// What witnesses have seen in one set of surroundings.
struct Testimony {
  // In rising order of worth. Of a part that a witness has already disturbed, it sees nothing.
  enum class Standing : std::uint8_t { kUnseen, kAstir, kAtRest };

  std::vector<Standing> parts;
  int witnesses = 0;
};

// Thrown to drop an attempt on an excerpt.
struct Setback {
  enum class Need : std::uint8_t { kMoreParts, kWitness, kFullTrial };

  Need need = Need::kFullTrial;
  std::vector<Part> missing;
};

// The runs that the failures of one family share.
struct SharedRuns {
  world::RunCache in_full;
  world::RunCache on_excerpt;
  world::Sequels& sequels;  // These they share with all others.

  Damage try_in_full(const Baseline& baseline, const Failure& failure) {
    return try_failure_with({.cache = &in_full, .sequels = &sequels}, baseline, failure);
  }
};

const Element* configuration_of(const Document& cib) { return cib.root().child("configuration"); }

}  // namespace

class Trials::Shortcut {
 public:
  Shortcut(const Baseline& baseline, std::unique_ptr<const Census> census, double largest_share)
      : baseline_(baseline), census_(std::move(census)), largest_share_(largest_share) {}

  Damage damage_of(const Failure& failure, SharedRuns& runs) {
    PartSet kept = first_guess(failure);
    while (census_->share_of(kept) <= largest_share_) {
      try {
        return try_on_excerpt(failure, kept, runs);
      } catch (const Setback& setback) {
        if (setback.need == Setback::Need::kWitness) return try_as_witness(failure);
        if (setback.need == Setback::Need::kFullTrial) break;
        const std::lock_guard lock(mutex_);
        for (const Part part : setback.missing) kept[part] = true;
        std::vector<Part>& needed = needed_[{failure.kind, failure.nodes.front()}];
        needed.insert(needed.end(), setback.missing.begin(), setback.missing.end());
      } catch (const Refusal&) {
        break;  // It is for the whole cluster to refuse.
      }
    }
    return runs.try_in_full(baseline_, failure);
  }

  std::size_t shortened() const { return shortened_; }

 private:
  PartSet first_guess(const Failure& failure) {
    PartSet kept = census_->indispensable();
    kept[census_->parts().of(failure.resource)] = true;
    const std::lock_guard lock(mutex_);
    for (const Part part : needed_[{failure.kind, failure.nodes.front()}]) kept[part] = true;
    return kept;
  }

  Damage try_on_excerpt(const Failure& failure, const PartSet& kept, SharedRuns& runs) {
    const Baseline excerpt = census_->excerpt(kept);
    const auto schedule = [&](Run& run, const OutcomeOptions& options) {
      const WorkingSet& cluster = run.cluster();
      if (configuration_of(cluster.document) != configuration_of(excerpt.situation.cib))
        throw Setback{};
      const std::string states = node_states(cluster);
      std::vector<Part> crowded;
      std::optional<Outcome> outcome = census_->schedule_excerpt(run, options, kept, crowded);
      if (!outcome) throw Setback{};
      if (!crowded.empty()) throw Setback{Setback::Need::kMoreParts, std::move(crowded)};
      const auto surroundings = surroundings_of(cluster, *outcome, states, census_->parts());
      if (!surroundings) throw Setback{};
      require_rest_at_rest(*surroundings, kept);
      return *std::move(outcome);
    };
    // Equal situations are of equal excerpts, so a sequel has passed the same checks.
    Damage damage = try_failure_with({schedule, &runs.on_excerpt, &runs.sequels}, excerpt, failure);
    ++shortened_;
    return damage;
  }

  void require_rest_at_rest(const std::string& surroundings, const PartSet& kept) {
    const std::lock_guard lock(mutex_);
    const auto found = testimonies_.find(surroundings);
    if (found == testimonies_.end()) throw Setback{Setback::Need::kWitness};
    const auto& [parts, witnesses] = found->second;
    std::vector<Part> missing;
    for (Part part = 0; part < parts.size(); ++part) {
      if (kept[part] || parts[part] == Testimony::Standing::kAtRest) continue;
      if (parts[part] == Testimony::Standing::kUnseen && witnesses < kMostWitnesses) {
        throw Setback{Setback::Need::kWitness};
      }
      missing.push_back(part);
    }
    if (!missing.empty()) throw Setback{Setback::Need::kMoreParts, std::move(missing)};
  }

  Damage try_as_witness(const Failure& failure) {
    PartSet disturbed = census_->indispensable();
    disturbed[census_->parts().of(failure.resource)] = true;
    bool can_testify = true;
    const auto schedule = [&](Run& run, const OutcomeOptions& options) {
      const WorkingSet& cluster = run.cluster();
      const std::string states = node_states(cluster);
      std::vector<Conduct> conducts;
      Outcome outcome = schedule_noting_conduct(run, options, conducts);
      const auto surroundings = surroundings_of(cluster, outcome, states, census_->parts());
      const std::optional<PartSet> astir = census_->astir(conducts);
      can_testify = can_testify && surroundings && astir &&
                    configuration_of(cluster.document) == configuration_of(baseline_.situation.cib);
      if (can_testify) testify(*surroundings, census_->touched_by(states), *astir, disturbed);
      return outcome;
    };
    // It must see every run, so it takes none from another trial.
    return try_failure_with({schedule}, baseline_, failure);
  }

  void testify(const std::string& surroundings, const PartSet& touched, const PartSet& astir,
               PartSet& disturbed) {
    using enum Testimony::Standing;
    const std::lock_guard lock(mutex_);
    Testimony& testimony = testimonies_[surroundings];
    ++testimony.witnesses;
    testimony.parts.resize(disturbed.size());
    for (Part part = 0; part < disturbed.size(); ++part) {
      Testimony::Standing seen = astir[part] ? kAstir : kAtRest;
      if (disturbed[part]) seen = kUnseen;
      if (touched[part]) seen = kAstir;
      testimony.parts[part] = std::max(testimony.parts[part], seen);
      disturbed[part] = seen != kAtRest;
    }
  }

  const Baseline& baseline_;
  const std::unique_ptr<const Census> census_;
  const double largest_share_;
  std::atomic<std::size_t> shortened_ = 0;
  std::mutex mutex_;                                        // For the rest.
  std::unordered_map<std::string, Testimony> testimonies_;  // By surroundings.
  // What earlier failures of a kind on a node turned out to reach.
  std::map<std::pair<Failure::Kind, std::string>, std::vector<Part>> needed_;
};

Trials::Trials(const Baseline& baseline, Excerpts excerpts)
    : baseline_(baseline), excerpts_(excerpts) {}

Trials::~Trials() = default;

// It is prepared on first use, since failures of nodes alone do not need it.
Trials::Shortcut* Trials::shortcut() {
  const std::lock_guard lock(mutex_);
  if (std::exchange(prepared_, true)) return shortcut_.get();
  if (std::unique_ptr<const Census> census = Census::of(baseline_)) {
    const double largest_share = excerpts_ == Excerpts::kWhenSmall ? kLargestShare : 1;
    shortcut_ = std::make_unique<Shortcut>(baseline_, std::move(census), largest_share);
  }
  return shortcut_.get();
}

std::vector<Damage> Trials::damages_of(std::span<const Failure> failures) {
  if (failures.front().resource.empty()) return {try_failure(baseline_, failures.front())};
  SharedRuns runs{.in_full = take_cache(), .sequels = sequels_};
  Shortcut* const found = shortcut();
  std::vector<Damage> damages;
  for (const Failure& failure : failures) {
    damages.push_back(found != nullptr ? found->damage_of(failure, runs)
                                       : runs.try_in_full(baseline_, failure));
  }
  put_back(std::move(runs.in_full));
  return damages;
}

world::RunCache Trials::take_cache() {
  const std::lock_guard lock(mutex_);
  if (spare_caches_.empty()) return {};
  world::RunCache runs = std::move(spare_caches_.back());
  spare_caches_.pop_back();
  return runs;
}

void Trials::put_back(world::RunCache runs) {
  runs.forget_decisions();
  const std::lock_guard lock(mutex_);
  spare_caches_.push_back(std::move(runs));
}

std::size_t Trials::shortened() const { return shortcut_ ? shortcut_->shortened() : 0; }

}  // namespace forebeat::analysis
