#include "engine/testing/test_cib.h"

#include <algorithm>
#include <array>
#include <stdexcept>

#include "engine/base/digest.h"
#include "engine/cib/reader.h"
#include "engine/cib/writer.h"
#include "engine/cib/xml_parser.h"

namespace forebeat {
namespace {

constexpr std::string_view kOnline =
    R"( in_ccm="true" crmd="online" join="member" expected="member")";
constexpr std::string_view kOffline =
    R"( in_ccm="false" crmd="offline" join="down" expected="down")";
constexpr std::string_view kLost =
    R"( in_ccm="false" crmd="offline" join="down" expected="member")";
constexpr int kNotRunning = 7;

using Primitives = std::map<std::string_view, const Element*>;

std::string attribute(std::string_view name, std::string_view value) {
  std::string text = concat({" ", name, "=\""});
  append_xml_escaped(text, value);
  return text + '"';
}

std::string tag(std::string_view name, std::string_view attributes, std::string_view content) {
  return concat({"<", name, attributes, ">", content, "</", name, ">"});
}

template <typename Overrides>
std::string overridden(std::string_view attributes, const Overrides& overrides) {
  if (overrides.empty()) return std::string(attributes);
  const Document original = parse_document(tag("element", attributes, ""));
  std::string text;
  for (const Attribute& old : original.root().attributes()) {
    if (!overrides.contains(old.name())) text += attribute(old.name(), old.value());
  }
  for (const auto& [name, value] : overrides) text += attribute(name, value);
  return text;
}

std::string nvpair(std::string_view name, std::string_view value) {
  return tag("nvpair", attribute("name", name) + attribute("value", value), "");
}

std::string pair_set(std::string_view kind, std::string_view pairs) {
  return pairs.empty() ? "" : tag(kind, "", pairs);
}

bool needs_id(const Element& element) {
  constexpr auto kEndings = std::to_array<std::string_view>(
      {"nvpair", "_attributes", "utilization", "_set", "rule", "expression", "date_spec",
       "duration", "op", "_location", "_colocation", "_order", "_ticket", "-level", "-mapping"});
  return !element.attribute("id") && !element.attribute("id-ref") &&
         std::ranges::any_of(
             kEndings, [&](std::string_view ending) { return element.name().ends_with(ending); });
}

void complete(Document& document, Element& element, int& ids) {
  if (needs_id(element)) {
    document.set_attribute(element, "id", concat({element.name(), "-", std::to_string(++ids)}));
  }
  if (element.name() == "primitive" && !element.attribute("type") &&
      !element.attribute("template")) {
    document.set_attribute(element, "class", "ocf");
    document.set_attribute(element, "provider", "heartbeat");
    document.set_attribute(element, "type", "Dummy");
  }
  for (const Element* child : element.children()) {
    complete(document, document.edit_child(element, *child), ids);
  }
}

Document completed(std::string_view xml) {
  Document document = parse_document(xml);
  int ids = 0;
  complete(document, document.edit_root(), ids);
  return document;
}

void collect_primitives(const Element& element, Primitives& primitives) {
  if (element.name() == "primitive") primitives[element.id()] = &element;
  for (const Element* child : element.children()) collect_primitives(*child, primitives);
}

std::string agent_attributes(const Element* primitive) {
  if (primitive == nullptr || !primitive->attribute("type")) {
    return R"( class="ocf" provider="heartbeat" type="Dummy")";
  }
  std::string text;
  for (const std::string_view name : {"class", "provider", "type"}) {
    if (const MaybeText value = primitive->attribute(name)) text += attribute(name, *value);
  }
  return text;
}

std::string digest_of(const Element* primitive, IntervalMs interval) {
  std::vector<NameValue> parameters;
  if (interval != 0) parameters.push_back({"CRM_meta_timeout", "20000"});
  if (primitive == nullptr) return digest_parameters(parameters);
  for (const Element* set : primitive->children("instance_attributes")) {
    for (const Element* pair : set->children("nvpair")) {
      parameters.push_back(
          {pair->attribute("name").value_or(""), pair->attribute("value").value_or("")});
    }
  }
  return digest_parameters(parameters);
}

}  // namespace

TestCib::TestCib(const std::vector<std::string>& nodes)
    : cib_attributes_{{"validate-with", "pacemaker-4.0"},
                      {"crm_feature_set", "3.20.1"},
                      {"admin_epoch", "0"},
                      {"epoch", "1"},
                      {"num_updates", "0"},
                      {"have-quorum", "1"},
                      {"dc-uuid", "1"},
                      {"execution-date", std::to_string(kNow)}},
      options_{{"stonith-enabled", "false"}} {
  for (const std::string& name : nodes)
    nodes_.push_back({.name = name, .state = std::string(kOnline)});
}

TestCib& TestCib::cib_attribute(std::string_view name, std::string_view value) {
  cib_attributes_[std::string(name)] = value;
  return *this;
}

TestCib& TestCib::option(std::string_view name, std::string_view value) {
  options_[std::string(name)] = value;
  return *this;
}

TestCib& TestCib::fencing() {
  return option("stonith-enabled", "true")
      .resources(R"(<primitive id="fence" class="stonith" type="fence_dummy"/>)");
}

TestCib& TestCib::primitive(std::string_view id, std::initializer_list<NameValue> meta) {
  std::string pairs;
  for (const auto& [name, value] : meta) pairs += nvpair(name, value);
  return resources(tag("primitive", attribute("id", id), pair_set("meta_attributes", pairs)));
}

TestCib& TestCib::resources(std::string_view xml) {
  resources_ += xml;
  return *this;
}

TestCib& TestCib::constraints(std::string_view xml) {
  constraints_ += xml;
  return *this;
}

TestCib& TestCib::configuration(std::string_view xml) {
  other_sections_ += xml;
  return *this;
}

TestCib& TestCib::node_xml(std::string_view node, std::string_view xml) {
  node_named(node).xml += xml;
  return *this;
}

TestCib& TestCib::node_attribute(std::string_view node, std::string_view name,
                                 std::string_view value) {
  node_named(node).attributes += nvpair(name, value);
  return *this;
}

TestCib& TestCib::transient_attribute(std::string_view node, std::string_view name,
                                      std::string_view value) {
  node_named(node).transient_attributes += nvpair(name, value);
  return *this;
}

TestCib& TestCib::offline(std::string_view node) {
  node_named(node).state = kOffline;
  return *this;
}

TestCib& TestCib::lost(std::string_view node) {
  node_named(node).state = kLost;
  return *this;
}

TestCib& TestCib::membership(std::string_view node, std::string_view attributes) {
  node_named(node).state = concat({" ", attributes});
  return *this;
}

TestCib& TestCib::remote_state(std::string_view node) {
  nodes_.push_back({.name = std::string(node), .state = R"( remote_node="true")", .remote = true});
  return *this;
}

TestCib& TestCib::status(std::string_view xml) {
  other_status_ += xml;
  return *this;
}

TestCib& TestCib::with(std::string_view name, std::string_view value) {
  node_named(latest_node_).history.back().overrides[std::string(name)] = value;
  return *this;
}

TestCib& TestCib::with_on_resource(std::string_view name, std::string_view value) {
  Node& node = node_named(latest_node_);
  node.resource_overrides[node.history.back().resource][std::string(name)] = value;
  return *this;
}

TestCib& TestCib::running(std::string_view resource, std::string_view node) {
  return result(resource, node, "start", 0, 0);
}

TestCib& TestCib::promoted(std::string_view resource, std::string_view node) {
  return result(resource, node, "promote", 0, 0);
}

TestCib& TestCib::result(std::string_view resource, std::string_view node,
                         std::string_view operation, IntervalMs interval, int rc, int expected_rc) {
  node_named(node).history.push_back(
      {std::string(resource), std::string(operation), interval, rc, expected_rc});
  latest_node_ = node;
  return *this;
}

TestCib& TestCib::probed() {
  probed_ = true;
  return *this;
}

std::string TestCib::xml() const {
  const Document resources = completed(tag("resources", "", resources_));
  std::string states = other_status_;
  for (const Node& node : nodes_) states += state_xml(node, resources.root());
  std::string attributes;
  for (const auto& [name, value] : cib_attributes_) attributes += attribute(name, value);
  return to_xml(completed(tag("cib", attributes, configuration_xml() + tag("status", "", states))));
}

Document TestCib::document() const { return read_cib(xml()).document; }

TestCib::Node& TestCib::node_named(std::string_view name) {
  const auto node = std::ranges::find(nodes_, name, &Node::name);
  if (node == nodes_.end()) throw std::invalid_argument(concat({"no test node is called ", name}));
  return *node;
}

std::string TestCib::configuration_xml() const {
  std::string options;
  for (const auto& [name, value] : options_) options += nvpair(name, value);
  std::string nodes;
  int id = 0;
  for (const Node& node : nodes_) {
    if (node.remote) continue;
    nodes += tag("node", attribute("id", std::to_string(++id)) + attribute("uname", node.name),
                 pair_set("instance_attributes", node.attributes) + node.xml);
  }
  const std::string option_set =
      tag("cluster_property_set", attribute("id", "cib-bootstrap-options"), options);
  return tag("configuration", "",
             concat({tag("crm_config", "", option_set), tag("nodes", "", nodes),
                     tag("resources", "", resources_), tag("constraints", "", constraints_),
                     other_sections_}));
}

std::string TestCib::state_xml(const Node& node, const Element& resources) const {
  Primitives primitives;
  collect_primitives(resources, primitives);
  const auto definition = [&](std::string_view name) {
    const auto found = primitives.find(name.substr(0, name.find(':')));
    return found != primitives.end() ? found->second : nullptr;
  };
  std::map<std::string, std::string> entries;
  int call = 0;
  for (const Result& result : node.history) {
    entries[result.resource] += result_xml(result, node.name, ++call, definition(result.resource));
  }
  if (probed_ && node.state == kOnline) {
    for (const auto& [id, primitive] : primitives) {
      const Result probe{std::string(id), "monitor", 0, kNotRunning, kNotRunning};
      entries.try_emplace(probe.resource, result_xml(probe, node.name, ++call, primitive));
    }
  }
  std::string history;
  for (const auto& [id, results] : entries) {
    const auto overrides = node.resource_overrides.find(id);
    const std::string attributes = attribute("id", id) + agent_attributes(definition(id));
    history +=
        tag("lrm_resource",
            overrides == node.resource_overrides.end() ? attributes
                                                       : overridden(attributes, overrides->second),
            results);
  }
  const std::string id =
      attribute("id", node.remote ? node.name : std::to_string(&node - nodes_.data() + 1));
  return tag(
      "node_state", concat({id, attribute("uname", node.name), node.state}),
      tag("transient_attributes", id, pair_set("instance_attributes", node.transient_attributes)) +
          tag("lrm", id, tag("lrm_resources", "", history)));
}

std::string TestCib::result_xml(const Result& result, std::string_view node, int call,
                                const Element* primitive) {
  const std::string rc = std::to_string(result.rc);
  const std::string key =
      concat({result.resource, "_", result.operation, "_", std::to_string(result.interval)});
  const std::string transition =
      concat({std::to_string(call), ":1:", std::to_string(result.expected_rc),
              ":00000000-0000-4000-8000-000000000000"});
  const std::string id =
      result.rc == result.expected_rc ? key : result.resource + "_last_failure_0";
  return tag(
      "lrm_rsc_op",
      overridden(
          concat({attribute("id", id), attribute("operation_key", key),
                  attribute("operation", result.operation), attribute("crm_feature_set", "3.20.1"),
                  attribute("transition-key", transition),
                  attribute("transition-magic", concat({"0:", rc, ";", transition})),
                  attribute("on_node", node), attribute("call-id", std::to_string(call)),
                  attribute("rc-code", rc), attribute("op-status", "0"),
                  attribute("interval", std::to_string(result.interval)),
                  attribute("last-rc-change", std::to_string(kNow - 60)),
                  attribute("op-digest", digest_of(primitive, result.interval))}),
          result.overrides),
      "");
}

Document parse_document(std::string_view xml) {
  Diagnostics ignored;
  return parse_xml(xml, ignored).document;
}

std::string codes_of(const std::vector<Diagnostic>& diagnostics) {
  std::string codes;
  for (const Diagnostic& diagnostic : diagnostics) {
    codes += concat({codes.empty() ? "" : " ", diagnostic.code});
  }
  return codes;
}

}  // namespace forebeat
