#pragma once

// Reads YAML strictly. Every function throws a Refusal that has the line.

#include <yaml-cpp/yaml.h>

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace forebeat {

// The one document in `text`, which must be a map that says `version: 1`.
YAML::Node load_versioned_yaml(std::string_view text);

// Counted from 1; 0 if there is none.
int line_of(const YAML::Node& node);

[[noreturn]] void refuse_yaml(int line, std::string_view code, std::string message);

struct YamlEntry {
  std::string_view key;  // One of the keys that were asked for.
  YAML::Node value;
  int line = 0;  // Of the key.
};

// In order. A key may be spelt with dashes for underscores. One that is repeated or unknown is
// refused, with the nearest match. `what` names the map in messages, as in "a step".
std::vector<YamlEntry> entries_of(const YAML::Node& map, std::span<const std::string_view> keys,
                                  std::string_view what);

// The text of a scalar, which must be UTF-8. `key` names it in messages.
std::string scalar_of(const YAML::Node& node, std::string_view key, int key_line);

// The items of a list, or anything else as the only item.
std::vector<YAML::Node> items_of(const YAML::Node& node);

}  // namespace forebeat
