#include "engine/world/agents/memory.h"

#include <algorithm>
#include <iterator>

#include "absl/hash/hash.h"
#include "engine/world/agents/catalogue.h"
#include "engine/world/agents/service.h"

namespace forebeat::world::agents {

Site* Service::site_on(std::string_view node) {
  const auto found = std::ranges::find(sites, node, &Site::node);
  return found == sites.end() ? nullptr : &*found;
}

const Site* Service::site_on(std::string_view node) const {
  const auto found = std::ranges::find_if(
      sites, [&](const Site& site) { return site.node == node || site.guest == node; });
  return found == sites.end() ? nullptr : &*found;
}

Memory::Memory(Catalogue catalogue)
    : catalogue_(std::make_shared<const Catalogue>(std::move(catalogue))) {}

std::string Memory::why(std::string_view node, std::string_view attribute,
                        std::string_view value) const {
  for (const auto& [id, service] : services()) {
    if (std::ranges::count(service->attributes, attribute) == 0) continue;
    const Site* site = std::as_const(*service).site_on(node);
    if (site == nullptr) continue;
    for (const Note& note : site->notes) {
      if (note.attribute == attribute && note.value == value) return note.sentence;
    }
  }
  return {};
}

std::string Memory::refusal(std::string_view resource, std::string_view node) const {
  const Service* service = find(resource);
  const Site* site = service != nullptr ? service->site_on(node) : nullptr;
  return site != nullptr ? site->refusal : "";
}

std::vector<Repair> Memory::repairs() const {
  std::vector<Repair> all;
  for (const auto& [id, service] : services()) {
    all.insert(all.end(), service->repairs.begin(), service->repairs.end());
  }
  return all;
}

std::vector<KeptAttribute> Memory::kept_attributes() const {
  std::vector<KeptAttribute> all;
  for (const auto& [id, service] : services()) {
    for (const std::string& name : service->attributes) all.push_back({name, id});
  }
  return all;
}

bool Memory::is_modelled(std::string_view resource) const {
  const Service* service = find(resource);
  return service != nullptr && service->model != default_model();
}

void Memory::take_node(const Memory& other, std::string_view node) {
  for (const auto& [id, theirs] : other.services()) {
    const Service* ours = find(id);
    const Site* site = std::as_const(*theirs).site_on(node);
    if (ours == nullptr || ours == theirs.get() || ours->model != theirs->model || site == nullptr)
      continue;
    Service& service = edit(id);
    if (Site* place = service.site_on(site->node)) *place = *site;
    service.awake = true;
  }
  const auto is_there = [&](const auto& entry) { return entry.first.first == node; };
  std::erase_if(shared_, is_there);
  std::ranges::copy_if(other.shared_, std::inserter(shared_, shared_.end()), is_there);
}

std::size_t Memory::signature() const {
  std::size_t hash = absl::HashOf(shared_);
  for (const auto& [id, service] : services()) {
    for (const Site& site : service->sites) hash = absl::HashOf(hash, site.slots);
  }
  return hash;
}

bool Memory::operator==(const Memory& other) const {
  const auto is_same = [](const auto& a, const auto& b) {
    return a.second == b.second || *a.second == *b.second;
  };
  return catalogue_ == other.catalogue_ && shared_ == other.shared_ &&
         std::ranges::equal(services(), other.services(), is_same);
}

const Catalogue& Memory::catalogue() const {
  static const Catalogue kBuiltIn;
  return catalogue_ ? *catalogue_ : kBuiltIn;
}

const Memory::Services& Memory::services() const {
  static const Services kNone;
  return services_ ? *services_ : kNone;
}

const Service* Memory::find(std::string_view id) const {
  const auto found = services().find(id);
  return found == services().end() ? nullptr : found->second.get();
}

Memory::Services& Memory::own_services() {
  if (services_.use_count() != 1) services_ = std::make_shared<Services>(services());
  return *services_;
}

Service& Memory::edit(std::string_view id) {
  std::shared_ptr<Service>& service = own_services().find(id)->second;
  if (service.use_count() > 1) service = std::make_shared<Service>(*service);
  return *service;
}

void Memory::put(Service service) {
  std::shared_ptr<Service>& place = own_services()[service.id];
  place = std::make_shared<Service>(std::move(service));
}

void Memory::erase(std::string_view id) {
  Services& all = own_services();
  all.erase(all.find(id));
}

}  // namespace forebeat::world::agents
