// Makes TCMalloc quick to start and to grow, for a program that fills fresh memory once and exits.
// Page faults are otherwise half of the time on a small CIB, and a fifth on a large one. Linking it
// is enough.

#include <gperftools/malloc_extension.h>
#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <new>

// From tables.ld.
extern "C" char heap_tables_start, heap_tables_end;

namespace {

constexpr std::size_t kHugePage = std::size_t{2} << 20;

class HugePages : public SysAllocator {
 public:
  explicit HugePages(SysAllocator* system) : system_(system) {}

  void* Alloc(std::size_t size, std::size_t* actual_size, std::size_t alignment) override {
    const std::size_t whole_pages = (size + kHugePage - 1) / kHugePage * kHugePage;
    void* const block = system_->Alloc(whole_pages, actual_size, std::max(alignment, kHugePage));
    if (block != nullptr) madvise(block, whole_pages, MADV_HUGEPAGE);
    return block;
  }

 private:
  SysAllocator* system_;
};

// TCMalloc clears its tables once more, which would fault them in page by page.
void map_tables() {
  for (const int advice : {MADV_HUGEPAGE, MADV_POPULATE_WRITE})
    madvise(&heap_tables_start, &heap_tables_end - &heap_tables_start, advice);
}

// The C++ library allocates before any constructor of ours runs.
[[gnu::used, gnu::section(".preinit_array")]] void (*before_all_else)() = map_tables;

[[gnu::constructor]] void keep_free_memory() {
  MallocExtension::instance()->SetMemoryReleaseRate(0);
}

}  // namespace

// TCMalloc asks this before it takes any memory, even for its own map of pages.
SysAllocator* tc_get_sysalloc_override(SysAllocator* system) {
  alignas(HugePages) static std::array<std::byte, sizeof(HugePages)> place;
  return new (place.data()) HugePages(system);
}
