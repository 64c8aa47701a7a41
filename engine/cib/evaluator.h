#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/budget.h"
#include "engine/base/date_time.h"
#include "engine/base/diagnostics.h"
#include "engine/base/name_values.h"
#include "engine/base/score.h"
#include "engine/cib/document.h"

namespace forebeat {

struct Agent {
  MaybeText standard;  // The XML attribute `class`.
  MaybeText provider;
  MaybeText type;

  bool operator==(const Agent& other) const {
    const auto same = [](MaybeText a, MaybeText b) {
      return a && b ? same_name(*a, *b) : !a && !b;
    };
    return same(type, other.type) && same(provider, other.provider) &&
           same(standard, other.standard);
  }
};

// What a rule can see. Whatever the context does not supply is absent.
struct RuleInput {
  const NameValues* node_attributes = nullptr;
  Agent agent;
  MaybeText operation;
  IntervalMs interval = 0;
  const NameValues* parameters = nullptr;
  const NameValues* meta_attributes = nullptr;
  std::span<const std::string_view> submatches;
};

// The subtrees in which an id-ref is looked for; with neither, the whole document. Pacemaker reads
// cloned and templated resources from detached copies, whose references cannot see outside.
struct ReferenceScope {
  const Element* element = nullptr;
  const Element* template_element = nullptr;
};

// One kind of attribute set under one owner, with references resolved, strongest first.
struct AttributeSets {
  std::vector<const Element*> sets;
  ReferenceScope scope;
  // Whether some rule could give another answer for another node, agent or operation.
  bool depends_on_node = false;
  bool depends_on_agent = false;
  bool depends_on_operation = false;
};

// Evaluates rules and attribute sets for one run, at one fixed time, and keeps the earliest moment
// at which an answer that it gave will change.
class Evaluator {
 public:
  Evaluator(const Document& document, DateTime now, DateTime wall_clock, Diagnostics& diagnostics,
            Budget& budget);
  Evaluator(Evaluator&& other) noexcept;
  ~Evaluator();

  const DateTime& now() const { return now_; }
  const DateTime& wall_clock() const { return wall_clock_; }
  const Release& release() const { return release_; }

  // The element itself, or the target of its id-ref. Null, with an error, if that is not found.
  const Element* resolve(const Element& element, const ReferenceScope& scope = {});

  // The children of `owners` that are called `kind`, as if the owners' children were one list.
  // Null owners are skipped.
  AttributeSets sets(std::initializer_list<const Element*> owners, std::string_view kind,
                     const ReferenceScope& scope = {});

  // Fills the gaps in `table`. A value of #default deletes from it.
  void fill(NameValues& table, const AttributeSets& sets, const RuleInput& input = {});
  // Under Rule::kOverwritingSets: each pair replaces what `table` holds.
  void overwrite(NameValues& table, AttributeSets sets, const RuleInput& input = {});

  // Throws a Refusal that prints the cycle if rules refer to each other.
  bool passes(const Element& rule, const RuleInput& input, const ReferenceScope& scope = {});

  // Times that are not after now are ignored.
  void propose_recheck(EpochSeconds time);
  std::optional<EpochSeconds> recheck_time() const { return recheck_time_; }

 private:
  struct Caches;
  class RuleWalk;

  void note_dependencies(const Element& rule, AttributeSets& sets);
  enum class Mode : std::uint8_t { kFillGaps, kOverwrite };

  void evaluate(NameValues& table, const AttributeSets& sets, const RuleInput& input, Mode mode);
  void fill_from(NameValues& table, const Element& set, const ReferenceScope& scope, Mode mode);
  void add_set(const Element& set, AttributeSets& sets);
  void add_sets_from(const Element& reference, AttributeSets& sets);
  Score score_of(const Element& set);
  bool date_passes(const Element& expression);

  const Element& root_;
  Release release_;
  DateTime now_;
  DateTime wall_clock_;
  Diagnostics& diagnostics_;
  Budget& budget_;
  std::optional<EpochSeconds> recheck_time_;
  std::unique_ptr<Caches> caches_;
};

// A date in the configuration, as the release reads it.
std::optional<DateTime> parse_configured_date(std::string_view text, const DateTime& wall_clock,
                                              const Release& release);

// Replaces %0 to %9. With no submatches at all the text is left alone.
std::string expand_submatches(std::string_view text, std::span<const std::string_view> submatches);

}  // namespace forebeat
