#include "engine/cib/secrets.h"

#include <arpa/inet.h>
#include <re2/re2.h>

#include <algorithm>

#include "engine/base/text.h"
#include "engine/base/values.h"
#include "engine/base/words.h"

namespace forebeat {
namespace {

// Found anywhere in a name.
constexpr std::string_view kSecretStems =
    "(pass|pwd|psk|secret|token|cred|community|key|auth|cookie|bearer|pw\\b|pw_)";

bool matches(std::string_view text, const RE2& pattern) {
  return RE2::FullMatch({text.data(), text.size()}, pattern);
}

bool holds(std::string_view text, const RE2& pattern) {
  return RE2::PartialMatch({text.data(), text.size()}, pattern);
}

// A longer run of digits is more likely a key than a quantity.
bool is_quantity(std::string_view word) {
  static const RE2 kQuantity(
      R"((?i)[-+]?(inf(inity)?|\d{1,12}(\.\d{1,6})?(%|[mu]?s(ec)?|m(in)?|hr?|d|[kmgt]i?b?)?))"
      R"(|P(\d{1,6}[YMWD])*(T(\d{1,6}[HMS])+)?)");
  return matches(word, kQuantity);
}

// With or without a prefix length or a port.
bool is_numeric_address(std::string_view word) {
  static const RE2 kIpv4OrMac(
      R"(\d{1,3}(\.\d{1,3}){3}([/:]\d{1,5})?|[[:xdigit:]]{2}(:[[:xdigit:]]{2}){5})");
  static const RE2 kIpv6(R"(\[?([[:xdigit:]:.]{2,45})(?:\]|\]:\d{1,5}|/\d{1,3})?)");
  std::string ipv6;
  in6_addr parsed{};
  return matches(word, kIpv4OrMac) || (RE2::FullMatch({word.data(), word.size()}, kIpv6, &ipv6) &&
                                       inet_pton(AF_INET6, ipv6.c_str(), &parsed) == 1);
}

// A host's name looks like any password, so only the parameter can say that it is one.
bool is_host_name(std::string_view name, std::string_view value) {
  static const RE2 kTakesHost(R"((?i)(.*[-_])?(ip|ipaddr|addr|address|host|hostname|server))");
  static const RE2 kHost(R"([[:alnum:]][-[:alnum:]]*(\.[[:alnum:]][-[:alnum:]]*)*)");
  return matches(name, kTakesHost) && matches(value, kHost);
}

// A key in base64 can start with a slash, and a webhook's path ends in one.
bool looks_random(std::string_view part) {
  const auto has = [&](char first, char last) {
    return std::ranges::any_of(part, [&](char c) { return c >= first && c <= last; });
  };
  constexpr std::size_t kShortestKey = 12;
  return part.size() >= kShortestKey && has('a', 'z') && has('A', 'Z') &&
         part.find_first_of("-_.") == std::string_view::npos;
}

bool is_plain_path(std::string_view word) {
  static const RE2 kDevice(R"(/dev/[-\w./:]+)");
  static const RE2 kPath(R"(/[-\w./]*)");
  return matches(word, kDevice) ||
         (matches(word, kPath) && std::ranges::none_of(split_text(word, "/"), looks_random));
}

}  // namespace

bool is_secret_name(std::string_view name) {
  // The short ones count only as words: "pin" is in "ping".
  static const RE2 kSecret(concat({"(?i)", kSecretStems, "|(^|[^a-z])(pin|otp|salt)($|[^a-z])"}));
  return holds(name, kSecret);
}

bool is_masked(std::string_view name, std::string_view value) {
  constexpr std::size_t kShortestMask = 3;
  if (value.size() < kShortestMask) return false;
  if (value.find_first_not_of('*') == std::string_view::npos) return true;
  static const RE2 kStandIn(R"((?i)x+|[*<\[]+ ?(removed|redacted|hidden|masked)[a-z ]*[*>\]]+)");
  return matches(value, kStandIn) && is_secret_name(name);
}

bool spells_out_secret(std::string_view text) {
  static const RE2 kSecret(concat({"(?i)", kSecretStems, R"([-\w]*["']?\s*(=|:\s)|(^|\s)--?[-\w]*)",
                                   kSecretStems, R"([-\w]*\s+\S|\bbearer\s|://[^/\s]*:\S*@)",
                                   R"(|\s(?-i:-p[^-\s]|-P\s*\S|-u\s*\S+:\S)|\s\w+/[^/\s]+@\w)"}));
  return holds(text, kSecret);
}

void SecretFilter::add_names(const Document& cib) { add_names(cib.root()); }

void SecretFilter::add_names(const Element& parent) {
  for (const Element* child : parent.children()) {
    // These hold most of a CIB, and no name.
    if (is_one_of(child->name(), {"lrm", "operations"}) || child->name().ends_with("_attributes")) {
      continue;
    }
    for (const Attribute& attribute : child->attributes()) {
      add_name(child->name(), attribute.name(), attribute.value());
    }
    add_names(*child);
  }
}

void SecretFilter::add_name(std::string_view element, std::string_view attribute,
                            std::string_view value) {
  const bool is_name =
      attribute == "id"
          ? is_one_of(element, {"primitive", "group", "clone", "master", "bundle", "ticket_state"})
          : attribute == "uname" || attribute == "ticket";
  if (is_name) names_.emplace(value);
}

bool SecretFilter::is_harmless(std::string_view word) const {
  const auto is_simple = [&](std::string_view part) {
    return names_.contains(part) || parse_boolean(part).has_value() || is_quantity(part);
  };
  if (is_simple(word) || is_plain_path(word) || is_numeric_address(word)) return true;
  // As in a host map, "node1:3", or an export, "192.0.2.1:/srv".
  const auto [head, tail] = split_once(word, ':');
  return tail && (names_.contains(head) || is_numeric_address(head)) &&
         (is_simple(*tail) || is_plain_path(*tail) || is_numeric_address(*tail));
}

std::string_view SecretFilter::parameter(std::string_view name, std::string_view value) const {
  if (value.empty()) return value;
  if (is_secret_name(name)) return kMask;
  const bool harmless = std::ranges::all_of(
      split_text(value, " \t\n,;"), [&](std::string_view word) { return is_harmless(word); });
  return harmless || is_host_name(name, value) ? value : kMask;
}

std::string_view SecretFilter::setting(std::string_view name, std::string_view value) {
  return !value.empty() && (is_secret_name(name) || spells_out_secret(value)) ? kMask : value;
}

}  // namespace forebeat
