#include "clients/cli/simulate/flags.h"

#include <getopt.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <vector>

#include "engine/base/refusal.h"
#include "engine/base/release.h"
#include "engine/base/suggestion.h"

namespace forebeat::cli {
namespace {

using Arguments = SimulateArguments;

void refuse(Arguments& arguments, int code, std::string message) {
  if (!arguments.failure) arguments.failure = {code, std::move(message)};
}

template <bool simulate::SimulateJob::* Switch>
void turn_on(Arguments& arguments, const char* /*value*/) {
  arguments.job.*Switch = true;
}

template <bool Arguments::* Switch>
void ask_for(Arguments& arguments, const char* /*value*/) {
  arguments.*Switch = true;
}

template <bool simulate::ReportOptions::* Switch>
void show(Arguments& arguments, const char* /*value*/) {
  arguments.job.report.*Switch = true;
}

template <std::vector<std::string> simulate::Events::* List>
void add_event(Arguments& arguments, const char* value) {
  (arguments.job.events.*List).emplace_back(value);
}

template <std::string Arguments::* Path, bool simulate::SimulateJob::* Wanted>
void save_as(Arguments& arguments, const char* value) {
  arguments.*Path = value;
  arguments.job.*Wanted = true;
}

void read_from(Arguments& arguments, const char* path) {
  arguments.input = path != nullptr ? path : "-";
  arguments.live = false;
}

void set_format(Arguments& arguments, const char* value) {
  constexpr std::array<std::string_view, 3> kFormats = {"text", "xml", "none"};
  const auto* const found = std::ranges::find(kFormats, value);
  if (found == kFormats.end()) {
    return refuse(arguments, simulate::exit_code::kNoSuchObject,
                  concat({"Unknown output format ", value, "; use text, xml or none"}));
  }
  arguments.job.format = static_cast<simulate::ReportFormat>(found - kFormats.begin());
}

void set_repeats(Arguments& arguments, const char* value) {
  const std::string_view text = value;
  const auto read = std::from_chars(text.begin(), text.end(), arguments.repeats);
  if (read.ec == std::errc() && read.ptr == text.end()) return;
  refuse(arguments, simulate::exit_code::kUsage,
         concat({"Cannot parse integer value '", text, "' for -N"}));
}

void set_release(Arguments& arguments, const char* value) {
  try {
    arguments.job.release = parse_release_choice(value);
  } catch (const Refusal& refusal) {
    refuse(arguments, simulate::exit_code::kUsage, refusal.what());
  }
}

constexpr auto kFlags = std::to_array<SimulateFlag>({
    {'x', "xml-file", "FILE", "Read the CIB from FILE", read_from},
    {'p', "xml-pipe", "", "Read the CIB from standard input (the default)", read_from},
    {'L', "live-check", "", "Read the file that $CIB_file names", ask_for<&Arguments::live>},
    {'R', "run", "", "Show what the cluster will do", turn_on<&simulate::SimulateJob::run>},
    {'S', "simulate", "", "Like -R, then carry it out and show the result",
     turn_on<&simulate::SimulateJob::execute>},
    {'X', "in-place", "", "Like -S, and store the result in the input file",
     ask_for<&Arguments::in_place>},
    {'s', "show-scores", "", "Like -R, with scores", show<&simulate::ReportOptions::scores>},
    {'U', "show-utilization", "", "Like -R, with utilization",
     show<&simulate::ReportOptions::utilization>},
    {'A', "show-attrs", "", "Show node attributes",
     turn_on<&simulate::SimulateJob::node_attributes>},
    {'c', "show-failcounts", "", "Show fail counts and failed actions",
     turn_on<&simulate::SimulateJob::failures>},
    {'Q', "quiet", "", "Show only scores and utilization", show<&simulate::ReportOptions::quiet>},
    {'u', "node-up", "NODE", "Bring a node online", add_event<&simulate::Events::node_up>},
    {'d', "node-down", "NODE", "Take a node offline cleanly",
     add_event<&simulate::Events::node_down>},
    {'f', "node-fail", "NODE", "Fail a node", add_event<&simulate::Events::node_fail>},
    {'i', "op-inject", "SPEC", "Record an operation's result",
     add_event<&simulate::Events::op_inject>},
    {'F', "op-fail", "SPEC", "Like -S, and fail this operation if it runs",
     [](Arguments& arguments, const char* spec) { arguments.job.op_fail.emplace_back(spec); }},
    {'t', "set-datetime", "DATE", "Schedule as of this ISO 8601 time",
     [](Arguments& arguments, const char* date) { arguments.job.datetime = date; }},
    {'q', "quorum", "BOOL", "Set quorum, together with another event",
     [](Arguments& arguments, const char* value) { arguments.job.events.quorum = value; }},
    {'w', "watchdog", "BOOL", "Set whether the cluster has a watchdog",
     [](Arguments& arguments, const char* value) { arguments.job.events.watchdog = value; }},
    {'g', "ticket-grant", "TICKET", "Grant a ticket", add_event<&simulate::Events::ticket_grant>},
    {'r', "ticket-revoke", "TICKET", "Revoke a ticket",
     add_event<&simulate::Events::ticket_revoke>},
    {'b', "ticket-standby", "TICKET", "Put a ticket in standby",
     add_event<&simulate::Events::ticket_standby>},
    {'e', "ticket-activate", "TICKET", "Take a ticket out of standby",
     add_event<&simulate::Events::ticket_activate>},
    {'I', "save-input", "FILE", "Save the CIB as it is scheduled",
     save_as<&Arguments::input_copy, &simulate::SimulateJob::save_input>},
    {'O', "save-output", "FILE", "Save the resulting CIB",
     save_as<&Arguments::output, &simulate::SimulateJob::save_output>},
    {'G', "save-graph", "FILE", "Like -R, and save the transition graph as XML",
     save_as<&Arguments::graph, &simulate::SimulateJob::save_graph>},
    {'D', "save-dotfile", "FILE", "Like -R, and save the transition graph for Graphviz",
     save_as<&Arguments::dot, &simulate::SimulateJob::save_dot>},
    {'a', "all-actions", "", "Draw optional and unmanaged actions too",
     turn_on<&simulate::SimulateJob::all_actions>},
    {'V', "verbose", "", "Draw actions with their ids",
     turn_on<&simulate::SimulateJob::action_ids>},
    {0, "pacemaker-version", "X.Y.Z", "Answer as this release, or with auto as the CIB's",
     set_release},
    {0, "input", "NAME|TIME", "Of a report archive or folder, take this input, not the newest",
     [](Arguments& arguments, const char* value) { arguments.report_input = value; }},
    {0, "output-as", "FORMAT", "Report as text (the default), xml or none", set_format},
    {0, "output-to", "FILE", "Write the report to FILE",
     [](Arguments& arguments, const char* path) { arguments.report = path; }},
    {'P', "profile", "DIR", "Time the scheduling of each .xml file in DIR",
     [](Arguments& arguments, const char* path) { arguments.profile_folder = path; }},
    {'N', "repeat", "N", "With -P, schedule each file N times", set_repeats},
    {'$', "version", "", "Show the version", ask_for<&Arguments::version>},
    {'h', "help", "", "Show this help", ask_for<&Arguments::help>},
    {0, "help-all", "", "", ask_for<&Arguments::help>},
    {0, "help-output", "", "", ask_for<&Arguments::help>},
    {0, "help-operations", "", "", ask_for<&Arguments::help>},
    {0, "help-synthetic", "", "", ask_for<&Arguments::help>},
    {0, "help-artifact", "", "", ask_for<&Arguments::help>},
    {0, "help-source", "", "", ask_for<&Arguments::help>},
    {'j', "pending", "", "", [](Arguments& /*arguments*/, const char* /*value*/) {}},
});

// What getopt_long returns for a flag.
int code_of(const SimulateFlag& flag) {
  return flag.letter != 0 ? flag.letter : 256 + static_cast<int>(&flag - kFlags.data());
}

std::string command_line_of(std::span<char* const> words) {
  std::string line;
  for (const std::string_view word : words) {
    if (!line.empty()) line += ' ';
    if (!word.empty() && word.find_first_of(" \t\n'\"\\") == std::string_view::npos) {
      line += word;
      continue;
    }
    line += '\'';
    for (const char& c : word) line += c == '\'' ? "'\\''" : std::string_view(&c, 1);
    line += '\'';
  }
  return line;
}

// Call it when getopt_long has just failed. `word` is the last that it finished with.
void refuse_flag(Arguments& arguments, bool lacks_value, std::string_view word) {
  const bool is_known = std::ranges::find(kFlags, optopt, code_of) != kFlags.end();
  const bool is_long = word.starts_with("--") && (is_known || optopt == 0);
  const std::string typed = is_long ? std::string(word.substr(0, word.find('=')))
                                    : std::string{'-', static_cast<char>(optopt)};
  if (lacks_value)
    return refuse(arguments, simulate::exit_code::kUsage, "Missing argument for " + typed);
  if (is_known) return refuse(arguments, simulate::exit_code::kUsage, typed + " takes no argument");
  std::vector<std::string> spellings;
  spellings.reserve(kFlags.size());
  for (const SimulateFlag& flag : kFlags) spellings.push_back(concat({"--", flag.name}));
  const std::vector<std::string_view> known(spellings.begin(), spellings.end());
  refuse(arguments, simulate::exit_code::kUsage,
         "Unknown option " + typed + did_you_mean(typed, known));
}

void add_implications(Arguments& arguments) {
  simulate::SimulateJob& job = arguments.job;
  job.execute = job.execute || arguments.in_place || !job.op_fail.empty();
  job.run = job.run || job.report.scores || job.report.utilization;
  job.save_output = job.save_output || arguments.in_place;
}

}  // namespace

std::span<const SimulateFlag> simulate_flags() { return kFlags; }

std::string simulate_usage() {
  return simulate::to_text([](simulate::Output& out) {
    out << "Usage: forebeat simulate [FLAGS]\n\n"
        << "Shows Pacemaker's next transition, with crm_simulate's flags and output.\n\n";
    for (const SimulateFlag& flag : kFlags) {
      if (flag.help.empty()) continue;
      const std::string letter = flag.letter != 0 ? std::string{'-', flag.letter, ','} : "";
      out.spaces(2).padded(letter, 4).padded(concat({"--", flag.name, " ", flag.value}), 26);
      out << flag.help << "\n";
    }
    out << "\nSPEC is RESOURCE_TASK_INTERVALMS@NODE=RC, as in vip_monitor_10000@node1=7.\n\n"
        << "Example:\n  cibadmin --query | forebeat simulate -S --node-fail node1\n";
  });
}

SimulateArguments parse_simulate_arguments(int argc, char** argv) {
  std::string letters = ":";
  std::vector<option> names;
  for (const SimulateFlag& flag : kFlags) {
    const bool takes_value = !flag.value.empty();
    const int argument = takes_value ? required_argument : no_argument;
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): each name is a literal.
    names.push_back({flag.name.data(), argument, nullptr, code_of(flag)});
    if (flag.letter != 0) (letters += flag.letter) += takes_value ? ":" : "";
  }
  names.emplace_back();

  Arguments arguments;
  arguments.job.command_line = command_line_of({argv, static_cast<std::size_t>(argc)});
  optind = 0;
  int code = 0;
  while ((code = getopt_long(argc, argv, letters.c_str(), names.data(), nullptr)) != -1) {
    const auto* const flag = std::ranges::find(kFlags, code, code_of);
    if (flag != kFlags.end()) {
      flag->apply(arguments, flag->value.empty() ? nullptr : optarg);
    } else {
      refuse_flag(arguments, code == ':', argv[optind - 1]);
    }
  }
  arguments.ignored_words.assign(argv + optind, argv + argc);
  add_implications(arguments);
  return arguments;
}

}  // namespace forebeat::cli
