#pragma once

// crm_simulate makes each edit by merging a copy of the whole <node_state> into the CIB. Where
// siblings share a name and an id, that lays the later ones over the first.

#include "engine/cib/document.h"

namespace forebeat::execution {

// Sets the source's attributes on the target, and merges or appends its children.
void merge_into(Document& cib, Element& target, const Element& source);

// Merges each repeated element below `parent` into the first. The repeats themselves stay.
void fold_repeats(Document& cib, Element& parent);

}  // namespace forebeat::execution
