#include "clients/cli/simulate/files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <system_error>
#include <tuple>

namespace forebeat::cli {
namespace {

template <typename Result>
Result checked(Result result) {
  if (result < 0) throw std::system_error(errno, std::generic_category());
  return result;
}

class Descriptor {
 public:
  explicit Descriptor(int opened) : number_(checked(opened)) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { close(number_); }

  int number() const { return number_; }
  WriteBytes writer() const {
    return [this](std::string_view bytes) { write_all(number_, bytes); };
  }

 private:
  int number_;
};

mode_t new_file_mode(const WriteOptions& options) {
  const mode_t mask = umask(0);
  umask(mask);
  return (options.holds_secrets ? 0640U : 0666U) & ~mask;
}

// Names such as /dev/stdout stand for a file that is open already, and that must not be replaced.
bool names_open_file(std::string_view path) {
  return path == "/dev/stdout" || path == "/dev/stderr" || path.starts_with("/dev/fd/") ||
         path.starts_with("/proc/");
}

}  // namespace

std::string read_file(const std::string& path, std::size_t limit) {
  const Descriptor file(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC));
  struct stat facts{};
  checked(fstat(file.number(), &facts));
  std::array<char, std::size_t{64} << 10> piece;
  std::string bytes;
  bytes.reserve(std::min(static_cast<std::size_t>(facts.st_size), limit + piece.size()));
  while (bytes.size() <= limit) {
    const ssize_t count = checked(read(file.number(), piece.data(), piece.size()));
    if (count == 0) break;
    bytes.append(piece.data(), static_cast<std::size_t>(count));
  }
  return bytes;
}

void write_file(const std::string& path, const std::function<void(const WriteBytes&)>& produce,
                const WriteOptions& options) {
  struct stat old{};
  const bool exists = stat(path.c_str(), &old) == 0;
  if (exists && (!S_ISREG(old.st_mode) || names_open_file(path))) {
    return produce(Descriptor(open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC)).writer());
  }
  if (exists) checked(access(path.c_str(), W_OK));
  const std::string target = exists ? std::filesystem::canonical(path).string() : path;
  std::string draft = std::filesystem::path(target).replace_filename(".forebeat-XXXXXX");
  const Descriptor file(mkostemp(draft.data(), O_CLOEXEC));
  try {
    // Only root can give a file away; anyone else becomes its owner.
    if (exists) std::ignore = fchown(file.number(), old.st_uid, old.st_gid);
    checked(fchmod(file.number(), exists ? old.st_mode & 0777U : new_file_mode(options)));
    produce(file.writer());
    if (options.durable) checked(fsync(file.number()));
    checked(rename(draft.c_str(), target.c_str()));
  } catch (...) {
    unlink(draft.c_str());
    throw;
  }
}

void write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = checked(write(descriptor, bytes.data(), bytes.size()));
    bytes.remove_prefix(static_cast<std::size_t>(count));
  }
}

}  // namespace forebeat::cli
