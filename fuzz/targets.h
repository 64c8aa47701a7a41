#pragma once

// What the fuzzers run. Each takes any bytes, aborts if an invariant breaks, and returns whether
// the input was accepted.

#include <string_view>

namespace forebeat {

// Reads, validates, schedules, executes and reports a CIB.
bool fuzz_cib(std::string_view bytes);

// Settles a CIB, and tries some failures on it with and without the shortcuts of a sweep.
bool fuzz_sweeps(std::string_view bytes);

// Reads the bytes as a date, a duration, a score, a version and a pattern.
bool fuzz_values(std::string_view bytes);

// Reads the bytes as an agent's model, a scenario file and a suite.
bool fuzz_files(std::string_view bytes);

// Reads the bytes as a report archive, picks its newest CIB, and tells its history.
bool fuzz_reports(std::string_view bytes);

// Reads the bytes as a whole configuration in pcs or crm text, and as a change in each language.
bool fuzz_shells(std::string_view bytes);

}  // namespace forebeat
