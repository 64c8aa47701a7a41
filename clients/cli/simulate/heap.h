#pragma once

namespace forebeat {

// Asks for the start of the heap in huge pages. A run fills fresh memory once and exits, so page
// faults are otherwise a fifth of its time. It is only advice, and may have no effect.
void prefer_huge_pages();

}  // namespace forebeat
