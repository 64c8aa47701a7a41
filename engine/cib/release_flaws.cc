#include "engine/cib/release_flaws.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "engine/base/rules.h"
#include "engine/base/values.h"
#include "engine/cib/cluster_options.h"

namespace forebeat {
namespace {

// Something that only schemas from `since` on admit.
struct Syntax {
  std::string_view since;
  std::string_view what;
};

bool has_any(const Element& element, std::initializer_list<std::string_view> attributes) {
  return std::ranges::any_of(
      attributes, [&](std::string_view name) { return element.attribute(name).has_value(); });
}

// Of what came after 3.5, the newest schema of the oldest release.
std::optional<Syntax> newest_syntax_in(const Element& element) {
  const std::string_view name = element.name();
  if (name == "rule" && !has_any(element, {"id-ref", "score", "score-attribute"})) {
    return Syntax{"3.9", "a rule without a score"};
  }
  if ((name == "date_spec" && has_any(element, {"minutes", "seconds", "yeardays"})) ||
      (name == "duration" && has_any(element, {"days", "minutes", "seconds"}))) {
    return Syntax{"3.9", "days, minutes or seconds"};
  }
  if (element.attribute("operation") == "in_range" && !has_any(element, {"end"}) &&
      element.children().empty()) {
    return Syntax{"3.9", "a range without an end"};
  }
  for (const Attribute& each : element.attributes()) {
    // A rule's role is free text in every schema.
    if (each.name().ends_with("role") && name != "rule" &&
        is_one_of(each.value(), {"Promoted", "Unpromoted"})) {
      return Syntax{"3.7", "Promoted or Unpromoted in place of Master or Slave"};
    }
  }
  if (has_any(element, {"influence"})) return Syntax{"3.6", "influence"};
  return std::nullopt;
}

class FlawFinder {
 public:
  FlawFinder(const Document& cib, Diagnostics& diagnostics)
      : release_(cib.release()), diagnostics_(diagnostics) {
    const std::string_view schema = cib.root().attribute("validate-with").value_or("");
    schema_ = schema.substr(schema.find('-') + 1);
  }

  void check_options(const Element& section) {
    const std::vector<std::string_view> known = cluster_option_names(release_);
    std::vector<std::string_view> elsewhere = cluster_option_names();
    std::erase_if(elsewhere,
                  [&](std::string_view name) { return std::ranges::count(known, name) > 0; });
    for (const Element* set : section.children()) {
      for (const Element* pair : set->children("nvpair")) {
        if (std::ranges::count(elsewhere, pair->attribute("name")) > 0) report_ignored(*pair);
      }
    }
  }

  void check_tree(const Element& parent) {
    for (const Element* child : parent.children()) {
      if (parent.name() == "meta_attributes" && is_too_new(child->attribute("name")))
        report_ignored(*child);
      if (schema_ != "none") check_syntax(*child);
      check_tree(*child);
    }
  }

 private:
  bool is_too_new(MaybeText meta_attribute) const {
    return (meta_attribute == "critical" && release_.has(Rule::kNoInfluence)) ||
           (meta_attribute == "allow-unhealthy-nodes" && release_.has(Rule::kNoUnhealthyExemption));
  }

  void check_syntax(const Element& element) {
    const std::optional<Syntax> syntax = newest_syntax_in(element);
    if (!syntax || compare_versions(syntax->since, schema_) <= 0) return;
    diagnostics_.warning(
        "schema-too-new", element.source(),
        concat({"<", element.name(), "> ", abridged(element.id()), " has ", syntax->what,
                ", which Pacemaker ", release_.version(), " would refuse"}));
  }

  void report_ignored(const Element& pair) {
    diagnostics_.warning("unknown-to-release", pair.source(),
                         concat({"Pacemaker ", release_.version(), " does not know ",
                                 pair.attribute("name").value_or(""), ", and ignores it"}));
  }

  const Release& release_;
  Diagnostics& diagnostics_;
  std::string_view schema_;
};

}  // namespace

void note_release_flaws(const Document& cib, Diagnostics& diagnostics) {
  if (cib.release().basis() == ReleaseBasis::kDefault) return;
  const Element& configuration = *cib.root().child("configuration");
  FlawFinder finder(cib, diagnostics);
  finder.check_options(*configuration.child("crm_config"));
  if (cib.release().has(Rule::kNoLastRewrite)) finder.check_tree(configuration);
}

}  // namespace forebeat
