#include "service/render/fix_text.h"

#include <algorithm>
#include <tuple>
#include <vector>

#include "engine/base/text.h"
#include "engine/base/words.h"
#include "engine/shells/writing/command_line.h"
#include "service/render/analysis_text.h"

namespace forebeat::service {
namespace {

std::string remedy_text(const v1::Remedy& remedy, int number, Style style) {
  std::string text = concat({"\n", style.bold(std::to_string(number) + "."), " ",
                             remedy.needs_person() ? style.warning("Needs a person") + ": " : "",
                             style.plain(remedy.summary()), ".\n   Flags for plan:"});
  for (const std::string& flag : remedy.flags()) text += " " + style.plain(shells::quoted(flag));
  for (const std::string& command : remedy.commands()) text += "\n   " + style.plain(command);
  return text + "\n";
}

// What is left of a problem without the name of its resource.
auto gist_of(const v1::Problem& problem) {
  std::string_view cause = problem.cause();
  if (cause.starts_with(problem.resource() + " ")) cause.remove_prefix(problem.resource().size());
  return std::tuple(std::string_view(problem.failure()), cause, std::string_view(problem.advice()));
}

struct SharedProblem {
  const v1::Problem* first = nullptr;
  std::vector<std::string> other_resources;
};

std::vector<SharedProblem> fold_alike(const v1::FixResponse& response) {
  std::vector<SharedProblem> folded;
  for (const v1::Problem& problem : response.unmended()) {
    const auto alike = std::ranges::find(
        folded, gist_of(problem), [](const SharedProblem& each) { return gist_of(*each.first); });
    if (alike == folded.end()) {
      folded.push_back({&problem});
    } else {
      alike->other_resources.push_back(problem.resource());
    }
  }
  return folded;
}

std::string problem_text(const SharedProblem& shared, Style style) {
  const auto& [first, others] = shared;
  const v1::Problem& problem = *first;
  std::string text =
      concat({"  - ", problem.failure().empty() ? "" : "If ", style.plain(problem.failure()),
              problem.failure().empty() ? "" : ", ", style.plain(problem.cause()), ".\n"});
  if (!others.empty()) {
    text +=
        concat({"    The same holds for ", style.plain(list_text(others, others.size())), ".\n"});
  }
  if (!problem.advice().empty()) text += concat({"    ", style.plain(problem.advice()), "\n"});
  return text;
}

}  // namespace

std::string text_of(const v1::FixResponse& response, Style style) {
  const std::string summary = response.summary() + ".";
  std::string text = !response.mended()            ? style.bad(summary)
                     : response.unmended().empty() ? style.good(summary)
                                                   : style.warning(summary);
  text += "\n";
  if (!response.cause().empty()) text += style.plain(response.cause()) + ".\n";
  int number = 0;
  for (const v1::Remedy& remedy : response.fixes()) text += remedy_text(remedy, ++number, style);
  if (!response.unmended().empty()) {
    text +=
        concat({"\n", style.bold(response.fixes().empty() ? "Why:" : "Still not mended:"), "\n"});
  }
  for (const SharedProblem& problem : fold_alike(response)) text += problem_text(problem, style);
  if (const int more = response.unmended_count() - response.unmended_size(); more > 0) {
    text += concat({"  There are ", std::to_string(more), " more.\n"});
  }
  if (response.incomplete())
    text += "\nThe search stopped at its limit. Name one resource to go further.\n";
  return concat({text, assumptions_text(response.assumptions(), style),
                 diagnostics_text(response.diagnostics(), style),
                 release_line(response.pacemaker_release(), style)});
}

}  // namespace forebeat::service
