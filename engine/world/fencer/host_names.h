#pragma once

// The two notations in which a fence device names its nodes, read as the fencer reads them.

#include <string_view>

#include "engine/base/text.h"

namespace forebeat::world {

// Whether pcmk_host_list names the node. Entries are parted by commas, semicolons or white space,
// and each counts up to the first character that a host name cannot have. Case is ignored.
bool lists_host(std::string_view list, std::string_view node);

// What a map such as "node1:1;node2:2,3" has for the node. Entries are parted by a semicolon, a
// space or a tab, unless a backslash precedes it. The name is what stands before an entry's last :
// or =, back to the one before that. Case is ignored.
MaybeText mapped_value(std::string_view map, std::string_view node);

// Whether the text has the node's name as a whole word, however it is punctuated.
bool mentions_host(std::string_view text, std::string_view node);

}  // namespace forebeat::world
