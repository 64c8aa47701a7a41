#pragma once

#include <optional>

#include "engine/model/working_set.h"

namespace forebeat {

// Where in its tree a resource is being read.
struct Nesting {
  Resource* parent = nullptr;
  ReferenceScope scope;
  std::optional<int> instance;  // The number of the clone instance that it is or is in.
};

// Reads a primitive, group, clone or bundle with all that is in it. It is not added to its parent.
// Gives null if it is unusable.
Resource* read_resource(WorkingSet& cluster, const Element& element, const Nesting& nesting = {});

// The two halves of read_resource, between which a resource's children are read.
Resource* begin_resource(WorkingSet& cluster, ResourceKind kind, const Element& element,
                         const Nesting& nesting);
void finish_resource(WorkingSet& cluster, Resource& resource);

// Reads an <lrm_resource> that matches nothing as a top-level primitive.
Resource* read_orphan(WorkingSet& cluster, const Element& history);

}  // namespace forebeat
