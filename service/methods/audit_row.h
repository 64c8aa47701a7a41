#pragma once

// The audit of one cluster, as a row of the fleet's.

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "api/audit.pb.h"
#include "engine/analysis/validate/waivers.h"
#include "engine/base/parallel_for.h"
#include "engine/shells/language.h"
#include "service/methods/cluster.h"

namespace forebeat::service {

// What a request asks of every cluster.
struct AuditTerms {
  ClusterFields fields;
  ReleaseChoice release;
  std::vector<analysis::Waiver> waivers;
  bool strict = false;
  std::optional<shells::Language> language;
};

struct AuditRow {
  v1::ClusterAudit cluster;          // Its name is empty if the CIB gives none.
  std::array<bool, 8> gravity = {};  // Greater is worse.
  std::vector<bool> waivers_used;    // Empty if it has no answer.
};

// Whatever is wrong with the input gives a row without an answer. Only the caller's deadline or
// cancellation throws a Refusal.
AuditRow audit_row(const CallContext& context, const AuditTerms& terms, const v1::AuditInput& input,
                   const Executor& executor);

}  // namespace forebeat::service
