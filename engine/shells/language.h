#pragma once

#include <cstdint>
#include <string_view>

namespace forebeat::shells {

enum class Language : std::uint8_t { kPcs, kCrm };

constexpr std::string_view program_of(Language language) {
  return language == Language::kPcs ? "pcs" : "crm";
}

}  // namespace forebeat::shells
