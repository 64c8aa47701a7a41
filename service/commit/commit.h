#pragma once

namespace forebeat::service {

// The commit that this program was built from, as in "f67b445a1c" or "f67b445a1c-dirty".
const char* built_commit();

}  // namespace forebeat::service
