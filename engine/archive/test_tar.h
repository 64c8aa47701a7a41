#pragma once

// Archives for tests.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace forebeat::reports {

enum class Packing : std::uint8_t { kNone, kGzip, kBzip2, kXz };

struct TestMember {
  std::string name;
  std::string bytes;
  std::string link;  // If not empty, it is a symbolic link to this.
};

std::string tar_of(const std::vector<TestMember>& members, Packing packing = Packing::kNone);

// One file, compressed.
std::string packed(std::string_view bytes, Packing packing = Packing::kBzip2);

}  // namespace forebeat::reports
