#pragma once

// Telling from a CIB which Pacemaker its cluster runs.

#include <optional>
#include <string>

#include "engine/base/release.h"
#include "engine/cib/document.h"

namespace forebeat {

// The dc-version option, which each newly elected DC writes. Empty if there is none.
std::string_view dc_version(const Element& cib);

// Goes by dc-version, or without that by crm_feature_set. A feature set above the release's own
// ends the rules whose change it shows the vendor to have backported. `cib` need not be valid, and
// must not have been upgraded.
Release release_of(const Element& cib);

// Whether it is read as the nearest known release to a Pacemaker 1, such as that of RHEL 7.
bool is_of_pacemaker_1(const Document& cib);

// Whether fail counts are named after the resource alone, and not after one of its operations.
bool counts_failures_per_resource(const Document& cib);

// "Promoted", or "Master" if the release's schema knows only that.
std::string_view promoted_role_name(const Release& release);

// "Pacemaker 2.1.5 (from dc-version)".
std::string release_text(const Release& release);

// If the CIB names a release that is not known, a sentence that says which one stands in for it.
std::optional<std::string> release_assumption(const Document& cib);

}  // namespace forebeat
