#pragma once

#include "engine/scenario/arguments.h"
#include "engine/scenario/configuration_editor.h"

namespace forebeat::scenario {

// Adds the constraint or resource that the change spells out. Throws a Refusal if a cluster would
// not accept it.
void add_element(ConfigurationEditor& editor, const Arguments& arguments);

// Removes the constraint or resource that the change names. With a resource go the references to
// it, and whatever that leaves empty. Throws a Refusal if an id-ref still needs a part of it.
void remove_element(ConfigurationEditor& editor, const Arguments& arguments);

}  // namespace forebeat::scenario
