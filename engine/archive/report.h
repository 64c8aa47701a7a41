#pragma once

// The files of a crm_report, sosreport or folder that tell of a cluster: the scheduler's saved
// inputs, cib.xml and corosync.conf.
//
// An archive is read once, as a stream. Members are known by their names, and all others are
// dropped as they pass, so memory follows what is kept and not the size of the archive. Nothing is
// written anywhere, and links are never followed.

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/budget.h"
#include "engine/cib/read_limits.h"

namespace forebeat::reports {

struct ReportLimits {
  // Of all archives and folders together, whether they are kept or not.
  std::size_t members = 2'000'000;
  std::uint64_t unpacked_bytes = std::uint64_t{64} << 30;
  // Of what is kept, in which CIBs are compressed.
  std::size_t files = 100'000;
  std::size_t kept_bytes = std::size_t{2} << 30;
  ReadLimits read;  // Of each file.
  WorkLimits work;  // Only its deadline counts.
};

enum class FileKind : std::uint8_t { kOther, kInput, kCib, kCorosync, kArchive };

// Goes by the last part of the path.
FileKind kind_of(std::string_view path);

// "dir/pe-warn-12.bz2" is number 12 of the series "pe-warn".
struct InputName {
  std::string_view folder;  // With its last slash.
  std::string_view series;
  std::int64_t number = 0;
};

std::optional<InputName> parse_input_name(std::string_view path);

struct SavedFile {
  std::string_view bytes() const { return owned.empty() ? borrowed : owned; }

  std::string name;  // A member of an inner archive has that archive's name as its folder.
  std::string owned;
  std::string_view borrowed;
  std::string unreadable;  // Why it has no bytes.
};

// For a report that holds none of our files.
[[noreturn]] void refuse_without_inputs();

// How much of a file `is_archive` needs. bzip2 yields nothing before the end of its first block.
inline constexpr std::size_t kTellingBytes = std::size_t{1} << 20;

// Whether the bytes begin a tar archive, plain or compressed with gzip, bzip2 or xz.
bool is_archive(std::string_view bytes);

// Gives the next piece of a stream, which stays valid until the next call, or nothing at its end.
using ByteSource = std::function<std::string_view()>;

// Gathers files. Every method throws a Refusal at a limit. A file or archive that is damaged is
// kept as an unreadable file, after whatever could be read of it.
class Report {
 public:
  explicit Report(ReportLimits limits = {});

  // Also reads the archives that it holds, but not theirs. The names of its members get `prefix`.
  void add_archive(const std::string& name, const std::string& prefix, const ByteSource& source);
  // An archive, or a file of any name. The bytes must outlive the report.
  void add_bytes(const std::string& name, const std::string& prefix, std::string_view bytes);
  void add_file(std::string name, std::string bytes);
  void add_unreadable(std::string name, std::string why);
  // For a caller that walks a folder.
  void count_member();

  const ReportLimits& limits() const { return limits_; }
  const std::vector<SavedFile>& files() const { return files_; }
  std::vector<SavedFile> take_files() && { return std::move(files_); }

 private:
  class Tar;

  void read_members(const std::string& name, const std::string& prefix, const ByteSource& source,
                    bool is_inner);
  void read_member(Tar& tar, const std::string& name, bool is_inner);
  void count_unpacked(std::uint64_t bytes);
  void keep(SavedFile file);

  ReportLimits limits_;
  Budget budget_;
  std::vector<SavedFile> files_;
  std::size_t members_ = 0;
  std::uint64_t unpacked_bytes_ = 0;
  std::size_t kept_bytes_ = 0;
};

}  // namespace forebeat::reports
