#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "engine/base/diagnostics.h"
#include "engine/base/status.h"
#include "engine/cib/document.h"

namespace forebeat {

struct ReadLimits {
  std::size_t bytes = std::size_t{256} << 20;  // Also after decompression.
  std::size_t depth = 256;
  std::size_t attributes_per_element = 10'000;
};

// A CIB in the newest schema. Its root always has a <configuration>, with <crm_config>, <nodes>,
// <resources> and <constraints>, and a <status>.
struct Cib {
  Document document;
  std::vector<Diagnostic> diagnostics;
  bool had_status = true;
};

// Unpacks, parses, validates and upgrades a CIB as people really have them.
absl::StatusOr<Cib> read_cib(std::string_view bytes, const ReadLimits& limits = {});

}  // namespace forebeat
