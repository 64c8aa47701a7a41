#include "engine/archive/choice.h"

#include <algorithm>
#include <tuple>

#include "engine/archive/series.h"
#include "engine/base/date_time.h"
#include "engine/base/refusal.h"
#include "engine/base/text.h"
#include "engine/base/words.h"

namespace forebeat::reports {
namespace {

constexpr std::size_t kMostDoubts = 3;

// "node1/pe-input-3" is "report/node1/pengine/pe-input-3.bz2", as the text of a history shortens
// it.
bool is_called(std::string_view path, std::string_view name) {
  const std::vector<std::string_view> parts = split_text(path, "/");
  std::vector<std::string_view> wanted = split_text(name, "/");
  if (parts.empty() || wanted.empty()) return false;
  if (parts.back() != wanted.back() && !parts.back().starts_with(concat({wanted.back(), "."}))) {
    return false;
  }
  wanted.pop_back();
  for (auto part = parts.rbegin() + 1; part != parts.rend() && !wanted.empty(); ++part) {
    if (*part == wanted.back()) wanted.pop_back();
  }
  return wanted.empty();
}

std::string saved_at(const Moment& moment) {
  return moment.is_dated ? concat({", saved at ", utc_text(moment.time)}) : "";
}

std::optional<Choice> choose_by_name(const Report& report, std::string_view name) {
  std::vector<const SavedFile*> files;
  for (const SavedFile& file : report.files()) {
    if (kind_of(file.name) == FileKind::kCorosync) continue;
    if (file.name == name) {
      files = {&file};
      break;
    }
    if (is_called(file.name, name)) files.push_back(&file);
  }
  if (files.empty()) return std::nullopt;
  const Moment first = read_moment(*files.front(), report.limits().read);
  for (const SavedFile* file : std::span(files).subspan(1)) {
    Budget(report.limits().work).charge();
    const Moment other = read_moment(*file, report.limits().read);
    if (std::tie(other.time, other.counters) == std::tie(first.time, first.counters)) continue;
    refuse_input("ambiguous-input", {},
                 concat({"'", abridged(name), "' may be ", first.file->name, " or ", file->name,
                         ", which differ; give more of its path"}));
  }
  if (!first.damage.empty()) {
    refuse_input("damaged-archive", {}, concat({first.file->name, ": ", first.damage}));
  }
  return Choice{.cib = first.file, .why = concat({"as asked", saved_at(first)})};
}

Choice choose_by_time(const Series& series, std::optional<EpochSeconds> time) {
  const auto fits = [&](const Moment& moment) {
    // When a cib.xml was taken is not known, so it stands for no time in particular.
    return moment.damage.empty() && (!time || (moment.is_input && moment.time <= *time));
  };
  const auto chosen = std::find_if(series.moments.rbegin(), series.moments.rend(), fits);
  if (chosen == series.moments.rend()) {
    const Moment& first = series.moments.front();
    refuse_input("unknown-input", {},
                 concat({"the report has no input from ", utc_text(time.value_or(0)), " or before",
                         first.is_input ? "; its first is from " + utc_text(first.time) : ""}));
  }
  Choice choice{.cib = chosen->file,
                .why = concat({time ? "the latest input up to " + utc_text(*time)
                                    : "the newest CIB in the report",
                               saved_at(*chosen)})};
  const auto doubt = [&](const Moment& moment) {
    if (choice.doubts.size() == kMostDoubts) return;
    choice.doubts.push_back(
        concat({"a newer CIB may be in ", moment.file->name, ": ", moment.damage}));
  };
  for (auto later = chosen.base(); later != series.moments.end() && !later->damage.empty();
       ++later) {
    doubt(*later);
  }
  std::ranges::for_each(series.strays, doubt);
  return choice;
}

const SavedFile* nearest_corosync(const Report& report, std::string_view path) {
  const SavedFile* nearest = nullptr;
  std::pair<std::ptrdiff_t, std::ptrdiff_t> best;
  for (const SavedFile& file : report.files()) {
    if (kind_of(file.name) != FileKind::kCorosync || !file.unreadable.empty()) continue;
    // The most folders in common, and then the fewest of its own.
    const auto parting = std::ranges::mismatch(file.name, path).in1;
    const std::pair nearness(std::count(file.name.begin(), parting, '/'),
                             -std::count(parting, file.name.end(), '/'));
    if (nearest != nullptr && nearness <= best) continue;
    nearest = &file;
    best = nearness;
  }
  return nearest;
}

}  // namespace

Choice choose_cib(const Report& report, const Wish& wish, const Executor& executor) {
  std::optional<Choice> choice = choose_by_name(report, wish.name);
  if (!choice && !wish.name.empty() && !wish.time) {
    refuse_input("unknown-input", {},
                 concat({"'", abridged(wish.name),
                         "' is neither a file of the report nor a time such as "
                         "2030-01-31T22:00:00Z; `forebeat history` lists the inputs"}));
  }
  if (!choice) choice = choose_by_time(order_files(report, executor), wish.time);
  choice->corosync = nearest_corosync(report, choice->cib->name);
  return *choice;
}

}  // namespace forebeat::reports
