#pragma once

#include <memory>

namespace forebeat {

// Keeps alive whatever the views and pointers in a value refer to. Such a value can be copied,
// kept and read on any thread; a part taken out of it lasts only as long as some copy does.
using Storage = std::shared_ptr<const void>;

}  // namespace forebeat
