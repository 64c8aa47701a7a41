// Changing bytes seldom leaves a valid CIB, so most mutations are made to its tree instead.

#include <algorithm>
#include <array>
#include <cstdint>
#include <random>
#include <vector>

#include "engine/base/refusal.h"
#include "engine/cib/writer.h"
#include "engine/cib/xml_parser.h"

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

namespace forebeat {
namespace {

constexpr auto kValues = std::to_array<std::string_view>({"",
                                                          "0",
                                                          "1",
                                                          "2",
                                                          "7",
                                                          "8",
                                                          "-1",
                                                          "true",
                                                          "false",
                                                          "INFINITY",
                                                          "-INFINITY",
                                                          "2147483647",
                                                          "99999999999999999999",
                                                          "Promoted",
                                                          "Stopped",
                                                          "#default",
                                                          "#uname",
                                                          "none",
                                                          "offline",
                                                          "stop",
                                                          "monitor",
                                                          "promote",
                                                          "migrate_to",
                                                          "notify",
                                                          "fence",
                                                          "block",
                                                          "remote",
                                                          "stonith"});

constexpr auto kSettings = std::to_array<std::string_view>(
    {"allow-migrate", "clone-max",         "clone-min",       "clone-node-max",
     "collocated",    "container",         "failure-timeout", "globally-unique",
     "interleave",    "is-managed",        "maintenance",     "notify",
     "ordered",       "promotable",        "promoted-max",    "remote-node",
     "requires",      "target-role",       "standby",         "shutdown",
     "terminate",     "symmetric-cluster", "shutdown-lock",   "stonith-enabled"});

class Mutator {
 public:
  Mutator(Document& document, unsigned seed) : document_(document), random_(seed) {
    collect(document.edit_root());
  }

  void mutate() {
    if (places_.empty()) return;
    const auto [parent, element] = any(places_);
    const std::size_t kind = random_() % 8;
    if (kind == 0) {
      document_.remove_child(*parent, *element);
    } else if (kind == 1) {
      make_ids_unique(document_.append_copy(*parent, *any_like(*element)));
    } else if (kind == 2 && element->name() == "nvpair") {
      document_.set_attribute(*element, "name", any(kSettings));
    } else if (kind == 3 && !element->attributes().empty()) {
      document_.remove_attribute(*element, any(element->attributes()).name());
    } else {
      change_attribute(*element, kind);
    }
  }

 private:
  struct Place {
    Element* parent;
    Element* element;
  };

  template <typename Items>
  typename Items::value_type any(const Items& items) {
    return items[random_() % items.size()];
  }

  const Element* any_like(const Element& model) {
    std::vector<const Element*> alike;
    for (const Place& place : places_) {
      if (place.element->name() == model.name()) alike.push_back(place.element);
    }
    return any(alike);
  }

  void collect(Element& parent) {
    for (const Element* child : parent.children()) {
      places_.push_back({&parent, &document_.edit_child(parent, *child)});
      collect(*places_.back().element);
    }
  }

  void make_ids_unique(Element& element) {
    if (!element.id().empty() && element.name() != "resource_ref") {
      document_.set_attribute(element, "id", "x" + std::to_string(random_() % 10'000));
    }
    for (const Element* child : element.children()) {
      make_ids_unique(document_.edit_child(element, *child));
    }
  }

  void change_attribute(Element& element, std::size_t kind) {
    const Element& donor = *any_like(element);
    if (donor.attributes().empty()) return;
    const Attribute attribute = any(donor.attributes());
    std::string_view value = attribute.value();
    if (kind == 4) value = any(places_).element->id();
    if (kind == 5) value = any(kValues);
    document_.set_attribute(element, attribute.name(), value);
  }

  Document& document_;
  std::minstd_rand random_;
  std::vector<Place> places_;
};

std::string mutated(std::string_view xml, unsigned seed) {
  Diagnostics ignored;
  Document document = parse_xml(xml, ignored).document;
  Mutator(document, seed).mutate();
  return to_xml(document);
}

}  // namespace
}  // namespace forebeat

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t most, unsigned seed) {
  if (seed % 10 == 0) return LLVMFuzzerMutate(data, size, most);
  std::string xml;
  const auto refusal = forebeat::refusal_of(
      [&] { xml = forebeat::mutated({reinterpret_cast<const char*>(data), size}, seed); });
  if (refusal || xml.size() > most) return LLVMFuzzerMutate(data, size, most);
  std::ranges::copy(xml, data);
  return xml.size();
}
