#include "engine/outcome/attribute_merger.h"

#include <algorithm>
#include <array>

#include "engine/base/xml_name.h"
#include "engine/cib/cluster_options.h"

namespace forebeat {
namespace {

bool by_name(const NameValue& a, const NameValue& b) { return a.name < b.name; }

}  // namespace

std::span<const NameValue> AttributeMerger::merge(const GraphAction& action) {
  merged_.assign({{"crm_feature_set", kFeatureSet}});
  if (action.resource != nullptr) add_weaker(sorted_parameters(action.resource->identity));
  add_parameters(action.attributes);
  add_meta(action);
  return merged_;
}

void AttributeMerger::add_parameters(const AttributeSources& sources) {
  const auto [of_operation, of_resource] = sources.parameters;
  if (of_operation != nullptr) add_weaker(sorted_parameters(*of_operation));
  if (sources.address) add_weaker(std::array{NameValue{"addr", *sources.address}});
  if (of_resource != nullptr) add_weaker(sorted_parameters(*of_resource));
}

void AttributeMerger::add_meta(const GraphAction& action) {
  const AttributeSources& sources = action.attributes;
  if (action.node) {
    add_weaker(std::array{NameValue{"CRM_meta_on_node", *action.node},
                          NameValue{"CRM_meta_on_node_uuid", action.node_id}});
  }
  for (const NameValues* table : sources.meta) {
    if (table != nullptr) add_weaker(sorted_meta(*table));
  }
  const auto add = [&](std::string_view name, MaybeText value) {
    if (value) add_weaker(std::array{NameValue{name, *value}});
  };
  add("CRM_meta_container_attribute_target", sources.attribute_target);
  add("CRM_meta_physical_host", sources.physical_host);
}

const AttributeMerger::Layer& AttributeMerger::sorted_parameters(const NameValues& table) {
  static const Layer kEmpty;
  if (table.empty()) return kEmpty;
  const auto [entry, is_new] = parameter_layers_.try_emplace(&table, table.begin(), table.end());
  if (!is_new) return entry->second;
  std::ranges::sort(entry->second, by_name);
  has_met_odd_names_ |= !std::ranges::all_of(table, is_xml_name, &NameValue::name);
  return entry->second;
}

const AttributeMerger::Layer& AttributeMerger::sorted_meta(const NameValues& table) {
  const auto [entry, is_new] = meta_layers_.try_emplace(&table);
  if (is_new) entry->second = translate_meta(table);
  return entry->second;
}

AttributeMerger::Layer AttributeMerger::translate_meta(const NameValues& table) {
  Layer layer;
  layer.reserve(table.size());
  for (const auto& [configured, value] : table) {
    const std::string_view name = meta_name(configured);
    if (!name.empty()) layer.push_back({name, value});
  }
  // "a-b" and "a_b" come to the same name.
  std::ranges::sort(layer, [](const NameValue& a, const NameValue& b) {
    return std::tie(a.name, a.value) < std::tie(b.name, b.value);
  });
  layer.erase(std::ranges::unique(layer, {}, &NameValue::name).begin(), layer.end());
  return layer;
}

// Empty for a name that is not passed on.
std::string_view AttributeMerger::meta_name(std::string_view configured) {
  const auto [entry, is_new] = meta_names_.try_emplace(configured);
  if (is_new && configured.find_first_of("#:") == std::string_view::npos) {
    std::string name = concat({"CRM_meta_", configured});
    std::ranges::replace(name, '-', '_');
    entry->second = text_.keep(name);
    has_met_odd_names_ |= !is_xml_name(name);
  }
  return entry->second;
}

void AttributeMerger::add_weaker(std::span<const NameValue> layer) {
  if (layer.empty()) return;
  spare_.clear();
  // std::set_union would compare most pairs twice.
  auto next = merged_.begin();
  for (const NameValue& weaker : layer) {
    int order = 1;
    for (; next != merged_.end() && (order = next->name.compare(weaker.name)) < 0; ++next) {
      spare_.push_back(*next);
    }
    if (order != 0) spare_.push_back(weaker);
  }
  spare_.insert(spare_.end(), next, merged_.end());
  merged_.swap(spare_);
}

std::string_view digest_of(const GraphAction& action, DigestCache& digests) {
  const AttributeSources& sources = action.attributes;
  NameValues counted;
  const auto add_all = [&](const NameValues* table) {
    if (table == nullptr) return;
    for (const auto& [name, value] : *table) {
      if (is_digested_parameter(name)) counted.add(name, value);
    }
  };
  add_all(sources.parameters[0]);
  if (sources.address) counted.add("addr", *sources.address);
  add_all(sources.parameters[1]);
  const MaybeText timeout = action.meta("timeout");
  if (action.interval > 0 && timeout) counted.add("CRM_meta_timeout", *timeout);
  return digests.of({counted.begin(), counted.end()});
}

}  // namespace forebeat
