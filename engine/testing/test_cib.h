#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/diagnostics.h"
#include "engine/base/name_values.h"
#include "engine/base/values.h"
#include "engine/cib/document.h"

namespace forebeat {

// Writes a small, valid CIB for a test:
//
//   TestCib().primitive("web").running("web", "node1")
//       .constraints(R"(<rsc_location rsc="web" node="node2" score="50"/>)").document()
//
// The nodes are online and have quorum, the first is the DC, and fencing is off until fencing() is
// called. Elements that need an id and lack one are given one.
class TestCib {
 public:
  static constexpr EpochSeconds kNow = 1'767'225'600;  // 2026-01-01, the CIB's execution-date.

  explicit TestCib(const std::vector<std::string>& nodes = {"node1", "node2"});

  TestCib& cib_attribute(std::string_view name, std::string_view value);
  TestCib& option(std::string_view name, std::string_view value);
  // Enables fencing, with a device called "fence".
  TestCib& fencing();

  // An ocf:heartbeat:Dummy with these meta-attributes.
  TestCib& primitive(std::string_view id, std::initializer_list<NameValue> meta = {});
  // Each of these appends XML to a section. A primitive that names no agent is a Dummy.
  TestCib& resources(std::string_view xml);
  TestCib& constraints(std::string_view xml);
  TestCib& configuration(std::string_view xml);
  TestCib& node_xml(std::string_view node, std::string_view xml);

  TestCib& node_attribute(std::string_view node, std::string_view name, std::string_view value);
  TestCib& transient_attribute(std::string_view node, std::string_view name,
                               std::string_view value);
  TestCib& offline(std::string_view node);  // Cleanly shut down.
  TestCib& lost(std::string_view node);     // Gone while it was expected to be a member.
  // Replaces the XML attributes, such as in_ccm, that give the node's membership.
  TestCib& membership(std::string_view node, std::string_view attributes);
  // Gives a remote, guest or bundle node a <node_state>, so that it can have history.
  TestCib& remote_state(std::string_view node);
  // Appends XML, such as <tickets>, to the status section.
  TestCib& status(std::string_view xml);

  // History, in the order of the calls. Digests cover the primitive's own parameters.
  TestCib& running(std::string_view resource, std::string_view node);
  TestCib& promoted(std::string_view resource, std::string_view node);
  TestCib& result(std::string_view resource, std::string_view node, std::string_view operation,
                  IntervalMs interval, int rc, int expected_rc = 0);
  // Sets an XML attribute on the latest entry, or on its <lrm_resource>.
  TestCib& with(std::string_view name, std::string_view value);
  TestCib& with_on_resource(std::string_view name, std::string_view value);
  // Every primitive without history on an online node was found stopped there.
  TestCib& probed();

  std::string xml() const;
  // As read_cib gives it. Throws std::invalid_argument if that refuses it.
  Document document() const;

 private:
  using Attributes = std::map<std::string, std::string, std::less<>>;

  struct Result {
    std::string resource;
    std::string operation;
    IntervalMs interval = 0;
    int rc = 0;
    int expected_rc = 0;
    Attributes overrides;
  };

  struct Node {
    std::string name;
    std::string xml;
    std::string attributes;
    std::string transient_attributes;
    std::string state;
    bool remote = false;
    std::vector<Result> history;
    std::map<std::string, Attributes, std::less<>> resource_overrides;
  };

  Node& node_named(std::string_view name);
  std::string configuration_xml() const;
  std::string state_xml(const Node& node, const Element& resources) const;
  static std::string result_xml(const Result& result, std::string_view node, int call,
                                const Element* primitive);

  std::map<std::string, std::string, std::less<>> cib_attributes_;
  std::map<std::string, std::string, std::less<>> options_;
  std::vector<Node> nodes_;
  std::string resources_;
  std::string constraints_;
  std::string other_sections_;
  std::string other_status_;
  std::string latest_node_;
  bool probed_ = false;
};

// Any XML as a document, neither validated nor upgraded.
Document parse_document(std::string_view xml);

// The diagnostics' codes, joined by spaces.
std::string codes_of(const std::vector<Diagnostic>& diagnostics);

}  // namespace forebeat
