#pragma once

#include "engine/cib/document.h"

namespace forebeat::shells {

// How the tools that come with a cluster's Pacemaker differ from today's.
struct Dialect {
  // Pacemaker 2.0 knows Master and Slave alone.
  bool has_old_roles = false;
  // pcs 0.10, which also came with 2.1 on Enterprise Linux 8. It says --master, and its `resource
  // move` leaves the constraint behind.
  bool has_old_pcs = false;
  // pcs 0.12 wants a score as score=N, and a rule as one word.
  bool has_new_pcs = false;
};

Dialect dialect_of(const Document& cib);

}  // namespace forebeat::shells
