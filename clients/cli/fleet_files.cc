#include "clients/cli/fleet_files.h"

#include <algorithm>
#include <filesystem>
#include <set>
#include <string_view>
#include <system_error>

#include "clients/cli/console.h"
#include "clients/cli/reports/reports.h"
#include "clients/cli/simulate/files.h"
#include "engine/base/text.h"
#include "engine/cib/unpack.h"
#include "engine/shells/transcript.h"
#include "service/frame/utf8.h"
#include "service/reports/taken_cib.h"

namespace forebeat::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kHeadBytes = std::size_t{4} << 10;

bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

// A cluster that is left out would pass for one that is fine. So whatever may be a CIB, or a failed
// attempt to save one, is taken, and gets a row without an answer if it is none.
bool may_be_cib(const fs::path& file) {
  std::string head;
  try {
    head = read_file(file, kHeadBytes).substr(0, kHeadBytes);
  } catch (const std::system_error&) {
    return true;
  }
  std::erase(head, '\0');  // It may be UTF-16.
  const std::string extension = lower_case(file.extension().string());
  if (is_one_of(extension, {".md", ".log", ".json", ".yaml", ".yml", ".prom", ".conf"}))
    return false;
  if (head.empty() || contains(head, "<cib") || contains(head, "<configuration")) return true;
  if (contains(head, "<transition_graph") || contains(head, "<crm_mon")) return false;
  return is_one_of(extension, {"", ".xml", ".cib", ".crm", ".pcs", ".tar", ".zip"}) ||
         is_compressed(head) || shells::is_shell_text(head);
}

// An unpacked crm_report or sosreport, or a DC's folder of inputs.
bool marks_report(const fs::path& entry) {
  return is_one_of(entry.filename().native(), {"members.txt", "analysis.txt", "sos_commands"}) ||
         reports::kind_of(entry.native()) == reports::FileKind::kInput;
}

void take_from_report(const std::string& path, v1::AuditInput& input) {
  service::TakenCib taken = service::take_cib(read_report({&path, 1}), {});
  input.set_cib_bytes(std::move(taken.bytes));
  input.set_corosync(service::as_utf8(taken.corosync));
}

void take_file(const fs::path& file, v1::AuditInput& input) {
  input.set_cib_bytes(read_input(file));
  const fs::path corosync = file.parent_path() / "corosync.conf";
  std::error_code ignored;
  if (file.filename().string().starts_with("cib.xml") && fs::exists(corosync, ignored)) {
    input.set_corosync(service::as_utf8(read_input(corosync)));
  }
}

class Collector {
 public:
  explicit Collector(v1::AuditRequest& request) : request_(request) {}

  void add_operand(const std::string& path) {
    std::error_code ignored;
    if (path == "-" || !fs::is_directory(path, ignored)) return add_file(path);
    if (!is_new(path)) return;
    const std::size_t before = found_;
    add_folder(path);
    if (found_ == before) {
      new_input(path).set_unreadable(service::as_utf8("there is no CIB in " + path));
    }
  }

  std::vector<std::string> passed_over() && { return std::move(passed_over_); }

 private:
  // Paths may overlap, and links may lead in circles.
  bool is_new(const fs::path& path) {
    std::error_code error;
    const fs::path real = fs::canonical(path, error);
    return seen_.insert(error || path == "-" ? path : real).second;
  }

  v1::AuditInput& new_input(const std::string& path) {
    v1::AuditInput& input = *request_.add_clusters();
    input.set_source(path == "-" ? "standard input" : service::as_utf8(path));
    return input;
  }

  void add_file(const fs::path& file) {
    ++found_;
    if (is_new(file)) add_cluster(file);
  }

  void add_cluster(const fs::path& path) {
    v1::AuditInput& input = new_input(path);
    const std::optional<Refusal> refusal = refusal_of(
        [&] { is_report_path(path) ? take_from_report(path, input) : take_file(path, input); });
    if (!refusal) return;
    input.clear_cib_bytes();
    input.set_unreadable(service::as_utf8(refusal->what()));
  }

  void add_folder(const fs::path& folder) {
    std::error_code error;
    std::set<fs::path> entries;
    for (fs::directory_iterator each(folder, error), end; each != end; each.increment(error)) {
      if (!each->path().filename().string().starts_with('.')) entries.insert(each->path());
    }
    if (error) {
      ++found_;
      new_input(folder).set_unreadable(
          service::as_utf8(concat({"cannot read ", folder.string(), ": ", error.message()})));
    }
    if (std::ranges::any_of(entries, marks_report)) {
      ++found_;
      return add_cluster(folder);
    }
    for (const fs::path& entry : entries) add_entry(entry);
  }

  void add_entry(const fs::path& entry) {
    std::error_code ignored;
    const fs::file_status status = fs::status(entry, ignored);
    if (fs::is_directory(status)) {
      if (is_new(entry)) return add_folder(entry);
      ++found_;
    } else if (!fs::is_other(status) && may_be_cib(entry)) {
      add_file(entry);
    } else if (entry.filename() != "corosync.conf") {
      passed_over_.push_back(entry);
    }
  }

  v1::AuditRequest& request_;
  std::set<fs::path> seen_;
  std::size_t found_ = 0;  // Files, and whatever has been met a second time.
  std::vector<std::string> passed_over_;
};

}  // namespace

std::vector<std::string> add_clusters(std::span<const std::string> paths,
                                      v1::AuditRequest& request) {
  Collector collector(request);
  for (const std::string& path : paths) collector.add_operand(path);
  return std::move(collector).passed_over();
}

}  // namespace forebeat::cli
