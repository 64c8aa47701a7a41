#pragma once

// The sentences of `diff --upgrade-to`. The report around them is that of any diff.

#include <string>
#include <string_view>

#include "engine/analysis/diff/upgrade.h"

namespace forebeat::service {

std::string headline_of(const analysis::Upgrade& upgrade, std::string_view from,
                        std::string_view to);
// "losing node1 now costs vip", or failing such a cost "losing node1 ends differently".
std::string describe_after_upgrade(const analysis::NodeLossChange& change);
// "web ends on node3, not on node2".
std::string describe(const analysis::Divergence& divergence);

}  // namespace forebeat::service
