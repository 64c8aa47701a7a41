#include "engine/base/diagnostics.h"

#include <utility>

#include "engine/base/text.h"

namespace forebeat {
namespace {

constexpr std::size_t kMostOfOneKind = 1000;

Diagnostic make(Severity severity, std::string_view code, Source source, std::string message) {
  return {severity, std::string(code), std::move(message), std::string(source.xml_id), source.line};
}

}  // namespace

void Diagnostics::add(Diagnostic diagnostic) {
  std::size_t& count = counts_[diagnostic.code + static_cast<char>(diagnostic.severity)];
  if (count > kMostOfOneKind) return;
  std::string key = concat({diagnostic.code, "\n", diagnostic.xml_id, "\n",
                            std::to_string(diagnostic.line), "\n", diagnostic.message});
  if (!seen_.insert(std::move(key)).second) return;
  if (++count > kMostOfOneKind) {
    diagnostic = make(Severity::kNote, "diagnostics-omitted", {},
                      concat({"only the first ", std::to_string(kMostOfOneKind), " cases of ",
                              diagnostic.code, " are listed"}));
  }
  list_.push_back(std::move(diagnostic));
}

void Diagnostics::note(std::string_view code, Source source, std::string message) {
  add(make(Severity::kNote, code, source, std::move(message)));
}

void Diagnostics::warning(std::string_view code, Source source, std::string message) {
  add(make(Severity::kWarning, code, source, std::move(message)));
}

void Diagnostics::error(std::string_view code, Source source, std::string message) {
  add(make(Severity::kError, code, source, std::move(message)));
}

}  // namespace forebeat
