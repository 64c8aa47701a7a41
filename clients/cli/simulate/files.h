#pragma once

// These throw std::system_error.

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

namespace forebeat::cli {

// All of a file, or of standard input for "-". It stops soon after `limit` bytes, leaving the
// caller to refuse the excess.
std::string read_file(const std::string& path, std::size_t limit);

using WriteBytes = std::function<void(std::string_view)>;

struct WriteOptions {
  bool holds_secrets = false;  // A new file is then closed to other users.
  bool durable = false;        // It reaches the disk before it replaces the old one.
};

// Replaces a file with what `produce` writes, whole or not at all, keeping its mode and any link
// that leads to it. A device or pipe is written directly.
void write_file(const std::string& path, const std::function<void(const WriteBytes&)>& produce,
                const WriteOptions& options = {});

void write_all(int descriptor, std::string_view bytes);

}  // namespace forebeat::cli
