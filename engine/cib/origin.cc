#include "engine/cib/origin.h"

#include <string>
#include <vector>

#include "engine/base/values.h"
#include "engine/base/words.h"
#include "engine/cib/secrets.h"

namespace forebeat {
namespace {

constexpr std::string_view kNewestFeatureSet = "3.20.5";

void check_feature_set(const Element& cib, const Release& release, Diagnostics& diagnostics) {
  const std::string_view feature_set = cib.attribute("crm_feature_set").value_or("");
  if (compare_versions(feature_set, kNewestFeatureSet) <= 0) return;
  diagnostics.warning(
      "newer-feature-set", {.line = cib.line()},
      concat({"crm_feature_set ", abridged(feature_set), " is newer than ", kNewestFeatureSet,
              ", the newest known; the answer is that of Pacemaker ", release.version()}));
}

// The option holds a release and a build, as in 2.1.5-a3f44794f94.
void check_dc_version(const Element& options, const Release& answering, Diagnostics& diagnostics) {
  if (answering.basis() != ReleaseBasis::kDefault) return;
  for (const Element* set : options.children()) {
    for (const Element* pair : set->children("nvpair")) {
      if (pair->attribute("name") != "dc-version") continue;
      const std::string_view release = leading_version(pair->attribute("value").value_or(""));
      if (release.empty() || compare_versions(release, "3") >= 0) continue;
      diagnostics.note("older-pacemaker", pair->source(),
                       concat({"this CIB was written by Pacemaker ", release,
                               " (dc-version); the answer is that of Pacemaker 3.0, "
                               "unless you give --pacemaker-version auto"}));
    }
  }
}

// Whether a mask causes a restart is for the scheduler to say.
struct Masks {
  Source first;
  std::vector<std::string> names;  // "the passwd of fence".
};

void find_masks(const Element& parent, Masks& masks) {
  for (const Element* child : parent.children()) {
    if (is_one_of(child->name(), {"primitive", "group", "clone", "bundle", "template"})) {
      find_masks(*child, masks);
    }
    if (child->name() != "instance_attributes") continue;
    for (const Element* pair : child->children()) {
      const std::string_view name = pair->attribute("name").value_or("");
      if (!is_masked(name, pair->attribute("value").value_or(""))) continue;
      if (masks.names.empty()) masks.first = pair->source();
      masks.names.push_back(concat({"the ", abridged(name), " of ", abridged(parent.id())}));
    }
  }
}

// A report masks every password, so they are told of once.
void check_masks(const Element& resources, Diagnostics& diagnostics) {
  Masks masks;
  find_masks(resources, masks);
  if (masks.names.empty()) return;
  diagnostics.warning("masked-parameter", masks.first,
                      concat({list_text(masks.names, 3), masks.names.size() == 1 ? " is" : " are",
                              " masked, so this is not quite the cluster's CIB"}));
}

}  // namespace

void note_origin(const Document& document, Diagnostics& diagnostics) {
  const Element& cib = document.root();
  const Element& configuration = *cib.child("configuration");
  check_feature_set(cib, document.release(), diagnostics);
  check_dc_version(*configuration.child("crm_config"), document.release(), diagnostics);
  check_masks(*configuration.child("resources"), diagnostics);
}

}  // namespace forebeat
