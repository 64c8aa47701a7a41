#pragma once

#include <string>
#include <string_view>

namespace forebeat::shells {

// As mask_secrets, but it also takes pcs and crm text, which need not be free of mistakes.
std::string mask_cib_or_text(std::string_view text);

}  // namespace forebeat::shells
