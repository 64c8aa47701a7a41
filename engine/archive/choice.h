#pragma once

// The one CIB of a report that another command is to work on.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/archive/report.h"
#include "engine/base/parallel_for.h"
#include "engine/base/values.h"

namespace forebeat::reports {

// With neither, the newest CIB.
struct Wish {
  std::string_view name;             // Any end of its path, with or without its ".bz2".
  std::optional<EpochSeconds> time;  // The latest input up to then, if no file has that name.
};

// It points into the report.
struct Choice {
  const SavedFile* cib = nullptr;
  const SavedFile* corosync = nullptr;  // The one that lies nearest, if there is any.
  std::string why;                      // "the newest CIB in the report".
  std::vector<std::string> doubts;      // Each names a file that cannot be read and may be newer.
};

// Throws a Refusal if nothing fits the wish, or if the name is that of different inputs.
Choice choose_cib(const Report& report, const Wish& wish = {},
                  const Executor& executor = run_serially);

}  // namespace forebeat::reports
