#include "service/heap/heap.h"

#include <gperftools/malloc_extension.h>

namespace forebeat::service {

void release_free_memory() { MallocExtension::instance()->ReleaseFreeMemory(); }

}  // namespace forebeat::service
