#pragma once

#include <initializer_list>
#include <string_view>

#include "engine/model/working_set.h"

namespace forebeat {

// Writes the XML of a resource that a guest or a bundle implies, so that it can be read like any.
class GeneratedResource {
 public:
  struct Pair {
    std::string_view name;
    MaybeText value;  // An absent one is left out.
  };

  GeneratedResource(WorkingSet& cluster, std::string_view kind, std::string_view id);

  GeneratedResource& ocf_agent(std::string_view provider, std::string_view type);
  GeneratedResource& meta_attributes(std::initializer_list<Pair> pairs);
  GeneratedResource& parameters(std::initializer_list<Pair> pairs);
  GeneratedResource& operation(std::string_view name, std::string_view interval,
                               MaybeText timeout = std::nullopt);

  const Element& element() const { return element_; }

 private:
  GeneratedResource& add_set(std::string_view kind, std::initializer_list<Pair> pairs);

  Document& document_;
  Element& element_;
  Element* operations_ = nullptr;
};

}  // namespace forebeat
