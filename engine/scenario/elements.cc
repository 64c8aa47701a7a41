#include "engine/scenario/elements.h"

#include <algorithm>
#include <set>

#include "engine/cib/reader.h"
#include "engine/cib/writer.h"
#include "engine/cib/xml_parser.h"

namespace forebeat::scenario {
namespace {

bool is_constraint(const Element& element) {
  const std::string_view name = element.name();
  return name == "rsc_location" || name == "rsc_colocation" || name == "rsc_order" ||
         name == "rsc_ticket";
}

Document parse_addition(const Arguments& arguments) {
  try {
    Diagnostics ignored;
    return parse_xml(arguments.change().value, ignored).document;
  } catch (const Refusal& refusal) {
    refuse_change(arguments.change(), "invalid-change", refusal.what());
  }
}

// Only the reader knows the schema, and it reads text.
void check_configuration(const Document& cib, const Arguments& arguments) {
  Document bare = cib;
  bare.remove_child(bare.edit_root(), *bare.root().child("status"));
  if (const auto refusal = refusal_of([&] { read_cib(to_xml(bare), {}, cib.release()); })) {
    refuse_change(arguments.change(), refusal->diagnostic().code, refusal->what());
  }
}

void collect_ids(const Element& element, std::set<std::string_view>& ids) {
  if (is_resource_element(element) || element.name() == "tag") ids.insert(element.id());
  for (const Element* child : element.children()) collect_ids(*child, ids);
}

// Whether it means nothing once `gone` are gone.
bool is_left_dangling(const Element& element, const std::set<std::string_view>& gone) {
  const std::string_view name = element.name();
  if (name == "resource_ref" || name == "obj_ref") return gone.contains(element.id());
  if (name == "resource_set") return element.children().empty() && !element.attribute("id-ref");
  if (name == "tag") return element.children().empty();
  if (name == "group") return element.child("primitive") == nullptr;
  if (name == "clone") return !element.child("primitive") && !element.child("group");
  if (!is_constraint(element)) return false;
  bool names_something = element.child("resource_set") || element.attribute("rsc-pattern");
  for (const std::string_view end : {"rsc", "with-rsc", "first", "then"}) {
    const MaybeText id = element.attribute(end);
    if (id && gone.contains(*id)) return true;
    names_something = names_something || id;
  }
  return !names_something;
}

}  // namespace

void add_element(ConfigurationEditor& editor, const Arguments& arguments) {
  const Document addition = parse_addition(arguments);
  const Element& element = addition.root();
  if (!is_constraint(element) && !is_resource_element(element)) {
    refuse_change(arguments.change(), "invalid-change",
                  concat({"<", element.name(), "> is neither a constraint nor a resource"}));
  }
  editor.document().append_copy(
      editor.section(is_constraint(element) ? "constraints" : "resources"), element);
  check_configuration(editor.document(), arguments);
}

void remove_element(ConfigurationEditor& editor, const Arguments& arguments) {
  Document& cib = editor.document();
  Element& configuration = cib.edit_child(cib.edit_root(), *cib.root().child("configuration"));
  std::vector<std::string_view> known;
  std::set<std::string_view> gone;
  std::size_t removed = editor.remove_if(configuration, [&](const Element& element) {
    if (!is_constraint(element) && !is_resource_element(element)) return false;
    known.push_back(element.id());
    if (element.id() != arguments.change().name) return false;
    collect_ids(element, gone);
    return true;
  });
  if (removed == 0) arguments.refuse_unknown("element", arguments.change().name, known);
  while (removed > 0 && !gone.empty()) {
    removed = editor.remove_if(configuration, [&](const Element& element) {
      if (!is_left_dangling(element, gone)) return false;
      collect_ids(element, gone);
      return true;
    });
  }
  check_configuration(cib, arguments);
}

}  // namespace forebeat::scenario
