#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "engine/model/working_set.h"

namespace forebeat {

enum class DigestVerdict : std::uint8_t {
  kSame,
  kChanged,  // The change may be reloadable.
  kRestart,
  kUnknown,  // The entry has no digest.
};

// Compares a history entry with today's parameters. As in Pacemaker, the first entry compared for
// an operation on a node fixes the digests for the later ones.
DigestVerdict compare_digests(WorkingSet& cluster, Resource& resource, Node& node,
                              const HistoryEntry& entry);

// Whether an entry, which has been compared already, differs only in private parameters.
bool secure_digest_matches(WorkingSet& cluster, Resource& resource, Node& node,
                           const HistoryEntry& entry);

// The digests that an entry would have if its operation ran with today's parameters. The restart
// and secure digests go by the entry's op-force-restart and op-secure-params.
struct FreshDigests {
  std::string full;
  std::string restart;
  std::string secure;
};
FreshDigests fresh_digests(WorkingSet& cluster, Resource& resource, Node& node,
                           const HistoryEntry& entry);

// "ID:TYPE:DIGEST", as a node remembers a device that unfenced it.
struct DeviceSummaries {
  std::string all;
  std::string secure;
};
DeviceSummaries summarize_device(WorkingSet& cluster, Resource& device, Node& node);

}  // namespace forebeat
