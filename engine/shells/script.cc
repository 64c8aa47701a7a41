#include "engine/shells/script.h"

#include <memory>
#include <utility>

#include "engine/base/refusal.h"
#include "engine/cib/reader.h"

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

std::optional<std::size_t> Script::run(Session& session, std::size_t& end) {
  if (afterwards_) {
    session.draft.begin_command(commands_[next_ - 1].line, commands_[next_ - 1].batch);
    afterwards_(session);
  }
  std::size_t batch_start = next_;
  for (std::size_t place = next_; place < end; ++place) {
    if (commands_[place].batch != commands_[batch_start].batch) batch_start = place;
    run_command(session, commands_[place]);
    const bool is_first = batch_start == next_ && !afterwards_;
    if ((session.is_early || session.draft.contested()) && !is_first) return batch_start;
    const bool ends_batch =
        place + 1 == end || commands_[place + 1].batch != commands_[place].batch;
    if (session.afterwards || (session.waits && ends_batch)) end = place + 1;
    // A second run of the same commands need not try them again.
    if (!ends_batch || place + 1 == end || commands_[place].batch <= tried_batch_) continue;
    if (sets_something_off(session)) {
      end = place + 1;
    } else {
      tried_batch_ = commands_[place].batch;
    }
  }
  return std::nullopt;
}

bool Script::sets_something_off(Session& session) {
  if (!session.events.empty()) return true;
  if (!session.cluster->is_disturbed_by) return false;
  if (++tried_ > kMostCommandsTried) {
    untried_from_ = untried_from_.value_or(session.draft.line());
    return false;
  }
  bool disturbs = false;
  // What is not valid yet, a later command may complete.
  const std::optional<Refusal> refusal = refusal_of([&] {
    disturbs = session.cluster->is_disturbed_by(conformed(session, Draft::Lines::kOfText).document);
  });
  if (refusal && refusal->kind() != Refusal::Kind::kInvalidInput) throw Refusal(*refusal);
  return disturbs;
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
  std::size_t end = commands_.size();
  if (const std::optional<std::size_t> earlier = run(*session, end)) {
    session = begin_session();
    end = *earlier;
    run(*session, end);
  }
  if (untried_from_) {
    session->assume("commands-together",
                    "The commands from line % on reach the cluster together. There are too many to "
                    "try one by one.",
                    std::to_string(*untried_from_));
  }
  next_ = end;
  afterwards_ = session->afterwards;
  return conclude(*session, lines);
}

std::optional<Language> language_of(const scenario::Change& change) {
  if (change.kind == scenario::Change::Kind::kPcs) return Language::kPcs;
  if (change.kind == scenario::Change::Kind::kCrm) return Language::kCrm;
  return std::nullopt;
}

}  // namespace forebeat::shells
