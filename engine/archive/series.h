#pragma once

// Puts the files of every DC in the order in which they were saved. Only the root element of each
// input is read for that.

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/archive/report.h"
#include "engine/base/parallel_for.h"
#include "engine/base/values.h"

namespace forebeat::reports {

// A file in its place. It points into the report.
struct Moment {
  const SavedFile* file = nullptr;
  // The execution-date. Without one, the earliest time that its status and its place allow.
  EpochSeconds time = 0;
  std::array<std::int64_t, 3> counters{};  // admin_epoch, epoch and num_updates.
  std::string dc_id;
  bool is_dated = false;
  bool is_input = false;  // The scheduler ran on it, as it did not on a cib.xml.
  bool has_status = true;
  // It has not been read, and has the time and counters of an earlier file. See presumption.h.
  bool is_presumed = false;
  std::string damage;  // Why it cannot be read. It then follows the file numbered before it.
  // How many numbers its DC's series skips just before it.
  std::int64_t missing_before = 0;
};

struct Series {
  // Oldest first, without copies. Of the CIBs that are no inputs, only the newest is here, last,
  // and only if no input is newer. One without a status counts only if there is nothing else.
  std::vector<Moment> moments;
  // Files that cannot be read and have no number to place them by, such as a truncated archive.
  std::vector<Moment> strays;
  std::size_t copies = 0;
};

enum class Presuming : std::uint8_t { kNever, kWherePossible };

// Throws a Refusal if the report has no CIB at all, or the cib.xml of more than one cluster.
Series order_files(const Report& report, const Executor& executor = run_serially,
                   Presuming presuming = Presuming::kNever);

[[noreturn]] void refuse_two_clusters(std::string_view file, std::string_view other_file);

// Reads one file as `order_files` does, but cannot know its place.
Moment read_moment(const SavedFile& file, const ReadLimits& limits);

}  // namespace forebeat::reports
