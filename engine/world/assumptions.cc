#include "engine/world/assumptions.h"

#include <algorithm>

#include "engine/base/text.h"
#include "engine/base/words.h"

namespace forebeat::world {

Assumptions::Entry& Assumptions::entry(std::string_view code, std::string_view sentence) {
  const auto found = std::ranges::find(entries_, sentence, &Entry::sentence);
  if (found != entries_.end()) return *found;
  return entries_.emplace_back(Entry{std::string(code), std::string(sentence), {}});
}

void Assumptions::add(std::string_view code, std::string_view message) { entry(code, message); }

void Assumptions::add(std::string_view code, std::string_view sentence, std::string_view subject) {
  std::vector<std::string>& subjects = entry(code, sentence).subjects;
  const auto place = std::ranges::lower_bound(
      subjects, subject,
      [](std::string_view a, std::string_view b) { return compare_naturally(a, b) < 0; });
  if (place == subjects.end() || *place != subject) subjects.emplace(place, subject);
}

void Assumptions::drop(std::string_view code,
                       const std::function<bool(std::string_view)>& is_moot) {
  for (Entry& each : entries_) {
    if (each.code == code) std::erase_if(each.subjects, is_moot);
  }
  std::erase_if(entries_,
                [&](const Entry& each) { return each.code == code && each.subjects.empty(); });
}

void Assumptions::merge(const Assumptions& other) {
  for (const Entry& theirs : other.entries_) {
    // The trials of a sweep all bring along those of its baseline, which can be many.
    if (entry(theirs.code, theirs.sentence).subjects == theirs.subjects) continue;
    for (const std::string& subject : theirs.subjects) add(theirs.code, theirs.sentence, subject);
  }
}

std::vector<Assumption> Assumptions::list() const {
  std::vector<Assumption> all;
  for (const Entry& each : entries_) {
    std::string message = each.sentence;
    if (!each.subjects.empty()) message.replace(message.find('%'), 1, list_text(each.subjects));
    all.push_back({each.code, std::move(message)});
  }
  return all;
}

}  // namespace forebeat::world
