#pragma once

// The programs other than pcs and crm that a script may call.

#include <string_view>
#include <vector>

#include "engine/shells/words.h"

namespace forebeat::shells {

// Takes off sudo, time, timeout and settings of the locale, so that the program's own name is
// first.
void drop_wrappers(std::vector<Word>& words);

// Whether the program passes on a part of its input, and can do nothing else.
bool is_filter(std::string_view program);

bool changes_nothing(const std::vector<Word>& words);

// As `sudo -i` does.
bool opens_shell(const std::vector<Word>& words);

// As `cibadmin -Q` does.
bool prints_cib(const std::vector<Word>& words);

// Whether a line, which may be prose or output, begins by calling a program that can change a
// cluster.
bool calls_other_tool(std::string_view line);

}  // namespace forebeat::shells
