#include "engine/shells/script.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "engine/base/refusal.h"
#include "engine/cib/reader.h"
#include "engine/shells/writing/commands.h"

namespace forebeat::shells {
namespace {

Cib conformed(const Session& session, Draft::Lines lines) {
  const Document& current = session.cluster->cib;
  Pairs root;
  for (const Attribute& attribute : current.root().attributes()) {
    root.push_back({std::string(attribute.name()), std::string(attribute.value())});
  }
  return require_valid(
      inspect_document(session.draft.to_document(root, lines), {}, current.release()));
}

Stage conclude(Session& session, Draft::Lines lines) {
  Cib cib = conformed(session, Draft::Lines::kOfText);
  // The rest were already said of the CIB.
  for (const Diagnostic& diagnostic : cib.diagnostics) {
    const Item* const item = session.draft.find(diagnostic.xml_id);
    if (item != nullptr && item->edited) session.diagnostics.add(diagnostic);
  }
  if (lines != Draft::Lines::kOfText) cib = conformed(session, lines);
  return {.step = {.changes = std::move(session.events), .proposal = std::move(cib.document)},
          .diagnostics = session.diagnostics.list(),
          .assumptions = session.assumptions(),
          .removals = session.draft.removals()};
}

}  // namespace

Script::Script(std::string_view text, Language language)
    : commands_(read_commands(text, language, remarks_)) {
  if (commands_.empty()) {
    remarks_.warning(
        "no-effect", {},
        concat({"the ", program_of(language), " text has no command that changes anything"}));
  }
}

void Script::resume(Session& session) const {
  if (!afterwards_) return;
  session.draft.begin_command(commands_[next_ - 1].line, commands_[next_ - 1].batch);
  afterwards_(session);
}

Script::Ending Script::find_ending(Session& session) {
  resume(session);
  std::size_t batch_start = next_;
  std::optional<Ending> after_start;
  std::size_t since_start = 0;
  for (std::size_t place = next_; place < commands_.size(); ++place) {
    if (commands_[place].batch != commands_[batch_start].batch) batch_start = place;
    run_command(session, commands_[place]);
    const bool is_first = batch_start == next_ && !afterwards_;
    if ((session.is_early || session.draft.contested()) && !is_first)
      return after_start.value_or(Ending{batch_start, /*is_overrun=*/true});
    const std::size_t end = place + 1;
    const bool is_last = end == commands_.size();
    if (!session.afterwards && !is_last && commands_[end].batch == commands_[place].batch) continue;

    const bool waits = is_last || session.afterwards || session.waits;
    const bool must_end = waits || !session.events.empty();
    const Reaction reaction =
        must_end && !after_start ? Reaction::kNone : reaction_to(session, commands_[place]);
    const bool may_go_on = !must_end && (!after_start || ++since_start < kMostCommandsDuringAStart);
    if (reaction == Reaction::kDisturbs || (must_end && !after_start))
      return {.place = end, .is_by_timing = !waits || after_start.has_value()};
    if (!may_go_on) return *after_start;
    if (reaction == Reaction::kStarts && !after_start)
      after_start = Ending{.place = end, .is_overrun = true, .is_by_timing = true};
  }
  return {commands_.size()};
}

Reaction Script::reaction_to(Session& session, const Command& last) {
  if (!session.cluster->reaction_to) return Reaction::kNone;
  if (last.batch > tried_batch_ && tried_ == kMostCommandsTried) {
    untried_from_ = untried_from_.value_or(last.line);
    return Reaction::kNone;
  }
  if (last.batch > tried_batch_) ++tried_;
  tried_batch_ = std::max(tried_batch_, last.batch);
  Reaction reaction = Reaction::kNone;
  // What is not valid yet, a later command may complete.
  const std::optional<Refusal> refusal = refusal_of([&] {
    reaction = session.cluster->reaction_to(conformed(session, Draft::Lines::kOfText).document);
  });
  if (refusal && refusal->kind() != Refusal::Kind::kInvalidInput) throw Refusal(*refusal);
  return reaction;
}

Stage Script::next(const Cluster& cluster, const WorkLimits& limits, Draft::Lines lines) {
  if (++stages_ > kMostStages) {
    refuse_over_limit("too-many-stages", {.line = commands_[next_ - 1].line},
                      "the commands wait for the cluster more than the limit of 1,000 times");
  }
  const auto begin_session = [&] {
    auto session =
        std::make_unique<Session>(cluster.cib.root().child("configuration"), &cluster, limits);
    if (stages_ == 1) session->diagnostics = remarks_;
    return session;
  };
  std::unique_ptr<Session> session = begin_session();
  const Ending ending = find_ending(*session);
  if (ending.is_overrun) {
    session = begin_session();
    resume(*session);
    for (std::size_t place = next_; place < ending.place; ++place)
      run_command(*session, commands_[place]);
  }
  if (commands_.size() > 1) {
    session->assume("commands-succeed",
                    "Every command succeeds. If % refuses one, the rest may do something else.",
                    program_of(commands_.front().language));
  }
  if (ending.is_by_timing) {
    session->assume("commands-timing",
                    "A command may come before or after the cluster has finished with the last. To "
                    "leave no doubt, put % between them.",
                    kWaitCommand);
  }
  if (untried_from_) {
    session->assume("commands-together",
                    "The commands from line % on reach the cluster together. There are too many to "
                    "try one by one.",
                    std::to_string(*untried_from_));
  }
  next_ = ending.place;
  afterwards_ = session->afterwards;
  return conclude(*session, lines);
}

std::optional<Language> language_of(const scenario::Change& change) {
  if (change.kind == scenario::Change::Kind::kPcs) return Language::kPcs;
  if (change.kind == scenario::Change::Kind::kCrm) return Language::kCrm;
  return std::nullopt;
}

}  // namespace forebeat::shells
