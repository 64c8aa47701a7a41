#pragma once

#include <string>

#include "engine/cib/document.h"
#include "engine/cib/secrets.h"
#include "engine/shells/dialect.h"
#include "engine/shells/language.h"

namespace forebeat::shells {

// The command that adds a constraint or resource. It is one of cibadmin where the tool's own would
// not make exactly that.
std::string command_to_add(const Element& element, Language language, const Dialect& dialect,
                           const SecretFilter& secrets);
std::string cibadmin_to_add(const Element& element, const SecretFilter& secrets);

// As one word of a shell. A variable stands for each secret.
std::string inline_xml(const Element& element, const SecretFilter& secrets);

}  // namespace forebeat::shells
