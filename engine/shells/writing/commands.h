#pragma once

// Changes as commands that an administrator can paste.

#include <string>
#include <vector>

#include "engine/cib/document.h"
#include "engine/outcome/cluster_status.h"
#include "engine/scenario/change.h"
#include "engine/shells/language.h"

namespace forebeat::shells {

// The commands that make the change to this cluster, for the tools that come with its release.
// Where pcs or crm has none with that effect, they are those of Pacemaker's own tools. What merely
// happens, such as a failure, has none. No command holds a secret: a shell variable stands for it.
std::vector<std::string> commands_for(const scenario::Change& change, Language language,
                                      const Document& cib, const ClusterStatus& status);

// One that returns when the cluster has nothing more to do.
inline constexpr std::string_view kWaitCommand = "crm_resource --wait";

}  // namespace forebeat::shells
