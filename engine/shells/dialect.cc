#include "engine/shells/dialect.h"

#include <string_view>

#include "engine/base/values.h"
#include "engine/cib/release_of.h"

namespace forebeat::shells {

// The tools are no part of Pacemaker, so the release table has no rules for them.
Dialect dialect_of(const Document& cib) {
  const std::string_view version = cib.release().version();
  const bool is_el8 = dc_version(cib.root()).find(".el8") != std::string_view::npos;
  const bool is_before_2_1 = compare_versions(version, "2.1") < 0;
  const bool is_3 = compare_versions(version, "3") >= 0;
  return {.has_old_roles = is_before_2_1,
          .has_old_pcs = is_before_2_1 || is_el8,
          .has_new_pcs = is_3 && !is_el8};
}

}  // namespace forebeat::shells
