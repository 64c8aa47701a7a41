#pragma once

// Whole configurations as `crm configure show` prints them, or as pcs commands that build one.
// Each element has the line of the text that made it.

#include <span>
#include <string>
#include <string_view>

#include "engine/cib/reader.h"

namespace forebeat::shells {

// As read_cib and inspect_cib, but they also take such text.
Cib read_cib_or_text(std::string_view bytes, const ReadLimits& limits = {},
                     const ReleaseChoice& release = Release());
Cib inspect_cib_or_text(std::string_view bytes, const ReadLimits& limits = {},
                        const ReleaseChoice& release = Release());

// Gives these cluster nodes to a CIB that does not list its own, and otherwise does nothing.
void supply_nodes(Cib& cib, std::span<const std::string> names);

// The proposal as it would stand in `current`. If it was text, it gets what text leaves unsaid: the
// nodes unless it lists them, the options that the cluster writes, ids, and the order of elements.
Document lay_over(const Cib& proposal, const Document& current);

// A CIB without a status is started from cold, and its agents then write options and node
// attributes that no proposal can know of. Adds those to it, where `started` has them and `saved`
// does not.
Document with_notes_of_cold_start(Document proposal, const Cib& saved, const Document& started);

}  // namespace forebeat::shells
