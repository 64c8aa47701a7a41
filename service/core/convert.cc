#include "service/core/convert.h"

namespace forebeat {

v1::Role to_proto(Role role) {
  switch (role) {
    case Role::kUnknown:
      break;
    case Role::kStopped:
      return v1::ROLE_STOPPED;
    case Role::kStarted:
      return v1::ROLE_STARTED;
    case Role::kUnpromoted:
      return v1::ROLE_UNPROMOTED;
    case Role::kPromoted:
      return v1::ROLE_PROMOTED;
  }
  return v1::ROLE_UNSPECIFIED;
}

v1::Severity to_proto(Severity severity) {
  switch (severity) {
    case Severity::kNote:
      return v1::SEVERITY_NOTE;
    case Severity::kWarning:
      return v1::SEVERITY_WARNING;
    case Severity::kError:
      return v1::SEVERITY_ERROR;
  }
  return v1::SEVERITY_UNSPECIFIED;
}

void add_diagnostics(std::span<const Diagnostic> diagnostics,
                     google::protobuf::RepeatedPtrField<v1::Diagnostic>& out) {
  for (const Diagnostic& diagnostic : diagnostics) {
    v1::Diagnostic& added = *out.Add();
    added.set_severity(to_proto(diagnostic.severity));
    added.set_code(diagnostic.code);
    added.set_message(diagnostic.message);
    added.set_xml_id(diagnostic.xml_id);
    added.set_line(diagnostic.line);
  }
}

}  // namespace forebeat
