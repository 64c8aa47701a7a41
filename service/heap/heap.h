#pragma once

// Both programs allocate with TCMalloc, since a run makes and drops many small objects. Linking
// this library brings it in. Under a sanitizer, which has its own allocator, this does nothing.

namespace forebeat::service {

// Gives back to the system what finished requests have freed.
void release_free_memory();

}  // namespace forebeat::service
