#include "engine/shells/crm/crm.h"

#include <algorithm>
#include <array>
#include <iterator>

#include "engine/shells/crm/verbs.h"
#include "engine/shells/lexer.h"

namespace forebeat::shells::crm {
namespace {

// Each may name those before it.
constexpr auto kDeclarations = std::to_array<std::string_view>({"node",
                                                                "rsc_template",
                                                                "primitive",
                                                                "xml",
                                                                "group",
                                                                "bundle",
                                                                "clone",
                                                                "ms",
                                                                "master",
                                                                "tag",
                                                                "location",
                                                                "colocation",
                                                                "collocation",
                                                                "order",
                                                                "rsc_ticket",
                                                                "property",
                                                                "rsc_defaults",
                                                                "op_defaults",
                                                                "fencing_topology",
                                                                "alert",
                                                                "role",
                                                                "user",
                                                                "acl_target",
                                                                "acl_group"});

constexpr auto kShowing = std::to_array<std::string_view>({
    "status|verify|help|ra|history|version",
    "configure save",
    "configure show|verify|get_property|get-property|ptest|simulate|cibstatus|graph|validate-all",
    "resource status|show|list|locate|scores|constraints|operations",
    "node show|status|list|server",
    "cluster status|health",
    "corosync status|show|get",
});

std::size_t rank_of(const Command& command) {
  if (command.words.size() < 2) return kDeclarations.size();
  std::string_view kind = command.words[1].text;
  if (kind == "xml" && command.words.size() > 2) {
    const std::string_view xml = trimmed(command.words[2].text);
    if (xml.starts_with("<rsc_")) kind = "location";
    for (const char* name : {"node", "primitive", "group", "bundle", "clone", "master"}) {
      if (xml.starts_with(concat({"<", name}))) kind = name;
    }
  }
  return static_cast<std::size_t>(std::ranges::find(kDeclarations, kind) - kDeclarations.begin());
}

std::vector<Verb> all_verbs() {
  std::vector<Verb> verbs;
  for (const std::span<const Verb> part :
       {resource_verbs(), constraint_verbs(), cluster_verbs(), editing_verbs(), steering_verbs()}) {
    verbs.insert(verbs.end(), part.begin(), part.end());
  }
  return verbs;
}

}  // namespace

bool is_declaration(std::string_view word) {
  return std::ranges::find(kDeclarations, word) != kDeclarations.end();
}

bool is_command(std::string_view word) {
  return is_declaration(word) ||
         is_one_of(word, {"configure", "resource", "cluster", "maintenance", "status", "verify",
                          "show", "commit", "delete", "monitor", "modgroup", "rename", "up", "end",
                          "quit", "bye"});
}

bool begins_with_level(std::span<const Word> words) {
  const std::string& first = words.front().text;
  const std::string_view second = words.size() > 1 ? std::string_view(words[1].text) : "";
  if (first == "maintenance") return is_one_of(second, {"on", "off"});
  if (first != "node") return is_one_of(first, {"configure", "resource", "cluster"});
  return is_one_of(
      second, {"", "standby", "online", "maintenance", "ready", "attribute", "utilization", "show",
               "status", "fence", "delete", "clearstate", "status-attr"});
}

Command command_of(std::span<const Word> arguments, int line) {
  Command command{.language = Language::kCrm, .line = line};
  for (const Word& word : arguments) {
    if (is_one_of(word.text, {"-w", "--wait"})) {
      command.options["--wait"];
    } else if (is_one_of(word.text, {"-F", "--force"})) {
      command.options["--force"];
    } else if (!command.words.empty() || !word.text.starts_with('-')) {
      command.words.push_back(word);
    } else if (!is_one_of(word.text,
                          {"-d", "--debug", "-n", "--no", "--version", "-h", "--help"})) {
      refuse_at(line, "of crm's options, only --force and --wait can be applied");
    } else if (word.text != "-d" && word.text != "--debug" && word.text != "-n" &&
               word.text != "--no") {
      command.words = {{"help", line}};
    }
  }
  // crm splits a command that comes as one argument.
  if (!command.words.empty() && command.words.size() <= 2) {
    const Word last = command.words.back();
    command.words.pop_back();
    std::ranges::copy(Lexer(last.text, last.line).read_crm_line(),
                      std::back_inserter(command.words));
  }
  return command;
}

bool only_shows(const Command& command) {
  const bool asks_value =
      match_path("resource|node meta|param|utilization|attribute|failcount|status-attr", command) >
          0 &&
      command.words.size() > 3 && command.words[3].text == "show";
  return asks_value || std::ranges::any_of(kShowing, [&](std::string_view path) {
           return match_path(path, command) > 0;
         });
}

void order_for_loading(std::vector<Command>& commands) {
  const auto is_loaded = [](const Command& command) {
    return command.loaded && rank_of(command) < kDeclarations.size();
  };
  for (auto first = commands.begin(); first != commands.end();) {
    first = std::find_if(first, commands.end(), is_loaded);
    const auto last = std::find_if_not(first, commands.end(), is_loaded);
    std::ranges::stable_sort(first, last, {}, rank_of);
    first = last;
  }
}

std::span<const Verb> verbs() {
  static const std::vector<Verb> kVerbs = all_verbs();
  return kVerbs;
}

}  // namespace forebeat::shells::crm
