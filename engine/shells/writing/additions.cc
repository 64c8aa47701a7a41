#include "engine/shells/writing/additions.h"

#include <algorithm>
#include <optional>

#include "engine/shells/settings.h"
#include "engine/shells/writing/command_line.h"

namespace forebeat::shells {
namespace {

using MaybeCommand = std::optional<CommandLine>;

bool has_only(const Element& element, std::initializer_list<std::string_view> names) {
  return element.children().empty() &&
         std::ranges::all_of(element.attributes(),
                             [&](const Attribute& each) { return is_one_of(each.name(), names); });
}

std::string_view text_of(const Element& element, std::string_view name) {
  return element.attribute(name).value_or("");
}

void add_pairs(CommandLine& line, const Element& element,
               std::initializer_list<std::string_view> names) {
  for (const std::string_view name : names) {
    if (const MaybeText value = element.attribute(name)) line.pair(name, *value);
  }
}

std::string_view role_for(const Dialect& dialect, std::string_view role) {
  const bool is_old = dialect.has_old_roles || dialect.has_old_pcs;
  if (is_promoted_role(role)) return is_old ? "Master" : "Promoted";
  if (role == "Slave" || role == "Unpromoted") return is_old ? "Slave" : "Unpromoted";
  return role;
}

class ConstraintWriter {
 public:
  ConstraintWriter(const Element& constraint, Language language, const Dialect& dialect)
      : constraint_(constraint), is_pcs_(language == Language::kPcs), dialect_(dialect) {}

  MaybeCommand write() const {
    if (constraint_.name() == "rsc_location") return location();
    if (constraint_.name() == "rsc_colocation") return colocation();
    return constraint_.name() == "rsc_order" ? order() : std::nullopt;
  }

 private:
  std::string_view operator[](std::string_view name) const { return text_of(constraint_, name); }

  CommandLine& add_score(CommandLine& line) const {
    return dialect_.has_new_pcs ? line.pair("score", (*this)["score"])
                                : line.add({(*this)["score"]});
  }

  // "db:Promoted".
  std::string crm_end(const std::string& name, const std::string& ending) const {
    const std::string_view qualifier = role_for(dialect_, (*this)[name + ending]);
    return concat({(*this)[name], qualifier.empty() ? "" : ":", qualifier});
  }

  std::string crm_score() const { return concat({(*this)["score"], ":"}); }

  MaybeCommand location() const {
    if (!has_only(constraint_, {"id", "rsc", "node", "score", "resource-discovery"}))
      return std::nullopt;
    CommandLine line(is_pcs_ ? "pcs constraint location add" : "crm configure location");
    line.add({constraint_.id(), (*this)["rsc"]});
    if (is_pcs_) add_score(line.add({(*this)["node"]}));
    add_pairs(line, constraint_, {"resource-discovery"});
    return is_pcs_ ? line : line.add({crm_score(), (*this)["node"]});
  }

  MaybeCommand colocation() const {
    if (!has_only(constraint_, {"id", "rsc", "with-rsc", "score", "rsc-role", "with-rsc-role",
                                "node-attribute"}) ||
        !constraint_.attribute("score")) {
      return std::nullopt;
    }
    CommandLine line(is_pcs_ ? "pcs constraint colocation add" : "crm configure colocation");
    if (is_pcs_) {
      for (const std::string end : {"rsc", "with-rsc"}) {
        if (end != "rsc") line.add({"with"});
        if (const MaybeText role = constraint_.attribute(end + "-role"))
          line.add({role_for(dialect_, *role)});
        line.add({(*this)[end]});
      }
      add_score(line).pair("id", constraint_.id());
    } else {
      line.add(
          {constraint_.id(), crm_score(), crm_end("rsc", "-role"), crm_end("with-rsc", "-role")});
    }
    add_pairs(line, constraint_, {"node-attribute"});
    return line;
  }

  MaybeCommand order() const {
    if (!has_only(constraint_,
                  {"id", "first", "then", "first-action", "then-action", "kind", "symmetrical"})) {
      return std::nullopt;
    }
    CommandLine line(is_pcs_ ? "pcs constraint order" : "crm configure order");
    if (is_pcs_) {
      const std::string_view first = constraint_.attribute("first-action").value_or("start");
      line.add({first, (*this)["first"], "then",
                constraint_.attribute("then-action").value_or(first), (*this)["then"]});
      add_pairs(line, constraint_, {"kind", "id"});
    } else {
      line.add({constraint_.id()});
      if (const MaybeText kind = constraint_.attribute("kind")) line.add({concat({*kind, ":"})});
      line.add({crm_end("first", "-action"), crm_end("then", "-action")});
    }
    add_pairs(line, constraint_, {"symmetrical"});
    return line;
  }

  const Element& constraint_;
  bool is_pcs_;
  const Dialect& dialect_;
};

// Writes XML on one line, between a shell's single quotes.
class InlineXml {
 public:
  explicit InlineXml(const SecretFilter& secrets) : secrets_(secrets) {}

  std::string write(const Element& element) && {
    append(element, false);
    return "'" + text_ + "'";
  }

 private:
  void append(const Element& element, bool is_parameter, bool is_in_node = false) {
    text_ += concat({"<", element.name()});
    for (const Attribute& attribute : element.attributes()) {
      text_ += concat({" ", attribute.name(), "=\""});
      append_value(element, attribute, is_parameter);
      text_ += '"';
    }
    text_ += element.children().empty() ? "/>" : ">";
    // The instance attributes of a node are no parameters.
    const bool holds_parameters = element.name() == kParameters && !is_in_node;
    for (const Element* child : element.children())
      append(*child, holds_parameters, element.name() == "node");
    if (!element.children().empty()) text_ += concat({"</", element.name(), ">"});
  }

  void append_value(const Element& element, const Attribute& attribute, bool is_parameter) {
    const bool is_pair = element.name() == "nvpair" && attribute.name() == "value";
    const std::string_view name = is_pair ? text_of(element, "name") : attribute.name();
    std::string_view shown = attribute.value();
    if (is_pair) shown = SecretFilter::setting(name, shown);
    if ((is_pair && is_parameter) || is_one_of(attribute.name(), {"options", "run-command"})) {
      shown = secrets_.parameter(name, attribute.value());
    }
    if (shown != attribute.value()) {
      text_ += "'" + variable_for(name) + "'";
      return;
    }
    std::string escaped;
    append_xml_escaped(escaped, shown);
    for (const char c : escaped) text_ += c == '\'' ? std::string("&apos;") : std::string(1, c);
  }

  const SecretFilter& secrets_;
  std::string text_;
};

}  // namespace

std::string inline_xml(const Element& element, const SecretFilter& secrets) {
  return InlineXml(secrets).write(element);
}

std::string cibadmin_to_add(const Element& element, const SecretFilter& secrets) {
  return concat({"cibadmin --create --scope ",
                 element.name().starts_with("rsc_") ? "constraints" : "resources", " --xml-text ",
                 inline_xml(element, secrets)});
}

std::string command_to_add(const Element& element, Language language, const Dialect& dialect,
                           const SecretFilter& secrets) {
  if (const MaybeCommand own = ConstraintWriter(element, language, dialect).write())
    return own->text();
  return cibadmin_to_add(element, secrets);
}

}  // namespace forebeat::shells
