#include "clients/cli/scenario_flags.h"

#include <algorithm>

#include "clients/cli/console.h"
#include "engine/cib/reader.h"
#include "engine/scenario/vocabulary.h"
#include "engine/shells/script.h"
#include "service/files/scenario_file.h"
#include "service/frame/utf8.h"

namespace forebeat::cli {
namespace {

std::string respelt(std::string_view name, char from, char to) {
  std::string result(name);
  std::ranges::replace(result, from, to);
  return result;
}

// Reading them here lets an error name the file.
std::string read_commands(const std::string& path, shells::Language language) {
  return parse_file(path, read_input(path), [&](std::string_view bytes) {
    const std::string text = cib_text(bytes) + "\n";
    const shells::Script checked(text, language);
    return text;
  });
}

// One whose only value is "true" is a flag without a value.
bool is_switch(const scenario::Term& term) { return term.syntax == "true"; }

void add_change(scenario::Step& step, const scenario::Term& term, const Invocation::Given& given) {
  if (!term.repeats && std::ranges::count(step.changes, term.kind, &scenario::Change::kind) > 0) {
    refuse_usage(concat({"--", given.flag, " may be given once in a step; use --then"}));
  }
  if (const auto language = shells::language_of({.kind = term.kind})) {
    step.changes.push_back({.kind = term.kind, .value = read_commands(given.value, *language)});
    return;
  }
  if (!service::is_utf8(given.value))
    refuse_usage(concat({"the value of --", given.flag, " is not UTF-8"}));
  step.changes.push_back(parse_change(term, is_switch(term) ? term.syntax : given.value));
}

}  // namespace

std::vector<FlagGroup> scenario_flags() {
  FlagGroup events{"Events"};
  FlagGroup edits{"Edits"};
  for (const scenario::Term& term : scenario::vocabulary()) {
    (term.is_event ? events : edits)
        .flags.push_back(
            {respelt(term.name, '_', '-'), is_switch(term) ? "" : term.syntax, term.help, true});
  }
  return {events,
          edits,
          {"Steps",
           {{"then", "", "Let the cluster settle, and begin another step", true},
            {"scenario", "FILE", "Add the steps of this YAML file", true}}}};
}

scenario::Scenario scenario_of(const Invocation& invocation) {
  scenario::Scenario scenario;
  bool step_is_open = false;
  for (const Invocation::Given& given : invocation.flags) {
    if (given.flag == "then") {
      if (!step_is_open) scenario.emplace_back();
      step_is_open = false;
    } else if (given.flag == "scenario") {
      const scenario::Scenario steps =
          parse_file(given.value, read_input(given.value), service::read_scenario_file);
      scenario.insert(scenario.end(), steps.begin(), steps.end());
      step_is_open = false;
    } else if (const scenario::Term* term = scenario::find_term(respelt(given.flag, '-', '_'))) {
      if (!step_is_open) scenario.emplace_back();
      step_is_open = true;
      add_change(scenario.back(), *term, given);
    }
  }
  return scenario;
}

}  // namespace forebeat::cli
