#pragma once

// What the commands of either tool work on.

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/diagnostics.h"
#include "engine/base/values.h"
#include "engine/outcome/cluster_status.h"
#include "engine/scenario/change.h"
#include "engine/shells/draft.h"
#include "engine/shells/transcript.h"

namespace forebeat::shells {

// What a cluster would do at once under a new configuration.
enum class Reaction : std::uint8_t {
  kNone,
  kStarts,    // It only starts, promotes or reloads.
  kDisturbs,  // It stops, moves, demotes or fences something.
};

// The cluster that commands are typed into.
struct Cluster {
  const Document& cib;
  const ClusterStatus& status;
  EpochSeconds now = 0;
  std::function<Reaction(const Document&)> reaction_to;  // May be empty.
};

struct Session {
  // `running` is null while a whole configuration is read.
  Session(const Element* configuration, const Cluster* running, const WorkLimits& limits)
      : draft(configuration, limits), cluster(running) {}

  // Throws a Refusal at the line of the current command.
  [[noreturn]] void refuse(std::string_view problem,
                           std::string_view code = "invalid-command") const;
  void warn(std::string_view code, std::string_view problem);
  // The "%" in `sentence` stands for the subjects of all such assumptions.
  void assume(std::string_view code, std::string_view sentence, std::string_view subject);
  std::vector<Diagnostic> assumptions() const;

  // For a command that depends on where things run. Refuses if there is no cluster to ask.
  const Cluster& settled_cluster();
  // Adds what is no edit of the configuration. Without a cluster, it has no effect.
  void cause(scenario::Change change);

  struct Assumed {
    std::string_view code;
    std::string_view sentence;
    std::vector<std::string> subjects;
  };

  Draft draft;
  const Cluster* cluster;
  Diagnostics diagnostics;
  std::vector<Assumed> assumed;
  std::vector<scenario::Change> events;
  // The current command came too soon: the cluster has to react to earlier ones first.
  bool is_early = false;
  // The current command returns only once the cluster has settled, and may have more to do then.
  bool waits = false;
  std::function<void(Session&)> afterwards;
  // A whole configuration has said which its cluster nodes are.
  bool lists_nodes = false;
};

// Throws a Refusal for what the real tool would refuse, as far as that is plain to see.
void run_command(Session& session, const Command& command);

// One row of a tool's table of commands.
struct Verb {
  std::string_view path;  // Its leading words, of which "a|b" are alternatives.
  void (*run)(Session&, const Command&, Words&) = nullptr;
};

// How many words the path has, if the command begins with it, and otherwise 0.
std::size_t match_path(std::string_view path, const Command& command);
// Runs the verb with the longest path that matches, which must take all the other words.
void run_verb(std::span<const Verb> verbs, Session& session, const Command& command);

}  // namespace forebeat::shells
