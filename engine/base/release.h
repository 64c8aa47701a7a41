#pragma once

// Which Pacemaker to answer as. The engine is written as 3.0.1, and any other release is that plus
// a set of named rules (rules.h). Code asks for a rule by name, and never compares versions.
//
// The release is chosen when a CIB is read. The Document then carries it, and so does every copy,
// edit and run of that document.

#include <bitset>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace forebeat {

enum class Rule : std::uint8_t;

struct ReleaseRow {
  std::string_view version;
  std::string_view feature_set;
  std::string_view newest_schema;
  std::string_view compared_with;
};

// Oldest version first.
std::span<const ReleaseRow> release_table();

// One bit for each row of that table.
using ReleaseSet = std::uint32_t;

// Why a CIB is read as its release.
enum class ReleaseBasis : std::uint8_t {
  kDefault,  // Nothing was asked for, or the CIB does not say.
  kRequested,
  kDcVersion,
  kFeatureSet,
  kSchema,   // The other two name a release that is too old for the CIB's schema.
  kNearest,  // The CIB names a release that is not in the table.
};

class Release {
 public:
  static constexpr std::size_t kMostRules = 192;

  // 3.0.1, except that it also knows the option names of 3.0.2.
  Release();
  // `row` must be one of release_table().
  Release(const ReleaseRow& row, ReleaseBasis basis);

  bool operator==(const Release&) const = default;

  bool has(Rule rule) const { return rules_[static_cast<std::size_t>(rule)]; }
  // For a vendor's build that differs from the release in this.
  void set(Rule rule, bool holds) { rules_[static_cast<std::size_t>(rule)] = holds; }

  std::string_view version() const { return row_->version; }
  std::string_view feature_set() const { return row_->feature_set; }
  std::string_view newest_schema() const { return row_->newest_schema; }
  ReleaseBasis basis() const { return basis_; }

 private:
  const ReleaseRow* row_;
  std::bitset<kMostRules> rules_;
  ReleaseBasis basis_;
};

// A release, or nullopt for the one that the CIB itself shows.
using ReleaseChoice = std::optional<Release>;
inline constexpr std::nullopt_t kReleaseOfCib = std::nullopt;

// Takes "auto", or a version in the table. A vendor's suffix as in dc-version ("2.1.7-5.el9")
// brings that vendor's defaults. Anything else throws a Refusal that lists the choices.
ReleaseChoice parse_release_choice(std::string_view text);

// The "2.1.7" of "2.1.7-5.el9_4-0f7f88312".
std::string_view leading_version(std::string_view build);

// Applies the defaults of the vendor that a dc-version shows, if they differ.
void apply_vendor_defaults(Release& release, std::string_view build);

}  // namespace forebeat
