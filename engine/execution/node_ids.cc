#include "engine/execution/node_ids.h"

#include <vector>

#include "engine/base/refusal.h"
#include "engine/base/suggestion.h"

namespace forebeat::execution {
namespace {

struct KnownNodes {
  void add(MaybeText name, MaybeText id) {
    if (!name || !id) return;
    names.push_back(*name);
    ids.push_back(*id);
  }

  std::vector<std::string_view> names;
  std::vector<std::string_view> ids;
};

void add_implied_nodes(const Element& primitive, KnownNodes& known) {
  if (primitive.attribute("class") == "ocf" && primitive.attribute("provider") == "pacemaker" &&
      primitive.attribute("type") == "remote") {
    known.add(primitive.id(), primitive.id());
  }
  for (const Element* set : primitive.children("meta_attributes")) {
    for (const Element* pair : set->children("nvpair")) {
      if (pair->attribute("name") != "remote-node") continue;
      known.add(pair->attribute("value"), pair->attribute("value"));
    }
  }
}

KnownNodes known_nodes(const Element& root) {
  KnownNodes known;
  const Element& configuration = *root.child("configuration");
  for (const Element* node : configuration.child("nodes")->children("node")) {
    const MaybeText name = node->attribute("uname");
    known.add(name, node->attribute("type") == "remote" ? name : node->attribute("id"));
  }
  for (const Element* primitive : configuration.child("resources")->children("primitive")) {
    add_implied_nodes(*primitive, known);
  }
  for (const Element* state : root.child("status")->children("node_state")) {
    if (state->attribute("remote_node") != "true") continue;
    known.add(state->attribute("id"), state->attribute("uname"));
  }
  return known;
}

}  // namespace

std::string_view node_state_id(const Document& cib, std::string_view node) {
  const KnownNodes known = known_nodes(cib.root());
  for (std::size_t i = 0; i < known.names.size(); ++i) {
    if (equals_ignoring_case(known.names[i], node)) return known.ids[i];
  }
  refuse_input("unknown-node", {},
               concat({"there is no node '", node, "'", did_you_mean(node, known.names)}));
}

}  // namespace forebeat::execution
