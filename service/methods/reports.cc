#include "service/methods/reports.h"

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

#include "api/check.pb.h"
#include "engine/base/refusal.h"
#include "service/frame/threads.h"
#include "service/frame/utf8.h"
#include "service/methods/convert.h"
#include "service/render/style.h"

namespace forebeat::service {
namespace {

const google::protobuf::FieldDescriptor* field_of(const Message& message, const char* name) {
  return message.GetDescriptor()->FindFieldByName(name);
}

// Empty if the message has no such field.
std::string_view text_in(const Message& message, const char* name) {
  const auto* field = field_of(message, name);
  if (field == nullptr) return {};
  return message.GetReflection()->GetStringReference(message, field, nullptr);
}

void set_text(Message& message, const char* name, std::string text) {
  message.GetReflection()->SetString(&message, field_of(message, name), std::move(text));
}

bool holds_report(const Message& request) {
  const auto is_report = [](const Message& holder) {
    return reports::is_archive(text_in(holder, "cib_bytes"));
  };
  const auto* check = dynamic_cast<const v1::CheckRequest*>(&request);
  return is_report(request) || (check != nullptr && std::ranges::any_of(check->cibs(), is_report));
}

// What is to be said of one CIB.
struct Notes {
  std::string cib;
  google::protobuf::RepeatedPtrField<v1::Diagnostic> diagnostics;
};

Notes open_report(const CallContext& context, InputChoice choice, Message& holder) {
  Notes notes{.cib = std::string(text_in(holder, "name"))};
  choice.wants_corosync = choice.wants_corosync && field_of(holder, "corosync") != nullptr &&
                          text_in(holder, "corosync").empty();
  std::optional<TakenCib> taken = cib_of_report(context, text_in(holder, "cib_bytes"), choice);
  if (!taken) return notes;
  set_text(holder, "cib_bytes", std::move(taken->bytes));
  if (choice.wants_corosync) set_text(holder, "corosync", as_utf8(taken->corosync));
  for (Diagnostic& note : taken->notes) note.message = as_utf8(note.message);
  add_diagnostics(taken->notes, notes.diagnostics);
  return notes;
}

std::vector<Notes> open_reports(const CallContext& context, Message& request) {
  const InputChoice choice{.input = std::string(text_in(request, "input")),
                           .time_zone = std::string(text_in(request, "time_zone")),
                           .wants_corosync = text_in(request, "corosync").empty()};
  std::vector<Notes> notes = {open_report(context, choice, request)};
  auto* check = dynamic_cast<v1::CheckRequest*>(&request);
  if (check == nullptr) return notes;
  for (v1::NamedCib& cib : *check->mutable_cibs()) {
    const auto refusal = refusal_of([&] { notes.push_back(open_report(context, choice, cib)); });
    if (refusal && refusal->is_interruption()) throw Refusal(*refusal);
    if (refusal) cib.set_unreadable(as_utf8(refusal->what()));
  }
  return notes;
}

void add_notes(const std::vector<Notes>& all, v1::Format format, Message& response) {
  std::string lines;
  for (const Notes& notes : all) {
    for (const v1::Diagnostic& note : notes.diagnostics) {
      lines += Style().plain(note.message()) + "\n";
      Message& added =
          *response.GetReflection()->AddMessage(&response, field_of(response, "diagnostics"));
      auto* named = dynamic_cast<v1::CibDiagnostic*>(&added);
      if (named != nullptr) named->set_cib(notes.cib);
      (named != nullptr ? *named->mutable_diagnostic() : added).CopyFrom(note);
    }
  }
  if (format == v1::FORMAT_TEXT)
    set_text(response, "output", lines.append(text_in(response, "output")));
}

}  // namespace

reports::ReportLimits report_limits(const CallContext& context) {
  return {.kept_bytes = context.limits.read.bytes,
          .read = context.limits.read,
          .work = context.limits.work};
}

std::optional<TakenCib> cib_of_report(const CallContext& context, std::string_view bytes,
                                      const InputChoice& choice) {
  if (!reports::is_archive(bytes)) return std::nullopt;
  reports::Report report(report_limits(context));
  report.add_bytes("the archive", "", bytes);
  return take_cib(report, choice, executor_for(context));
}

Method taking_reports(const Method& method) {
  if (method.descriptor().input_type()->FindFieldByName("input") == nullptr) return method;
  return method.with_handler([handler = method.handler()](const CallContext& context,
                                                          const Message& request,
                                                          const Emit<Message>& emit) {
    if (!holds_report(request)) {
      if (!text_in(request, "input").empty()) refuse_input_without_report();
      return handler(context, request, emit);
    }
    const std::unique_ptr<Message> opened(request.New());
    opened->CopyFrom(request);
    const std::vector<Notes> notes = open_reports(context, *opened);
    bool is_first = true;
    handler(context, *opened, [&](Message& response) {
      if (std::exchange(is_first, false)) add_notes(notes, format_of(request), response);
      emit(response);
    });
  });
}

}  // namespace forebeat::service
