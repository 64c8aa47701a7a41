#include "engine/cib/origin.h"

#include <optional>
#include <unordered_set>

#include "engine/base/values.h"

namespace forebeat {
namespace {

constexpr std::string_view kNewestFeatureSet = "3.20.5";

void check_feature_set(const Element& cib, Diagnostics& diagnostics) {
  const std::string_view feature_set = cib.attribute("crm_feature_set").value_or("");
  if (compare_versions(feature_set, kNewestFeatureSet) <= 0) return;
  diagnostics.warning(
      "newer-feature-set", {.line = cib.line()},
      concat({"crm_feature_set ", abridged(feature_set), " is newer than ", kNewestFeatureSet,
              ", the newest known; the answer is that of Pacemaker 3.0"}));
}

// The option holds a release and a build, as in 2.1.5-a3f44794f94.
void check_dc_version(const Element& options, Diagnostics& diagnostics) {
  for (const Element* set : options.children()) {
    for (const Element* pair : set->children("nvpair")) {
      if (pair->attribute("name") != "dc-version") continue;
      std::string_view release = pair->attribute("value").value_or("");
      release = release.substr(0, release.find_first_not_of("0123456789."));
      if (release.empty() || compare_versions(release, "3") >= 0) continue;
      diagnostics.note("older-pacemaker", pair->source(),
                       concat({"this CIB was written by Pacemaker ", release,
                               " (dc-version); the answer is that of Pacemaker 3.0"}));
    }
  }
}

// As crm_report and sos leave a password.
bool is_mask(std::string_view value) {
  return value.size() >= 3 && value.find_first_not_of('*') == std::string_view::npos;
}

class MaskFinder {
 public:
  MaskFinder(const Element& status, Diagnostics& diagnostics)
      : status_(status), diagnostics_(diagnostics) {}

  void search(const Element& parent) {
    for (const Element* child : parent.children()) {
      if (is_one_of(child->name(), {"primitive", "group", "clone", "bundle", "template"})) {
        search(*child);
      } else if (child->name() == "instance_attributes") {
        for (const Element* pair : child->children()) {
          if (is_mask(pair->attribute("value").value_or(""))) report(parent, *pair);
        }
      }
    }
  }

 private:
  void report(const Element& resource, const Element& pair) {
    if (!protected_) find_protected(status_, protected_.emplace());
    diagnostics_.warning(
        "masked-parameter", pair.source(),
        concat({"the ", abridged(pair.attribute("name").value_or("")), " of ",
                abridged(resource.id()), " is masked",
                protected_->contains(resource.id())
                    ? "; its history has a secure digest, which lets Pacemaker overlook that"
                    : ", which looks like a change: a restart of it may be due only to the mask"}));
  }

  static void find_protected(const Element& element, std::unordered_set<std::string_view>& ids) {
    for (const Element* child : element.children()) {
      if (child->name() != "lrm_rsc_op") {
        find_protected(*child, ids);
      } else if (child->attribute("op-secure-digest")) {
        ids.insert(element.id().substr(0, element.id().find(':')));
      }
    }
  }

  const Element& status_;
  Diagnostics& diagnostics_;
  // The resources whose history has a digest without their secrets.
  std::optional<std::unordered_set<std::string_view>> protected_;
};

}  // namespace

void note_origin(const Element& cib, Diagnostics& diagnostics) {
  const Element& configuration = *cib.child("configuration");
  check_feature_set(cib, diagnostics);
  check_dc_version(*configuration.child("crm_config"), diagnostics);
  MaskFinder(*cib.child("status"), diagnostics).search(*configuration.child("resources"));
}

}  // namespace forebeat
