#include "engine/testing/test_plan.h"

#include <set>
#include <sstream>
#include <vector>

#include "engine/cib/reader.h"
#include "engine/scheduler/scheduler.h"

namespace forebeat {
namespace {

using Words = std::vector<std::string>;

template <typename Pieces>
std::string joined(const Pieces& pieces, std::string_view separator) {
  std::string text;
  for (const std::string& piece : pieces) text += concat({text.empty() ? "" : separator, piece});
  return text;
}

// The words of each line that holds `part`.
std::vector<Words> words_by_line(std::string_view text, std::string_view part) {
  std::vector<Words> all;
  std::istringstream lines(lines_with(text, part));
  for (std::string line; std::getline(lines, line);) {
    std::istringstream words(line);
    Words& found = all.emplace_back();
    for (std::string word; words >> word;) found.push_back(word);
  }
  return all;
}

std::string squeezed(std::string_view text, std::string_view part) {
  Words lines;
  for (const Words& words : words_by_line(text, part)) {
    std::string& line = lines.emplace_back();
    for (const std::string& word : words) {
      line += concat({line.empty() || line.ends_with('(') || word == ")" ? "" : " ", word});
    }
  }
  return joined(lines, "; ");
}

std::string pair_set(std::string_view kind, std::initializer_list<NameValue> pairs) {
  std::string text = concat({"<", kind, ">"});
  for (const auto& [name, value] : pairs) {
    text += concat({"<nvpair name=\"", name, "\" value=\"", value, "\"/>"});
  }
  return concat({text, "</", kind, ">"});
}

}  // namespace

TestPlan::TestPlan(const std::string& cib, simulate::SimulateJob job) {
  const Document document = read_cib(cib, {}, job.release).document;
  job.run = job.report.scores = job.save_graph = job.save_dot = true;
  result_ = run_job(cib, job);
  try {
    codes_ = codes_of(schedule(document, {.now = {TestCib::kNow}}).diagnostics);
  } catch (const Refusal& refusal) {
    codes_ = refusal.diagnostic().code;
  }
}

std::string TestPlan::decisions() const {
  return squeezed(result_.section("Transition Summary"), "*");
}

std::string TestPlan::status(std::string_view part) const {
  return squeezed(result_.section("Current cluster status"), part);
}

std::string TestPlan::report(std::string_view part) const { return squeezed(result_.report, part); }

std::string TestPlan::scores(std::string_view primitive) const {
  Words entries;
  std::string first_node;
  const std::string subject = concat({"pcmk__primitive_assign: ", primitive, " allocation"});
  for (const Words& words : words_by_line(result_.report, subject)) {
    const std::string& node = words[words.size() - 2];
    if (node == first_node) entries.clear();
    if (entries.empty()) first_node = node;
    entries.push_back(concat({node.substr(0, node.size() - 1), "=", words.back()}));
  }
  return joined(entries, " ");
}

std::string TestPlan::promotion_ranks() const {
  Words ranks;
  for (const Words& words : words_by_line(result_.report, " promotion score ")) {
    const std::string& node = words[words.size() - 2];
    ranks.push_back(
        concat({words.front(), "=", node.substr(0, node.size() - 1), "/", words.back()}));
  }
  return joined(ranks, " ");
}

std::string TestPlan::actions(std::string_view part) const {
  std::set<std::string> names;
  std::istringstream lines(lines_with(result_.dot, "color=\"green\""));
  for (std::string line; std::getline(lines, line);) {
    const std::string name = line.substr(1, line.find('"', 1) - 1);
    if (contains(name, part)) names.insert(name);
  }
  return joined(names, "; ");
}

bool TestPlan::waits(std::string_view then, std::string_view first) const {
  return contains(result_.dot, concat({"\"", first, "\" -> \"", then, "\" [ style = bold]"}));
}

std::string TestPlan::attribute(std::string_view key, std::string_view name) const {
  const Document graph = parse_document(result_.graph);
  for (const Element* synapse : graph.root().children()) {
    const Element& action = *synapse->child("action_set")->children().front();
    if (action.attribute("operation_key") != key) continue;
    const MaybeText own = action.attribute(name);
    return std::string(own ? *own
                           : action.child("attributes")->attribute(name).value_or("(unset)"));
  }
  return "(no action)";
}

std::string TestPlan::recheck_by() const {
  const auto time = parse_integer(parse_document(result_.graph).root().attribute("recheck-by"));
  return time ? concat({"now+", std::to_string(*time - TestCib::kNow)}) : "never";
}

std::string meta(std::initializer_list<NameValue> pairs) {
  return pair_set("meta_attributes", pairs);
}

std::string parameters(std::initializer_list<NameValue> pairs) {
  return pair_set("instance_attributes", pairs);
}

std::string utilization(std::initializer_list<NameValue> pairs) {
  return pair_set("utilization", pairs);
}

}  // namespace forebeat
