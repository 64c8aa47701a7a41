#pragma once

#include <string>
#include <string_view>

namespace forebeat {

// The text of a CIB with kMask in place of all that the rule of secrets.h hides, in comments too.
// Every line keeps its number. The text need not be well-formed, since people look at it to find
// out why it is not: where a tag that may hold a secret is broken, the rest of its line is hidden.
std::string mask_secrets(std::string_view xml);

}  // namespace forebeat
