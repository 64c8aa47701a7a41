#include "engine/archive/report.h"

#define ZLIB_CONST
#include <archive.h>
#include <archive_entry.h>
#include <zlib.h>

#include <algorithm>
#include <exception>
#include <memory>
#include <new>
#include <utility>

#include "engine/base/refusal.h"
#include "engine/base/text.h"
#include "engine/base/values.h"
#include "engine/cib/unpack.h"

namespace forebeat::reports {
namespace {

constexpr std::size_t kLongestName = 4096;

using ArchiveReader = std::unique_ptr<archive, decltype(&archive_read_free)>;

ArchiveReader new_tar_reader() {
  ArchiveReader reader(archive_read_new(), archive_read_free);
  if (!reader) throw std::bad_alloc();
  // Only these: some of libarchive's other filters run external programs.
  archive_read_support_filter_gzip(reader.get());
  archive_read_support_filter_bzip2(reader.get());
  archive_read_support_filter_xz(reader.get());
  archive_read_support_format_tar(reader.get());
  return reader;
}

// A warning is of a name in another character set, say.
bool has_read(int result) { return result == ARCHIVE_OK || result == ARCHIVE_WARN; }

std::string_view last_part(std::string_view path) { return path.substr(path.rfind('/') + 1); }

std::string_view without_compression(std::string_view name) {
  for (const std::string_view ending : {".bz2", ".gz", ".xz"}) {
    if (name.ends_with(ending)) return name.substr(0, name.size() - ending.size());
  }
  return name;
}

// A CIB shrinks to a twentieth, so thousands that were saved plain still fit in memory.
std::string gzipped(std::string_view text) {
  constexpr int kGzipHeader = 16;
  z_stream stream{};
  if (deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, MAX_WBITS + kGzipHeader, MAX_MEM_LEVEL - 1,
                   Z_DEFAULT_STRATEGY) != Z_OK) {
    throw std::bad_alloc();
  }
  const std::unique_ptr<z_stream, decltype(&deflateEnd)> owner(&stream, deflateEnd);
  std::string packed(deflateBound(&stream, text.size()), '\0');
  stream.next_in = reinterpret_cast<const Bytef*>(text.data());
  stream.avail_in = static_cast<uInt>(text.size());
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = static_cast<uInt>(packed.size());
  deflate(&stream, Z_FINISH);
  packed.resize(stream.total_out);
  return packed;
}

[[noreturn]] void refuse_report(std::string_view what, std::uint64_t limit, std::string_view unit) {
  refuse_over_limit("report-limit", {},
                    concat({"the report ", what, " more than the limit of ", std::to_string(limit),
                            " ", unit, "; give only the folders that hold the pe-input files"}));
}

}  // namespace

std::optional<InputName> parse_input_name(std::string_view path) {
  constexpr std::size_t kMostDigits = 15;
  const std::string_view name = without_compression(last_part(path));
  const std::size_t dash = name.rfind('-');
  const std::string_view series = name.substr(0, dash);
  if (dash == std::string_view::npos || !is_one_of(series, {"pe-input", "pe-warn", "pe-error"})) {
    return std::nullopt;
  }
  std::string_view digits = name.substr(dash + 1);
  // Pacemaker's name for an input that it could not compress, and people's for one they unpacked.
  if (digits.ends_with(".raw") || digits.ends_with(".xml")) digits.remove_suffix(4);
  if (digits.empty() || digits.size() > kMostDigits || !std::ranges::all_of(digits, is_digit)) {
    return std::nullopt;
  }
  return InputName{path.substr(0, path.rfind('/') + 1), series, parse_integer(digits).value_or(0)};
}

FileKind kind_of(std::string_view path) {
  if (parse_input_name(path)) return FileKind::kInput;
  const std::string_view name = without_compression(last_part(path));
  if (name == "cib.xml") return FileKind::kCib;
  if (last_part(path) == "corosync.conf") return FileKind::kCorosync;
  // "._" begins what macOS adds to an archive beside each file.
  if (name.starts_with("._")) return FileKind::kOther;
  for (const std::string_view ending : {".tar", ".tgz", ".tbz", ".tbz2", ".txz"}) {
    if (name.ends_with(ending)) return FileKind::kArchive;
  }
  return FileKind::kOther;
}

void refuse_without_inputs() {
  refuse_input("no-inputs", {},
               "there is no cib.xml, and no pe-input, pe-warn or pe-error file, in what was given");
}

bool is_archive(std::string_view bytes) {
  const ArchiveReader reader = new_tar_reader();
  archive_entry* entry = nullptr;
  return archive_read_open_memory(reader.get(), bytes.data(), bytes.size()) == ARCHIVE_OK &&
         has_read(archive_read_next_header(reader.get(), &entry));
}

// The members of one archive, in turn. Damage ends them, and is then in `damage`.
class Report::Tar {
 public:
  Tar(Report& report, const ByteSource& source) : report_(report), source_(source) {
    check(archive_read_open(reader_.get(), this, nullptr, &Tar::fetch, nullptr));
  }

  bool next_member() {
    // Skipping would unpack as much, but neither count it nor mind the deadline.
    while (entry_ != nullptr && !next_block().empty()) {
    }
    return damage_.empty() && check(archive_read_next_header(reader_.get(), &entry_));
  }

  // Empty for a link, a folder or a device.
  std::string_view file_name() const {
    const char* const path = archive_entry_pathname(entry_);
    const bool is_file =
        archive_entry_filetype(entry_) == AE_IFREG && archive_entry_hardlink(entry_) == nullptr;
    std::string_view name = is_file && path != nullptr ? path : "";
    while (name.starts_with("./")) name.remove_prefix(2);
    return name.size() <= kLongestName ? name : "";
  }

  // Empty at the member's end. The holes of a sparse file are left out.
  std::string_view next_block() {
    const void* block = nullptr;
    std::size_t size = 0;
    la_int64_t offset = 0;
    while (size == 0) {
      if (!damage_.empty()) return {};
      if (!check(archive_read_data_block(reader_.get(), &block, &size, &offset))) return {};
    }
    return {static_cast<const char*>(block), size};
  }

  const std::string& damage() const { return damage_; }

 private:
  // An exception must not unwind through libarchive, so it waits in failure_.
  static la_ssize_t fetch(archive* /*reader*/, void* data, const void** block) {
    Tar& tar = *static_cast<Tar*>(data);
    try {
      const std::string_view bytes = tar.source_();
      *block = bytes.data();
      return static_cast<la_ssize_t>(bytes.size());
    } catch (...) {
      tar.failure_ = std::current_exception();
      return -1;
    }
  }

  bool check(int result) {
    if (failure_) std::rethrow_exception(failure_);
    if (has_read(result)) {
      const la_int64_t position = archive_filter_bytes(reader_.get(), 0);
      report_.count_unpacked(position - std::exchange(position_, position));
    } else if (result != ARCHIVE_EOF) {
      const char* const cause = archive_error_string(reader_.get());
      damage_ = concat({"the archive is damaged or truncated, so files may be missing: ",
                        cause != nullptr ? cause : "it ends early"});
    }
    return has_read(result);
  }

  Report& report_;
  const ByteSource& source_;
  std::exception_ptr failure_;
  std::string damage_;
  archive_entry* entry_ = nullptr;
  la_int64_t position_ = 0;
  ArchiveReader reader_ = new_tar_reader();
};

Report::Report(ReportLimits limits)
    : limits_(std::move(limits)), budget_({.interrupted = limits_.work.interrupted}) {}

void Report::add_archive(const std::string& name, const std::string& prefix,
                         const ByteSource& source) {
  read_members(name, prefix, source, /*is_inner=*/false);
}

void Report::add_bytes(const std::string& name, const std::string& prefix, std::string_view bytes) {
  // Looking inside costs a block of bzip2, which is too much for each of thousands of inputs.
  if (kind_of(name) == FileKind::kInput || !is_archive(bytes)) {
    return keep({.name = name, .borrowed = bytes});
  }
  add_archive(name, prefix, [&] { return std::exchange(bytes, {}); });
}

void Report::add_file(std::string name, std::string bytes) {
  if (bytes.size() > limits_.read.bytes) {
    return add_unreadable(std::move(name), concat({"it is larger than the size limit of ",
                                                   std::to_string(limits_.read.bytes), " bytes"}));
  }
  if (bytes.empty()) return add_unreadable(std::move(name), "it is empty");
  if (kind_of(name) != FileKind::kCorosync && !is_compressed(bytes)) bytes = gzipped(bytes);
  bytes.shrink_to_fit();
  keep({.name = std::move(name), .owned = std::move(bytes)});
}

void Report::add_unreadable(std::string name, std::string why) {
  keep({.name = std::move(name), .unreadable = std::move(why)});
}

void Report::count_member() {
  constexpr std::uint64_t kStepsPerMember = 100;
  budget_.charge(kStepsPerMember);
  if (++members_ > limits_.members) refuse_report("has", limits_.members, "members");
}

void Report::count_unpacked(std::uint64_t bytes) {
  constexpr std::uint64_t kBytesPerStep = 64;
  budget_.charge(bytes / kBytesPerStep);
  unpacked_bytes_ += bytes;
  if (unpacked_bytes_ > limits_.unpacked_bytes) {
    refuse_report("unpacks to", limits_.unpacked_bytes, "bytes");
  }
}

void Report::keep(SavedFile file) {
  if (files_.size() == limits_.files) refuse_report("has", limits_.files, "inputs");
  kept_bytes_ += file.name.size() + file.owned.size();
  if (kept_bytes_ > limits_.kept_bytes) {
    refuse_report("has", limits_.kept_bytes, "bytes of compressed inputs");
  }
  files_.push_back(std::move(file));
}

void Report::read_members(const std::string& name, const std::string& prefix,
                          const ByteSource& source, bool is_inner) {
  Tar tar(*this, source);
  while (tar.next_member()) {
    count_member();
    const std::string_view member = tar.file_name();
    if (kind_of(member) != FileKind::kOther) read_member(tar, concat({prefix, member}), is_inner);
  }
  if (!tar.damage().empty()) add_unreadable(name, tar.damage());
}

void Report::read_member(Tar& tar, const std::string& name, bool is_inner) {
  if (kind_of(name) == FileKind::kArchive) {
    if (is_inner) return add_unreadable(name, "an archive that is nested twice is not opened");
    return read_members(name, name + "/", [&] { return tar.next_block(); }, /*is_inner=*/true);
  }
  std::string bytes;
  while (bytes.size() <= limits_.read.bytes) {
    const std::string_view block = tar.next_block();
    if (block.empty()) break;
    // One block of a plain archive in memory is the whole member.
    bytes += block.substr(0, limits_.read.bytes + 1 - bytes.size());
  }
  if (!tar.damage().empty()) return add_unreadable(name, "the archive breaks off inside it");
  add_file(name, std::move(bytes));
}

}  // namespace forebeat::reports
