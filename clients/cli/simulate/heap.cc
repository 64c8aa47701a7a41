#include "clients/cli/simulate/heap.h"

#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstddef>

namespace forebeat {

// The block is never touched. Freeing it leaves it at the top of the heap, where it serves the
// allocations that follow.
void prefer_huge_pages() {
  constexpr int kBytes = 256 << 20;
  constexpr int kDefaultMostMappings = 65'536;
  mallopt(M_TRIM_THRESHOLD, 2 * kBytes);
  mallopt(M_MMAP_MAX, 0);
  void* const block = memalign(static_cast<std::size_t>(getpagesize()), kBytes);
  if (block != nullptr) madvise(block, kBytes, MADV_HUGEPAGE);
  free(block);
  mallopt(M_MMAP_MAX, kDefaultMostMappings);
}

}  // namespace forebeat
