#include "clients/cli/reports/reports.h"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <system_error>
#include <utility>
#include <vector>

#include "engine/base/refusal.h"
#include "engine/base/text.h"

namespace forebeat::cli {
namespace {

namespace fs = std::filesystem;

// A file in pieces. Throws std::system_error.
class FileStream {
 public:
  explicit FileStream(const std::string& path)
      : file_(std::fopen(path == "-" ? "/dev/stdin" : path.c_str(), "rbe"), std::fclose) {
    if (!file_) throw std::system_error(errno, std::generic_category());
  }

  // Empty at the end.
  std::string_view next(std::size_t size = std::size_t{32} << 10) {
    block_.resize(size);
    block_.resize(std::fread(block_.data(), 1, size, file_.get()));
    if (std::ferror(file_.get()) != 0) throw std::system_error(errno, std::generic_category());
    return block_;
  }

 private:
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
  std::string block_;
};

class Gatherer {
 public:
  explicit Gatherer(const ReadWatcher& watch) : watch_(watch) {}

  void add_path(const std::string& path, bool is_alone) {
    const std::string name = path == "-" ? "standard input" : path;
    const std::string prefix = is_alone ? "" : name.ends_with('/') ? name : name + "/";
    try {
      if (path != "-" && fs::is_directory(path)) return add_folder(path, prefix);
      add_file(path, name, prefix);
    } catch (const std::system_error& error) {
      refuse_input("unreadable-file", {},
                   concat({"cannot read ", name, ": ", error.code().message()}));
    }
  }

  reports::Report take() && { return std::move(report_); }

 private:
  void add_folder(const fs::path& folder, const std::string& prefix) {
    std::vector<fs::directory_entry> entries;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
      report_.count_member();
      if (entry.is_symlink()) continue;
      const bool is_ours = reports::kind_of(entry.path().native()) != reports::FileKind::kOther;
      if (entry.is_directory() || (is_ours && entry.is_regular_file())) entries.push_back(entry);
    }
    std::ranges::sort(entries);
    for (const fs::directory_entry& entry : entries) {
      const std::string name = prefix + entry.path().filename().string();
      try {
        entry.is_directory() ? add_folder(entry, name + "/")
                             : add_file(entry.path(), name, name + "/");
      } catch (const std::system_error& error) {
        report_.add_unreadable(name, concat({"it cannot be read: ", error.code().message()}));
      }
    }
  }

  // `prefix` is for the members, should it be an archive.
  void add_file(const std::string& path, const std::string& name, const std::string& prefix) {
    FileStream stream(path);
    const auto next = [&] { return counted(stream.next()); };
    std::string bytes;
    const auto read_beyond = [&](std::size_t size) {
      for (std::string_view block; bytes.size() <= size && !(block = next()).empty();)
        bytes += block;
    };
    read_beyond(reports::kTellingBytes);
    if (reports::kind_of(name) != reports::FileKind::kInput && reports::is_archive(bytes)) {
      std::string_view start = bytes;
      return report_.add_archive(name, prefix,
                                 [&] { return start.empty() ? next() : std::exchange(start, {}); });
    }
    read_beyond(report_.limits().read.bytes);
    report_.add_file(name, std::move(bytes));
  }

  std::string_view counted(std::string_view block) {
    bytes_read_ += block.size();
    if (watch_) watch_(bytes_read_);
    return block;
  }

  const ReadWatcher& watch_;
  reports::Report report_;
  std::uint64_t bytes_read_ = 0;
};

}  // namespace

bool is_report_path(const std::string& path) {
  if (path == "-") return false;
  try {
    if (fs::is_directory(path)) return true;
    if (!fs::is_regular_file(path)) return false;
    const std::size_t size = std::min<std::size_t>(fs::file_size(path), reports::kTellingBytes);
    return reports::is_archive(FileStream(path).next(size));
  } catch (const std::system_error&) {
    return false;  // Whoever reads it as a CIB will say why that fails.
  }
}

reports::Report read_report(std::span<const std::string> paths, const ReadWatcher& watch) {
  Gatherer gatherer(watch);
  for (const std::string& path : paths) gatherer.add_path(path, paths.size() == 1);
  return std::move(gatherer).take();
}

}  // namespace forebeat::cli
