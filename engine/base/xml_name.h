#pragma once

#include <string>
#include <string_view>

namespace forebeat {

// Every character beyond ASCII is taken to be allowed.
bool is_xml_name(std::string_view text);

// Replaces what a name may not hold, as Pacemaker does in ids: the first character with '_', and
// any other with '.'.
std::string to_xml_name(std::string_view text);

}  // namespace forebeat
