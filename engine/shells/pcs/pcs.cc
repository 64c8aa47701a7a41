#include "engine/shells/pcs/pcs.h"

#include <algorithm>
#include <array>
#include <vector>

#include "engine/base/suggestion.h"
#include "engine/shells/pcs/verbs.h"
#include "engine/shells/settings.h"

namespace forebeat::shells::pcs {
namespace {

constexpr auto kOptionsWithValue = std::to_array<std::string_view>(
    {"-f", "-u", "-p", "--group", "--before", "--after", "--name", "--output-format",
     "--request-timeout", "--token", "--from", "--to"});

constexpr auto kOtherOptions = std::to_array<std::string_view>({"-h",
                                                                "--agent-validation",
                                                                "--all",
                                                                "--autodelete",
                                                                "--brief",
                                                                "--config",
                                                                "--corosync",
                                                                "--debug",
                                                                "--defaults",
                                                                "--disabled",
                                                                "--enable",
                                                                "--expired",
                                                                "--force",
                                                                "--full",
                                                                "--future",
                                                                "--groups",
                                                                "--help",
                                                                "--master",
                                                                "--hide-inactive",
                                                                "--monitor",
                                                                "--nodesc",
                                                                "--no-default-ops",
                                                                "--no-stop",
                                                                "--no-expire-check",
                                                                "--no-keys-sync",
                                                                "--no-strict",
                                                                "--no-cluster-uuid",
                                                                "--overwrite",
                                                                "--promoted",
                                                                "--quiet",
                                                                "--safe",
                                                                "--show-secrets",
                                                                "--simulate",
                                                                "--skip-offline",
                                                                "--start",
                                                                "--strict",
                                                                "--version",
                                                                "--wait",
                                                                "--yes"});

// Whatever follows these.
constexpr auto kShowing = std::to_array<std::string_view>({
    "status",
    "config show|diff|backup",
    "config checkpoint view|diff",
    "cluster cib|status|config|verify|corosync|pcsd-status",
    "resource|stonith status|config|show|list|describe|agents|providers|standards|relations",
    "resource|stonith failcount show",
    "resource relocate show|dry-run",
    "resource group list",
    "resource|stonith defaults config",
    "resource|stonith op defaults config",
    "stonith level config|verify",
    "stonith history show|cleanup",
    "stonith sbd status|config",
    "constraint config|list|show|ref",
    "constraint location|order|colocation|ticket config|show",
    "property config|list|show|defaults|describe",
    "tag config|list",
    "alert|acl config|show",
    "quorum status|config",
});

// Only if nothing follows.
constexpr auto kShowingAlone = std::to_array<std::string_view>({
    "config|resource|stonith|constraint|property|tag|alert|acl|quorum",
    "config checkpoint",
    "resource|stonith defaults|failcount|level|history",
    "resource|stonith op defaults",
    "constraint location|order|colocation|ticket",
});

bool contains(std::span<const std::string_view> names, std::string_view name) {
  return std::ranges::find(names, name) != names.end();
}

std::vector<Verb> all_verbs() {
  std::vector<Verb> verbs;
  for (const std::span<const Verb> part : {resource_verbs(), container_verbs(), steering_verbs(),
                                           constraint_verbs(), cluster_verbs()}) {
    verbs.insert(verbs.end(), part.begin(), part.end());
  }
  return verbs;
}

}  // namespace

Command command_of(std::span<const Word> arguments, int line) {
  Command command{.language = Language::kPcs, .line = line};
  bool has_options = true;
  for (auto word = arguments.begin(); word != arguments.end(); ++word) {
    const std::string_view text = word->text;
    const std::string name(text.substr(0, text.find('=')));
    if (!has_options || !text.starts_with('-') || is_score(text)) {
      command.words.push_back(*word);
    } else if (text == "--") {
      has_options = false;
    } else if (!contains(kOptionsWithValue, name) && !contains(kOtherOptions, name)) {
      refuse_at(word->line,
                concat({"an option is not one of pcs's", did_you_mean(name, kOtherOptions)}));
    } else if (name.size() < text.size() || !contains(kOptionsWithValue, name)) {
      command.options[name] = text.substr(std::min(name.size() + 1, text.size()));
    } else if (++word != arguments.end()) {
      command.options[name] = word->text;
    } else {
      refuse_at(line, concat({name, " needs a value"}));
    }
  }
  return command;
}

bool only_shows(const Command& command) {
  if (command.words.empty() || command.has("--help") || command.has("-h") ||
      command.has("--simulate")) {
    return true;
  }
  if (match_path("status wait", command) > 0) return false;
  if (match_path("node|resource attribute|utilization", command) > 0)
    return command.words.size() <= 3 && command.words.back().text.find('=') == std::string::npos;
  const auto begins = [&](std::string_view path) { return match_path(path, command) > 0; };
  const auto is_all = [&](std::string_view path) {
    return match_path(path, command) == command.words.size();
  };
  return std::ranges::any_of(kShowing, begins) || std::ranges::any_of(kShowingAlone, is_all);
}

std::span<const Verb> verbs() {
  static const std::vector<Verb> kVerbs = all_verbs();
  return kVerbs;
}

}  // namespace forebeat::shells::pcs
