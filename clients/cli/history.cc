#include "clients/cli/analyses.h"
#include "clients/cli/cib_operand.h"
#include "clients/cli/connection.h"
#include "clients/cli/console.h"
#include "clients/cli/progress.h"
#include "engine/base/words.h"
#include "service/frame/json.h"
#include "service/frame/utf8.h"
#include "service/render/history_text.h"

namespace forebeat::cli {
namespace {

// Archives are opened here, so that a server gets only the files that it needs.
void add_files(const Invocation& invocation, Progress& progress, v1::HistoryRequest& request) {
  for (reports::SavedFile& file :
       read_report(invocation.operands, reading_shown_on(progress)).take_files()) {
    if (reports::kind_of(file.name) == reports::FileKind::kCorosync) continue;
    v1::SavedFile& added = *request.add_files();
    added.set_name(service::as_utf8(file.name));
    added.set_content(std::move(file.owned));
    added.set_unreadable(service::as_utf8(file.unreadable));
  }
  if (request.files().empty()) reports::refuse_without_inputs();
}

v1::HistoryResponse ask_history(const Invocation& invocation) {
  const Connection connection(invocation);
  Progress progress("reading");
  v1::HistoryRequest request;
  request.set_from(service::as_utf8(invocation.value("from")));
  request.set_to(service::as_utf8(invocation.value("to")));
  request.set_time_zone(service::as_utf8(invocation.value("time-zone")));
  request.set_pacemaker_version(service::as_utf8(invocation.value("pacemaker-version")));
  for (const std::string& each : invocation.values("resource")) {
    request.add_resource(service::as_utf8(each));
  }
  for (const std::string& each : invocation.values("node"))
    request.add_node(service::as_utf8(each));
  add_files(invocation, progress, request);
  return connection.ask<v1::HistoryResponse>(
      "History", request, [&](const v1::HistoryResponse& part) {
        progress.show(concat(
            {std::to_string(part.done()), " of ", count_text(part.total(), "input"), " replayed"}));
      });
}

}  // namespace

int run_history(const Invocation& invocation) {
  const v1::HistoryResponse history = ask_history(invocation);
  const std::string format = invocation.value("format");
  print(format == "json"       ? service::to_json(history, /*indented=*/true)
        : format == "markdown" ? service::markdown_of(history)
                               : service::text_of(history, style_for(invocation)));
  return kFine;
}

}  // namespace forebeat::cli
