#pragma once

// A complete live migration is migrate_to on the source, migrate_from on the target, and a stop on
// the source. These work out how far one got, from the history of both nodes.

#include "engine/model/working_set.h"

namespace forebeat {

void read_successful_migrate_to(WorkingSet& cluster, Resource& resource, Node& source,
                                const HistoryEntry& entry);
void read_failed_migrate_to(WorkingSet& cluster, Resource& resource, Node& source,
                            const HistoryEntry& entry);
void read_failed_migrate_from(WorkingSet& cluster, Resource& resource, const Node& target,
                              const HistoryEntry& entry);

}  // namespace forebeat
