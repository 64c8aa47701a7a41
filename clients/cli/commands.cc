#include "clients/cli/commands.h"

#include "clients/cli/analyses.h"
#include "clients/cli/cluster_flags.h"
#include "clients/cli/completion.h"
#include "clients/cli/connection.h"
#include "clients/cli/console.h"
#include "clients/cli/manual.h"
#include "clients/cli/scenario_flags.h"
#include "clients/cli/simulate/flags.h"

namespace forebeat::cli {
namespace {

FlagGroup server_group() {
  return {"Server", {connection_flags().begin(), connection_flags().end()}};
}

Flag color_flag() { return {"color", "auto|always|never", "When to colour the text"}; }

// The command's own flags, followed by those that all analyses have.
std::vector<FlagGroup> analysis_flags(std::vector<Flag> own, std::string_view formats,
                                      std::vector<FlagGroup> more = scenario_flags()) {
  own.push_back({"format", formats, "The form of the answer; the default is text"});
  own.push_back(color_flag());

  more.insert(more.begin(), {"Options", std::move(own)});
  more.push_back(cluster_flags());
  more.push_back(server_group());
  return more;
}

Command simulate_command() {
  FlagGroup own{"Options"};
  for (const SimulateFlag& flag : simulate_flags()) {
    if (flag.help.empty()) continue;
    own.flags.push_back({std::string(flag.name), flag.value, flag.help, true, flag.letter});
  }
  return {"simulate",
          {},
          "Compute the next transition, exactly as crm_simulate does",
          "Takes crm_simulate's flags and prints what it prints. Called through a link named "
          "crm_simulate, the program behaves as this command.",
          "Those of crm_simulate.",
          {own, server_group()},
          {{"What the cluster does next", "forebeat simulate -x cib.xml -S"},
           {"The graph after a node fails", "forebeat simulate -x cib.xml -f node1 -G graph.xml"}}};
}

Flag commands_flag() { return {"commands", "pcs|crm", "Print the edits as commands of this tool"}; }

Command plan_command() {
  return {
      "plan",
      {"CIB"},
      "Show where the cluster ends up after events and edits",
      "Runs transitions until the cluster is quiet, and reports each round, the net effect on "
      "every resource and what had to be assumed.",
      "0 if the cluster comes to rest, 1 if it is stuck or never does, 2 if there is no answer. "
      "With --rolling, 1 also if no order keeps every service up.",
      analysis_flags({{"save-rounds", "DIR", "Save each round's input as round-N.xml"},
                      {"save-cib", "FILE", "Save the CIB as it ends up"},
                      {"graphs", "", "Add each round's graph to the JSON"},
                      commands_flag(),
                      {"rolling", "", "Write a runbook that services every node in turn"}},
                     "text|json|markdown"),
      {{"Take a node out for maintenance", "forebeat plan cib.xml --standby node2"},
       {"Write a runbook for a change board", "forebeat plan cib.xml --rolling --format markdown"},
       {"Lose a node and get it back",
        "forebeat plan cib.xml --node-fail node1 --then --node-up node1"}},
      run_plan};
}

Command explain_command() {
  return {"explain",
          {"CIB", "[NAME]"},
          "Say why a resource is where it is, or what is down and why",
          "Says why a resource is on its node, stopped, not promoted or being restarted, as a "
          "chain of causes that ends at XML ids, and shows how its score on each node came about. "
          "For a node it says why that is fenced, unclean or empty. With no name it explains "
          "everything that is down.",
          "0 if there is an answer, 2 if there is none.",
          analysis_flags({{"node", "NODE", "Ask why it is not on this node, or not promoted there"},
                          {"round", "N", "Explain this round of the plan"}},
                         "text|json"),
          {{"What is down, and why", "forebeat explain cib.xml"},
           {"Why it is where it is", "forebeat explain cib.xml db"},
           {"Why it is not somewhere else", "forebeat explain cib.xml vip --node node2"},
           {"Why it would move", "forebeat explain cib.xml vip --node-fail node1"}},
          run_explain};
}

Command sweep_command() {
  return {
      "sweep",
      {"CIB"},
      "Find the failures that the cluster does not survive",
      "Settles the failure of each node and each resource, also with a stop or a start that fails, "
      "and a partition around each node, and reports what is lost, worst first. Events and edits "
      "are settled before the failures "
      "strike.",
      "0 if the cluster has quorum and fencing, and every service runs and survives the loss of "
      "any one node; 1 if not, with a hazard or a split brain, or if a partition or site that was "
      "asked for costs a service; 2 if there is no answer.",
      analysis_flags({{"depth", "1|2", "With 2, also fail every pair of nodes"},
                      {"only", "nodes|resources|stops|starts|partitions",
                       "List only this kind of failure", true},
                      {"by-attribute", "NAME",
                       "Also lose and cut off the nodes of each value of this attribute"},
                      {"omit-effects", "", "Leave each failure's effects out of the JSON"},
                      {"ignore", "CODE[:ID]", "Waive this hazard, as for validate", true}},
                     "text|json|jsonl"),
      {{"Every single failure", "forebeat sweep cib.xml"},
       {"Node failures during maintenance", "forebeat sweep cib.xml --standby node3 --only nodes"}},
      run_sweep};
}

Command diff_command() {
  return {"diff",
          {"CIB", "[PROPOSED]"},
          "Show what pushing a configuration would do",
          "Lays the configuration of PROPOSED over the status of CIB, and reports what that causes "
          "and which changed element is behind each effect. It also compares the loss of each "
          "node and the findings of validate, and looks ahead to the coming rechecks and to the "
          "end of maintenance and standby. Without PROPOSED, --pcs or --crm is the proposal. "
          "With --upgrade-to, it shows what another release of Pacemaker would drop, refuse, "
          "move or read differently, and which failures would end differently.",
          "1 if something that runs is stopped, restarted, moved or demoted, or if the cluster is "
          "left less safe, or if an upgrade makes any of those differences; 0 if not; 2 if there "
          "is no answer.",
          analysis_flags({{"upgrade-to", "X.Y.Z",
                           "Compare with this release of Pacemaker, not with a proposal"},
                          {"ignore", "CODE[:ID]",
                           "Waive these new findings of a proposal, as for validate", true}},
                         "text|json"),
          {{"Review a change", "forebeat diff cib.xml proposed.xml"},
           {"Review commands", "forebeat diff cib.xml --pcs change.sh"},
           {"Against the live cluster", "cibadmin --query | forebeat diff - proposed.xml"},
           {"Before upgrading Pacemaker", "forebeat diff cib.xml --upgrade-to 3.0.1"}},
          run_diff};
}

Command validate_command() {
  return {"validate",
          {"CIB"},
          "Find what is wrong or risky in a CIB",
          "Reports errors, which Pacemaker would refuse or ignore, and risks, each with its id, "
          "line and fix.",
          "0 if there is no error, 1 if there is, 2 if there is no answer.",
          analysis_flags(
              {{"strict", "", "Exit 1 for risks too"},
               commands_flag(),
               {"ignore", "CODE[:ID]", "Waive these findings, or those about one element", true}},
              "text|json|sarif", {}),
          {{"Allow no risks either", "forebeat validate cib.xml --strict"},
           {"But accept one", "forebeat validate cib.xml --strict --ignore no-monitor:backup"},
           {"Annotate a pull request", "forebeat validate cib.xml --format sarif > cib.sarif"}},
          run_validate};
}

Command fix_command() {
  return {"fix",
          {"CIB", "[RESOURCE]"},
          "Find the smallest change that brings up what is down",
          "Finds the fewest edits after which the resource runs or is promoted, and verifies each "
          "set by settling it. Without a resource, it mends whatever is down, and then whatever "
          "makes the sweep fail. It never weakens fencing or quorum, or overrules an agent.",
          "0 if there is a fix or nothing to mend, 1 if not or if it needs a person, 2 if there is "
          "no answer.",
          analysis_flags(
              {{"save-cib", "FILE", "Save the CIB as the first fix leaves it"}, commands_flag()},
              "text|json"),
          {{"Bring one resource up", "forebeat fix cib.xml vip"},
           {"Mend all that a failure would leave down", "forebeat fix cib.xml --node-fail node1"}},
          run_fix};
}

Command check_command() {
  return {
      "check",
      {"SUITE"},
      "Check a suite of expectations",
      "Runs the checks of a YAML suite on each CIB that it names, and explains those that fail.",
      "0 if every check passes, 1 if some fail, 2 if any has no answer.",
      analysis_flags({{"cib", "FILE", "Run on this CIB instead of the suite's", true},
                      {"proposed", "FILE", "Lay this configuration over each CIB's status"},
                      {"junit", "FILE", "Also write a JUnit XML report"},
                      {"markdown", "FILE", "Also write a report for a pull request"},
                      {"init", "", "Take SUITE for a CIB, and print a suite that it passes"}},
                     "text|json|jsonl|junit|markdown", {}),
      {{"Start a suite", "forebeat check --init cib.xml > suite.yaml"},
       {"Gate a pipeline", "forebeat check suite.yaml --junit report.xml"}},
      run_check};
}

Command history_command() {
  return {
      "history",
      {"PATH..."},
      "Tell what happened, when and why, from a cluster's saved inputs",
      "Takes a crm_report or sosreport, folders of pe-input files, or single ones, and needs no "
      "logs. Gives one line for each incident, and then for each input what changed, what the "
      "cluster decided and why, and what came of it.",
      "0 if the story is told, 2 if no input can be read.",
      {{"Options",
        {{"from", "TIME", "Leave out what lies before this ISO 8601 time"},
         {"to", "TIME", "Leave out what lies after it"},
         {"resource", "RESOURCE", "Keep only what concerns this resource", true},
         {"node", "NODE", "Keep only what concerns this node", true},
         {"format", "text|json|markdown", "The form of the answer; the default is text"},
         color_flag()}},
       {"Cluster", {time_zone_flag(), release_flag()}},
       server_group()},
      {{"What happened last night", "forebeat history report.tar.bz2"},
       {"A post-mortem of one service",
        "forebeat history /var/lib/pacemaker/pengine --resource db --format markdown"}},
      run_history};
}

Command audit_command() {
  return {
      "audit",
      {"PATH..."},
      "Say which of your clusters need attention",
      "Takes CIBs, report archives and folders of them. Gives one row for each cluster, worst "
      "first: whether it is healthy now, whether it survives the loss of a node and a partition, "
      "its fencing, its findings, the capacity to spare and the first fix.",
      "0 if every cluster is fine, 1 if any needs attention, 2 if any has no answer.",
      analysis_flags(
          {{"output", "FILE", "Replace this file with the answer, whole or not at all"},
           {"strict", "", "Let risks call for attention too"},
           commands_flag(),
           {"ignore", "CODE[:ID]", "Waive these findings, or those about one element", true}},
          "text|json|markdown|prometheus", {}),
      {{"A folder of CIBs", "forebeat audit fleet/"},
       {"For node_exporter",
        "cibadmin --query | forebeat audit - --format prometheus --output forebeat.prom"}},
      run_audit};
}

Command completion_command() {
  return {"completion",
          {"SHELL"},
          "Print the completion script for bash, zsh or fish",
          "Prints a script that completes commands, flags and their values.",
          "0, or 2 for another shell.",
          {},
          {{"In this bash session", "source <(forebeat completion bash)"}},
          [](const Invocation& invocation) {
            print(completion_script(invocation.operands.front()));
            return kFine;
          }};
}

Command manual_command() {
  return {"manual",
          {"DIR"},
          "Write the manual pages",
          "Writes forebeat.1 and a page for each command into a folder.",
          "0, or 2 if they cannot be written.",
          {},
          {{"For this user", "forebeat manual ~/.local/share/man/man1"}},
          [](const Invocation& invocation) {
            write_manual(invocation.operands.front());
            return kFine;
          }};
}

}  // namespace

std::span<const Command> commands() {
  static const std::vector<Command> kCommands = {
      simulate_command(), plan_command(),     explain_command(),    sweep_command(),
      diff_command(),     validate_command(), fix_command(),        check_command(),
      history_command(),  audit_command(),    completion_command(), manual_command(),
  };
  return kCommands;
}

}  // namespace forebeat::cli
