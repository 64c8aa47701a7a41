#include "engine/analysis/history/history.h"

#include <algorithm>
#include <memory>
#include <optional>

#include "engine/analysis/history/changes.h"
#include "engine/analysis/history/incidents.h"
#include "engine/analysis/history/lanes.h"
#include "engine/analysis/history/passage.h"
#include "engine/archive/presumption.h"
#include "engine/base/words.h"
#include "engine/cib/release_of.h"
#include "engine/cib/unpack.h"

namespace forebeat::history {
namespace {

// An input that has been told, and what is still to be said of it when the next one comes.
struct View {
  std::shared_ptr<const Sighting> sighting;
  std::size_t entry = 0;
  bool is_stale = false;  // A later input of this side is missing or damaged.
};

bool is_same_side(const Sighting& earlier, const Sighting& later) {
  return earlier.dc == later.dc || earlier.dc.empty() || later.dc.empty() ||
         earlier.has_member(later.dc) || later.has_member(earlier.dc) ||
         has_restarted(earlier, later);
}

// The DC has been away, and the cluster has gone on meanwhile.
bool had_another_dc(const Sighting& before, const Sighting& after) {
  const NodeRecord* was = before.record(after.dc);
  const NodeRecord* is = after.record(after.dc);
  if (before.dc != after.dc || was == nullptr || is == nullptr) return false;
  const bool has_come_back =
      is->joined_at > before.time || (was->is_shutting_down() && !is->is_shutting_down());
  return has_come_back && has_started_anything(after);
}

// The part of a transition key that tells which controller asked for the operation.
std::string_view controller_of(const Operation& operation) {
  return operation.transition_key.substr(operation.transition_key.rfind(':') + 1);
}

// A DC saves an input before it does anything, so what another has done needs inputs of its own.
bool shows_work_of_another_dc(const Sighting& before, const Sighting& after) {
  const auto is_strangers = [&](const Operation& each) {
    return each.began >= before.time && !each.transition_key.empty() &&
           (before.dc != after.dc ||
            std::ranges::count(before.operations, controller_of(each), controller_of) == 0);
  };
  if (before.dc.empty() || after.dc.empty() || !is_same_side(before, after) ||
      std::ranges::none_of(after.operations, is_strangers))
    return false;
  return std::ranges::any_of(Passage(before, after, /*has_gap=*/false).unplanned,
                             [&](const Operation* each) { return is_strangers(*each); });
}

// A cluster replaces its nodes one by one.
bool is_same_cluster(const Sighting& earlier, const Sighting& later) {
  const auto is_kept = [&](const analysis::Snapshot::Node& node) {
    return later.snapshot.find_node(node.name) != nullptr;
  };
  return earlier.snapshot.nodes.empty() || later.snapshot.nodes.empty() ||
         std::ranges::any_of(earlier.snapshot.nodes, is_kept);
}

// Nothing has changed, and all that is wanted was already blocked.
bool is_idle(const Entry& entry, const Entry& before) {
  const auto is_same_block = [](const Intent& a, const Intent& b) {
    return a.result == Result::kBlocked && b.result == Result::kBlocked &&
           a.description == b.description;
  };
  return entry.changes.empty() &&
         (entry.intents.empty() ||
          std::ranges::equal(entry.intents, before.intents, is_same_block));
}

Entry entry_of(const reports::Moment& moment, const Sighting& sighting) {
  Entry entry{.kind = moment.is_input ? Entry::Kind::kTransition : Entry::Kind::kFinalState,
              .time = moment.time,
              .input = moment.file->name,
              .dc = sighting.dc,
              .obstacles = sighting.obstacles};
  for (const Plan& plan : sighting.plans) {
    entry.intents.push_back(plan.intent);
    if (plan.intent.result != Result::kBlocked) entry.result = Result::kUnknown;
  }
  return entry;
}

Change partition_between(const Sighting& one, const Sighting& other) {
  Names nodes = one.members();
  const Names rest = other.members();
  Change change{.code = "partition",
                .description = concat({"the cluster is split, with ", list_text(nodes),
                                       " on one side and ", list_text(rest), " on the other"})};
  nodes.insert(nodes.end(), rest.begin(), rest.end());
  change.nodes = std::move(nodes);
  return change;
}

class Narrator {
 public:
  void add_problem(Entry::Kind kind, const reports::Moment& moment, std::string problem) {
    timeline_.entries.push_back({.kind = kind,
                                 .time = moment.time,
                                 .input = moment.file->name,
                                 .problem = std::move(problem)});
    for (View& view : views_) view.is_stale = true;
  }

  void add(const reports::Moment& moment, std::shared_ptr<const Sighting> sighting) {
    note_input(moment, *sighting);
    View now{std::move(sighting), timeline_.entries.size()};
    Entry entry = entry_of(moment, *now.sighting);
    const std::vector<View> ending = take_views_ending_in(*now.sighting);
    if (!ending.empty()) {
      follow(ending, now, entry);
    } else {
      begin_side(*now.sighting, entry);
    }
    // A side whose DC has been fenced is no more.
    std::erase_if(views_, [&](const View& view) {
      return Passage(*view.sighting, *now.sighting, view.is_stale).shows_fenced(view.sighting->dc);
    });
    if (!views_.empty()) entry.side = now.sighting->members();
    if (ending.size() == 1 && !ending[0].is_stale &&
        is_idle(entry, timeline_.entries[ending[0].entry])) {
      now.entry = ending[0].entry;
      if (moment.is_input) ++timeline_.entries[now.entry].idle_inputs;
    } else {
      timeline_.entries.push_back(std::move(entry));
    }
    lanes_.show(*now.sighting, now.entry, sightings_of(views_));
    for (const std::string& node : now.sighting->members()) last_with_[node] = now.sighting;
    views_.push_back(std::move(now));
  }

  Timeline finish() && {
    find_incidents(timeline_, std::move(lanes_).finish(timeline_));
    return std::move(timeline_);
  }

 private:
  static std::vector<const Sighting*> sightings_of(std::span<const View> views) {
    std::vector<const Sighting*> sightings;
    for (const View& view : views) sightings.push_back(view.sighting.get());
    return sightings;
  }

  // Empty if nothing shows one.
  std::string gap_before(const reports::Moment& moment, const Sighting& sighting) const {
    if (moment.missing_before > 0) {
      return concat({count_text(moment.missing_before, "input"), " of ", sighting.dc,
                     moment.missing_before == 1 ? " is" : " are", " missing before this"});
    }
    if (views_.size() != 1) return {};
    const Sighting& before = *views_.front().sighting;
    if (had_another_dc(before, sighting)) {
      return concat({sighting.dc,
                     " was away before this, and the inputs of the DC of that time are missing; "
                     "add the files of the other nodes"});
    }
    if (views_.front().is_stale || !shows_work_of_another_dc(before, sighting)) return {};
    return "another DC has been at work before this, and its inputs are missing";
  }

  void note_input(const reports::Moment& moment, const Sighting& sighting) {
    if (!views_.empty() && !is_same_cluster(*views_.back().sighting, sighting))
      reports::refuse_two_clusters(timeline_.entries[views_.back().entry].input, moment.file->name);
    if (std::string gap = gap_before(moment, sighting); !gap.empty())
      add_problem(Entry::Kind::kGap, moment, std::move(gap));
    if (timeline_.from == 0) timeline_.from = moment.time;
    timeline_.to = moment.time;
    if (moment.is_input) ++timeline_.inputs;
    std::string release = release_text(sighting.cib.release());
    if (std::ranges::count(timeline_.releases, release) == 0) {
      timeline_.releases.push_back(std::move(release));
    }
  }

  // The sides that this input goes on from, that of its own DC first.
  std::vector<View> take_views_ending_in(const Sighting& sighting) {
    const auto ending = std::ranges::stable_partition(
        views_, [&](const View& view) { return !is_same_side(*view.sighting, sighting); });
    std::vector<View> taken(ending.begin(), ending.end());
    views_.erase(ending.begin(), ending.end());
    std::ranges::stable_partition(
        taken, [&](const View& view) { return view.sighting->has_member(sighting.dc); });
    return taken;
  }

  void follow(const std::vector<View>& ending, const View& now, Entry& entry) {
    for (std::size_t place = ending.size(); place-- > 0;) {
      const View& view = ending[place];
      std::vector<const Sighting*> others = sightings_of(ending);
      std::erase(others, view.sighting.get());
      const Passage passage(*view.sighting, *now.sighting, view.is_stale, others);
      judge_plans(passage, timeline_.entries[view.entry]);
      if (place > 0) continue;
      entry.changes = changes_in(passage);
      lanes_.follow(passage, timeline_.entries[view.entry].intents, {view.entry, now.entry});
    }
    if (ending.size() == 1) return;
    if (std::optional<Change> split = split_brain_in(*now.sighting, sightings_of(ending))) {
      entry.changes.insert(entry.changes.begin(), *std::move(split));
    }
    entry.changes.insert(entry.changes.begin(), {"partition-ended", "the split is over"});
  }

  void begin_side(const Sighting& sighting, Entry& entry) {
    const auto common = last_with_.find(sighting.dc);
    entry.changes = common != last_with_.end()
                        ? changes_in(Passage(*common->second, sighting, /*has_gap=*/true))
                        : news_in(sighting);
    if (views_.empty()) return;
    entry.changes.insert(entry.changes.begin(),
                         partition_between(*views_.back().sighting, sighting));
    for (const View& view : views_) timeline_.entries[view.entry].side = view.sighting->members();
  }

  Timeline timeline_;
  Lanes lanes_;
  std::vector<View> views_;  // The latest input of each side.
  // By node, the latest input in which it was a member. A side that splits off goes on from there.
  std::map<std::string, std::shared_ptr<const Sighting>> last_with_;
};

struct Replayed {
  reports::Moment moment;  // With its own time and counters, also if it is a presumed one.
  std::shared_ptr<const Sighting> sighting;
  std::string damage;
};

// The file is unpacked once, for both its date and its replay.
Replayed try_replay(const reports::Moment& moment, const ReplayTerms& terms) {
  Replayed replayed{.moment = moment, .damage = moment.damage};
  if (!moment.damage.empty()) return replayed;
  reports::SavedFile text{.name = moment.file->name, .borrowed = moment.file->bytes()};
  if (moment.is_presumed) {
    // If this fails, so does the replay, which says why.
    refusal_of([&] { text.owned = unpack(text.borrowed, terms.read.bytes); });
    replayed.moment = reports::read_moment(text, terms.read);
    replayed.moment.is_presumed = true;
    replayed.moment.missing_before = moment.missing_before;
  }
  replayed.moment.file = &text;
  const std::optional<Refusal> refusal = refusal_of([&] {
    replayed.sighting = std::make_shared<const Sighting>(replay(replayed.moment, terms));
  });
  replayed.moment.file = moment.file;
  if (refusal && refusal->is_interruption()) throw Refusal(*refusal);
  if (refusal) replayed.damage = refusal->what();
  return replayed;
}

class WrongPresumption : public std::exception {};

// Throws a WrongPresumption if the series has made one.
Timeline narrate(const reports::Series& series, const ReplayTerms& terms, const Executor& executor,
                 const Progress& progress) {
  // Inputs that wait for a slow one before them hold their documents.
  constexpr std::size_t kMostAhead = 64;
  constexpr std::size_t kProgressEvery = 64;
  Narrator narrator;
  for (const reports::Moment& stray : series.strays) {
    narrator.add_problem(Entry::Kind::kDamaged, stray, stray.damage);
  }
  const std::size_t total = series.moments.size();
  reports::Moment latest;
  const auto add = [&](std::size_t index, Replayed& replayed) {
    if (!reports::is_borne_out(latest, replayed.moment)) throw WrongPresumption();
    latest = std::move(replayed.moment);
    if (replayed.sighting) {
      narrator.add(latest, std::move(replayed.sighting));
    } else {
      narrator.add_problem(Entry::Kind::kDamaged, latest, std::move(replayed.damage));
    }
    const std::size_t done = index + 1;
    if (progress && (done % kProgressEvery == 0 || done == total)) progress(done, total);
  };
  run_in_order<Replayed>(
      executor, total, [&](std::size_t index) { return try_replay(series.moments[index], terms); },
      add, kMostAhead);
  Timeline timeline = std::move(narrator).finish();
  timeline.copies = series.copies;
  return timeline;
}

}  // namespace

Timeline tell(const reports::Report& report, const ReplayTerms& terms, const Executor& executor,
              const Progress& progress) {
  const auto attempt = [&](reports::Presuming presuming) {
    return narrate(reports::order_files(report, executor, presuming), terms, executor, progress);
  };
  Timeline timeline;
  try {
    timeline = attempt(reports::Presuming::kWherePossible);
  } catch (const WrongPresumption&) {
    timeline = attempt(reports::Presuming::kNever);
  }
  if (timeline.releases.empty()) {
    const Entry& first = timeline.entries.front();
    refuse_input("no-inputs", {},
                 concat({"no CIB can be read; ", first.input, ": ", first.problem}));
  }
  return timeline;
}

}  // namespace forebeat::history
