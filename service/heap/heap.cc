#include "service/heap/heap.h"

#include <gperftools/malloc_extension.h>
#include <sys/mman.h>

#include <algorithm>
#include <cstddef>

namespace forebeat::service {
namespace {

constexpr std::size_t kHugePage = std::size_t{2} << 20;

class HugePages : public SysAllocator {
 public:
  void* Alloc(std::size_t size, std::size_t* actual_size, std::size_t alignment) override {
    const std::size_t whole_pages = (size + kHugePage - 1) / kHugePage * kHugePage;
    void* const block = system_->Alloc(whole_pages, actual_size, std::max(alignment, kHugePage));
    if (block != nullptr) madvise(block, whole_pages, MADV_HUGEPAGE);
    return block;
  }

 private:
  SysAllocator* system_ = MallocExtension::instance()->GetSystemAllocator();
};

}  // namespace

void prefer_huge_pages() {
  // Never destroyed: the heap may still grow while the process exits.
  static auto* const huge_pages = new HugePages;
  MallocExtension::instance()->SetSystemAllocator(huge_pages);
  MallocExtension::instance()->SetMemoryReleaseRate(0);
}

void release_free_memory() { MallocExtension::instance()->ReleaseFreeMemory(); }

}  // namespace forebeat::service
