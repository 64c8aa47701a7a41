#pragma once

// What stands before a command in a pasted terminal session.

#include <cstdint>
#include <string_view>

namespace forebeat::shells {

struct Prompt {
  enum class Kind : std::uint8_t {
    kNone,
    kHash,  // Root's prompt, or a comment.
    kShell,
    kCrm,
  };

  Kind kind = Kind::kNone;
  std::string_view level;    // Of crm's: "configure", or empty at the top.
  std::string_view command;  // The rest of the line, trimmed.
};

Prompt prompt_of(std::string_view line);

std::string_view first_word(std::string_view text);

// Whether the text begins by calling pcs or crm, perhaps by its path or through sudo.
bool calls_tool(std::string_view text);

// The same, or later in the line, through another program such as ssh, or perhaps by a variable.
bool may_call_tool(std::string_view text);

// The same, or behind what may be a prompt of an unknown form, a pipe or a bracket. Prose can pass.
bool holds_call(std::string_view text);

}  // namespace forebeat::shells
