/* TCMalloc's tables get a huge page of their own. See command_heap.cc. */
SECTIONS {
  .heap_tables (NOLOAD) : ALIGN(0x200000) {
    heap_tables_start = .;
    *libtcmalloc_minimal.a:*(.bss .bss.*)
    . = ALIGN(0x200000);
    heap_tables_end = .;
  }
} INSERT AFTER .bss;
