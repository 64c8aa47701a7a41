#pragma once

// Reports on disk: folders and archives. What fails throws a Refusal.

#include <cstdint>
#include <functional>
#include <span>
#include <string>

#include "engine/archive/report.h"

namespace forebeat::cli {

// Whether it is a folder or a tar archive. A pipe is not looked into, as that would drain it.
bool is_report_path(const std::string& path);

// Is told how many bytes have been read so far.
using ReadWatcher = std::function<void(std::uint64_t)>;

// Reads folders, archives and single files; "-" is standard input. Links are followed only in the
// paths themselves. With one path, files are named as within it, and otherwise with it in front.
reports::Report read_report(std::span<const std::string> paths, const ReadWatcher& watch = {});

}  // namespace forebeat::cli
