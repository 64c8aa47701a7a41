#pragma once

// Both programs allocate with TCMalloc, since a run makes and drops many small objects. Linking
// this library brings it in. Under a sanitizer, which has its own allocator, these do nothing.

namespace forebeat::service {

// Lets the heap grow in huge pages from now on. A command fills fresh memory once and exits, so
// page faults are otherwise a fifth of its time. Call it while no other thread allocates.
void prefer_huge_pages();

// Gives back to the system what finished requests have freed.
void release_free_memory();

}  // namespace forebeat::service
