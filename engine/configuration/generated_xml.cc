#include "engine/configuration/generated_xml.h"

namespace forebeat {

GeneratedResource::GeneratedResource(WorkingSet& cluster, std::string_view kind,
                                     std::string_view id)
    : document_(cluster.generated), element_(document_.append_child(document_.edit_root(), kind)) {
  document_.set_attribute(element_, "id", id);
}

GeneratedResource& GeneratedResource::ocf_agent(std::string_view provider, std::string_view type) {
  document_.set_attribute(element_, "class", "ocf");
  document_.set_attribute(element_, "provider", provider);
  document_.set_attribute(element_, "type", type);
  return *this;
}

GeneratedResource& GeneratedResource::meta_attributes(std::initializer_list<Pair> pairs) {
  return add_set("meta_attributes", pairs);
}

GeneratedResource& GeneratedResource::parameters(std::initializer_list<Pair> pairs) {
  return add_set("instance_attributes", pairs);
}

GeneratedResource& GeneratedResource::operation(std::string_view name, std::string_view interval,
                                                MaybeText timeout) {
  if (operations_ == nullptr) operations_ = &document_.append_child(element_, "operations");
  Element& op = document_.append_child(*operations_, "op");
  document_.set_attribute(op, "id", concat({element_.id(), "-", name, "-", interval}));
  document_.set_attribute(op, "interval", interval);
  document_.set_attribute(op, "name", name);
  if (timeout) document_.set_attribute(op, "timeout", *timeout);
  return *this;
}

GeneratedResource& GeneratedResource::add_set(std::string_view kind,
                                              std::initializer_list<Pair> pairs) {
  Element* set = nullptr;
  for (const auto& [name, value] : pairs) {
    if (!value) continue;
    if (set == nullptr) {
      set = &document_.append_child(element_, kind);
      document_.set_attribute(*set, "id", concat({element_.id(), "-", kind}));
    }
    Element& pair = document_.append_child(*set, "nvpair");
    document_.set_attribute(pair, "id", concat({set->id(), "-", name}));
    document_.set_attribute(pair, "name", name);
    document_.set_attribute(pair, "value", *value);
  }
  return *this;
}

}  // namespace forebeat
