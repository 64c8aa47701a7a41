#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace forebeat {
struct Node;
struct Resource;
}  // namespace forebeat

namespace forebeat::world::agents {

// A change that an agent makes to the CIB.
struct Write {
  enum class Kind : std::uint8_t { kTransient, kPermanent, kProperty, kConstraintRemoval };

  Kind kind = Kind::kTransient;
  const Node* node = nullptr;  // Of a node attribute.
  std::string name;
  std::string value;  // Empty to remove it.
};

// The arguments of Assumptions::add. Without a subject the sentence is whole.
struct Assumed {
  std::string code;
  std::string sentence;
  std::string subject;
};

// A recurring monitor that has begun to fail.
struct MonitorFailure {
  Resource* primitive = nullptr;
  Node* node = nullptr;
  int exit_code = 0;
};

// What the agents do when they are asked. The caller carries it out.
struct Answer {
  std::optional<int> exit_code;  // Absent if the agent answers as any other would.
  std::string reason;            // For an exit code that is a failure, if the model gives one.
  std::vector<Write> writes;
  std::vector<MonitorFailure> failures;
  std::vector<Assumed> assumptions;
};

}  // namespace forebeat::world::agents
