#include "clients/cli/cib_operand.h"

#include "clients/cli/console.h"
#include "engine/base/text.h"
#include "service/frame/threads.h"
#include "service/frame/utf8.h"

namespace forebeat::cli {
namespace {

// `bytes` are those of an archive that came through a pipe.
service::TakenCib take_from_report(const Invocation& invocation, const std::string& path,
                                   std::string_view bytes) {
  Progress progress("reading the report");
  reports::Report report =
      bytes.empty() ? read_report({&path, 1}, reading_shown_on(progress)) : reports::Report();
  if (!bytes.empty()) report.add_bytes(path, "", bytes);
  return parse_file(path, bytes, [&](std::string_view /*bytes*/) {
    return service::take_cib(report,
                             {.input = invocation.value("input"),
                              .time_zone = invocation.value("time-zone"),
                              .wants_corosync = !invocation.has("corosync")},
                             service::executor_for({.threads = service::usable_cores()}));
  });
}

}  // namespace

ReadWatcher reading_shown_on(Progress& progress) {
  return [&progress](std::uint64_t bytes) {
    progress.show(concat({"reading: ", std::to_string(bytes >> 20U), " MiB"}));
  };
}

service::TakenCib read_cib_operand(const Invocation& invocation, const std::string& path) {
  std::string bytes;
  if (!is_report_path(path)) {
    bytes = read_input(path);
    if (!reports::is_archive(bytes)) {
      if (invocation.has("input")) service::refuse_input_without_report();
      return {.name = path, .bytes = std::move(bytes)};
    }
  }
  service::TakenCib taken = take_from_report(invocation, path, bytes);
  taken.corosync = service::as_utf8(taken.corosync);
  for (const Diagnostic& note : taken.notes) {
    complain(service::as_utf8(concat({"forebeat: ", path, ": ", note.message})));
  }
  return taken;
}

}  // namespace forebeat::cli
