#include "engine/cib/schema/grammar.h"

#include <algorithm>
#include <array>
#include <span>
#include <unordered_map>

#include "engine/base/rules.h"

namespace forebeat::grammar {
namespace {

// An element, in words that are separated by spaces.
//
// An attribute is NAME, then ? if it is optional, then :TYPE or =KEYWORD,KEYWORD unless it is text.
// A child is NAME, then * if it may repeat. A choice is forms separated by |, each of which lists
// attributes and <children>, with ? after the optional ones; choices are separated by ;.
struct Definition {
  std::string_view names;
  std::string_view attributes;
  std::string_view children;
  std::string_view needs_one_of;
  std::string_view choices;
};

constexpr auto kDefinitions = std::to_array<Definition>({
    {"cib",
     "validate-with admin_epoch:count epoch:count num_updates:count have-quorum?:boolean "
     "no-quorum-panic?:boolean remote-tls-port?:count remote-clear-port?:count crm_feature_set? "
     "dc-uuid? execution-date? cib-last-written? update-origin? update-client? update-user?",
     "configuration status", "configuration"},
    {"configuration", "",
     "crm_config nodes resources constraints rsc_defaults op_defaults fencing-topology tags acls "
     "alerts"},
    {"crm_config", "", "cluster_property_set*"},
    {"rsc_defaults op_defaults", "", "meta_attributes*"},

    {"cluster_property_set instance_attributes meta_attributes utilization",
     "id:id id-ref?:reference score?:score", "nvpair* rule"},
    {"nvpair", "id:id name value id-ref?:reference"},
    {"rule", "id:id id-ref?:reference boolean-op?=and,or role? score?:score score-attribute?",
     "expression* date_expression* rsc_expression* op_expression* rule*",
     "expression date_expression rsc_expression op_expression rule", "score? | score-attribute?"},
    {"expression",
     "id:id attribute operation=eq,ne,lt,lte,gt,gte,defined,not_defined value? "
     "type?=string,integer,number,version value-source?=literal,param,meta"},
    {"date_expression", "id:id operation=in_range,gt,lt,date_spec start? end?",
     "duration date_spec"},
    {"date_spec",
     "id:id years? months? monthdays? hours? minutes? seconds? yeardays? yearsdays? weekyears? "
     "weeks? weekdays?"},
    {"duration",
     "id:id years? months? weeks? days? hours? minutes? seconds? monthdays? weekdays? yearsdays? "
     "weekyears? moon?"},
    {"rsc_expression", "id:id class? provider? type?"},
    {"op_expression", "id:id name interval?"},

    {"nodes", "", "node*"},
    {"node", "id uname type?=member,remote score?:score description?",
     "instance_attributes* utilization*"},

    {"resources", "", "primitive* group* clone* bundle* template*"},
    {"primitive",
     "id:id class?=ocf,lsb,heartbeat,stonith,service,systemd provider? type? template?:reference "
     "description?",
     "instance_attributes* meta_attributes* utilization* operations", "",
     "class type provider? | template"},
    {"template",
     "id:id class=ocf,lsb,heartbeat,stonith,service,systemd provider? type description?",
     "instance_attributes* meta_attributes* utilization* operations"},
    {"operations", "id?:id id-ref?:reference", "op*"},
    {"op",
     "id:id name interval timeout? role?:role "
     "on-fail?=ignore,block,demote,stop,restart,standby,fence,restart-container start-delay? "
     "interval-origin? enabled?:boolean record-pending?:boolean description?",
     "instance_attributes* meta_attributes*", "", "start-delay? | interval-origin?"},
    {"group", "id:id description?", "primitive* instance_attributes* meta_attributes*",
     "primitive"},
    {"clone", "id:id description?", "primitive group instance_attributes* meta_attributes*", "",
     "<primitive> | <group>"},
    {"bundle", "id:id description?",
     "docker podman network storage primitive instance_attributes* meta_attributes*", "",
     "<docker> | <podman>"},
    {"docker podman",
     "image replicas?:integer replicas-per-host?:integer promoted-max?:integer run-command? "
     "network? options?"},
    {"network",
     "ip-range-start? host-interface? control-port?:integer host-netmask?:integer "
     "add-host?:boolean",
     "port-mapping*"},
    {"port-mapping", "id:id port?:integer internal-port?:integer range?:ports", "", "",
     "port internal-port? | range"},
    {"storage", "", "storage-mapping*"},
    {"storage-mapping", "id:id source-dir? source-dir-root? target-dir options?", "", "",
     "source-dir | source-dir-root"},

    {"constraints", "", "rsc_location* rsc_colocation* rsc_order* rsc_ticket*"},
    {"rsc_location",
     "id:id rsc?:reference node? score?:score rsc-pattern? role?:role "
     "resource-discovery?=always,never,exclusive",
     "rule resource_set*", "",
     "rsc role? | rsc-pattern role? | <resource_set> ; node score | <rule>"},
    {"rsc_colocation",
     "id:id rsc?:reference with-rsc?:reference score?:score rsc-role?:role with-rsc-role?:role "
     "node-attribute? influence?",
     "resource_set*", "", "rsc with-rsc rsc-role? with-rsc-role? node-attribute? | <resource_set>"},
    {"rsc_order",
     "id:id first?:reference then?:reference first-action?:action then-action?:action kind?:kind "
     "score?:score symmetrical?:boolean require-all?:boolean",
     "resource_set*", "",
     "first then first-action? then-action? | <resource_set> ; score? | kind?"},
    {"rsc_ticket",
     "id:id ticket rsc?:reference rsc-role?:role loss-policy?=stop,demote,fence,freeze",
     "resource_set*", "", "rsc rsc-role? | <resource_set>"},
    {"resource_set",
     "id:id id-ref?:reference sequential?:boolean require-all?:boolean ordering?=group,listed "
     "action?:action role?:role score?:score kind?:kind",
     "resource_ref*", "resource_ref", "score? | kind?"},
    {"resource_ref role", "id:reference"},

    {"tags", "", "tag*"},
    {"tag", "id:id", "obj_ref*", "obj_ref"},
    {"obj_ref", "id"},
    {"fencing-topology", "", "fencing-level*"},
    {"fencing-level",
     "id:id index=1,2,3,4,5,6,7,8,9 devices:devices target? target-pattern? target-attribute? "
     "target-value?",
     "", "", "target | target-pattern | target-attribute target-value"},

    {"alerts", "", "alert*"},
    {"alert", "id:id path description?", "instance_attributes* meta_attributes* select recipient*"},
    {"recipient", "id:id value description?", "instance_attributes* meta_attributes*"},
    {"select", "", "select_nodes select_fencing select_resources select_attributes"},
    {"select_nodes select_fencing select_resources"},
    {"select_attributes", "", "attribute*"},
    {"attribute", "id:id name"},
    {"acls", "", "acl_target* acl_group* acl_role*"},
    {"acl_target", "id name?", "role*"},
    {"acl_group", "id:id name?", "role*"},
    {"acl_role", "id:id description?", "acl_permission*"},
    {"acl_permission",
     "id:id kind=read,write,deny xpath? reference?:reference object-type? attribute? description?",
     "", "", "xpath | reference | object-type attribute?"},
});

// What schema 3 has and 4.0 has not. An attribute or child replaces one of the same name, and
// choices replace all of the element's.
constexpr auto kAdditionsOf3 = std::to_array<Definition>({
    {"date_spec", "moon?"},
    {"node", "type?=member,remote,ping"},
    {"primitive template", "class?=ocf,lsb,heartbeat,stonith,service,systemd,upstart,nagios"},
    {"bundle", "", "rkt", "", "<docker> | <podman> | <rkt>"},
    {"rkt",
     "image replicas?:integer replicas-per-host?:integer promoted-max?:integer run-command? "
     "network? options?"},
    {"rsc_location", "", "rule* lifetime"},
    {"rsc_colocation rsc_order", "", "lifetime"},
    {"lifetime", "", "rule*"},
    {"fencing-level", "index?:count"},
});

struct NamedType {
  std::string_view name;
  Type type;
  std::string_view keywords;
};

constexpr auto kTypes = std::to_array<NamedType>({
    {"id", Type::kId},
    {"reference", Type::kReference},
    {"boolean", Type::kBoolean},
    {"score", Type::kScore},
    {"integer", Type::kInteger},
    {"count", Type::kCount},
    {"devices", Type::kDeviceList},
    {"ports", Type::kPortRange},
    {"role", Type::kKeyword, "Stopped,Started,Promoted,Unpromoted,Master,Slave"},
    {"action", Type::kKeyword, "start,stop,promote,demote"},
    {"kind", Type::kKeyword, "Optional,Mandatory,Serialize"},
});

Words split(std::string_view text, char separator = ' ') {
  Words words;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find(separator), text.size());
    if (end > 0) words.push_back(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return words;
}

bool take_suffix(std::string_view& word, char suffix) {
  if (!word.ends_with(suffix)) return false;
  word.remove_suffix(1);
  return true;
}

void add_attribute(ElementRule& rule, std::string_view word) {
  const std::size_t mark = std::min(word.find_first_of(":="), word.size());
  AttributeRule attribute{word.substr(0, mark)};
  if (!take_suffix(attribute.name, '?')) rule.required_attributes.push_back(attribute.name);
  if (mark < word.size()) {
    const std::string_view detail = word.substr(mark + 1);
    const NamedType type = word[mark] == '=' ? NamedType{{}, Type::kKeyword, detail}
                                             : *std::ranges::find(kTypes, detail, &NamedType::name);
    attribute.type = type.type;
    attribute.keywords = split(type.keywords, ',');
  }
  rule.may_be_reference |= attribute.name == "id-ref" && rule.name != "operations";
  std::erase_if(rule.attributes,
                [&](const AttributeRule& old) { return old.name == attribute.name; });
  rule.attributes.push_back(std::move(attribute));
}

Choice parse_choice(std::string_view text) {
  Choice choice;
  for (const std::string_view names : split(text, '|')) {
    Form& form = choice.emplace_back();
    for (std::string_view name : split(names)) {
      Words& list = take_suffix(name, '?') ? form.optional : form.required;
      list.push_back(name);
    }
  }
  return choice;
}

void extend(ElementRule& rule, const Definition& definition) {
  if (!definition.needs_one_of.empty()) rule.needs_one_of = split(definition.needs_one_of);
  if (!definition.choices.empty()) rule.choices.clear();
  for (const std::string_view word : split(definition.attributes)) add_attribute(rule, word);
  for (std::string_view child : split(definition.children)) {
    Words& list = take_suffix(child, '*') ? rule.repeatable_children : rule.single_children;
    std::erase(rule.single_children, child);
    list.push_back(child);
  }
  for (const std::string_view choice : split(definition.choices, ';')) {
    rule.choices.push_back(parse_choice(choice));
  }
}

using Rules = std::unordered_map<std::string_view, ElementRule>;

Rules extended(Rules rules, std::span<const Definition> definitions) {
  for (const Definition& definition : definitions) {
    for (const std::string_view name : split(definition.names)) {
      extend(rules.try_emplace(name, ElementRule{.name = name}).first->second, definition);
    }
  }
  return rules;
}

const Rules& rules_of_4() {
  static const Rules kRules = extended({}, kDefinitions);
  return kRules;
}

const Rules& rules_of_3() {
  static const Rules kRules = extended(rules_of_4(), kAdditionsOf3);
  return kRules;
}

}  // namespace

const ElementRule* find_rule(std::string_view name, const Release& release) {
  const Rules& rules = release.has(Rule::kNoLastRewrite) ? rules_of_3() : rules_of_4();
  const auto found = rules.find(name);
  return found != rules.end() ? &found->second : nullptr;
}

}  // namespace forebeat::grammar
