#include "engine/cib/masked_text.h"

#include <algorithm>
#include <iterator>
#include <vector>

#include "engine/base/text.h"
#include "engine/cib/secrets.h"

namespace forebeat {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;

struct RawAttribute {
  std::string_view name;
  std::string_view value;  // As written, without its quotes.
};

// What a '<' starts. All its views lie in the text.
struct Tag {
  std::string_view name;  // Empty for a comment, a declaration or a stray '<'.
  std::vector<RawAttribute> attributes;
  bool closes = false;
  bool is_empty = false;
  std::string_view broken;  // From the name to the end of the line of the fault.
};

bool is_container(std::string_view element) {
  return is_one_of(element, {"docker", "podman", "rkt"});
}

bool may_hold_secret(const Tag& tag) {
  const auto has = [&](std::string_view name) {
    return std::ranges::count(tag.attributes, name, &RawAttribute::name) > 0;
  };
  // The last two are how an nvpair with a misspelt name is known.
  return is_one_of(tag.name, {"nvpair", "recipient"}) || is_container(tag.name) ||
         (has("name") && has("value"));
}

// Finds the tags of any text in one pass, within comments and CDATA too.
class TagScanner {
 public:
  explicit TagScanner(std::string_view text) : rest_(text) {}

  bool at_end() const { return rest_.empty(); }

  std::string_view take_text() { return take(rest_.find('<')); }

  // Call it after take_text.
  const Tag& take_tag() {
    tag_.attributes.clear();
    tag_.broken = {};
    skip("<");
    tag_.closes = skip("/");
    tag_.name = take_name();
    const std::string_view after_name = rest_;
    if (tag_.name.empty()) return tag_;
    while (take_attribute()) {
    }
    tag_.is_empty = skip("/>");
    if (tag_.is_empty || skip(">") || !may_hold_secret(tag_)) return tag_;
    take(rest_.find_first_of("\r\n"));
    tag_.broken = after_name.substr(0, after_name.size() - rest_.size());
    return tag_;
  }

 private:
  std::string_view take(std::size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  template <typename Predicate>
  std::string_view take_while(Predicate predicate) {
    return take(std::ranges::find_if_not(rest_, predicate) - rest_.begin());
  }

  bool skip(std::string_view expected) {
    return rest_.starts_with(expected) && !take(expected.size()).empty();
  }

  std::string_view take_name() {
    return take_while([](char c) {
      return is_digit(c) || (lower_case(c) >= 'a' && lower_case(c) <= 'z') || c == '-' ||
             c == '_' || c == ':' || c == '.';
    });
  }

  bool take_attribute() {
    take_while(is_space);
    const std::string_view name = take_name();
    take_while(is_space);
    if (name.empty() || !skip("=")) return false;
    take_while(is_space);
    if (!rest_.starts_with('"') && !rest_.starts_with('\'')) return false;
    const char quote = take(1).front();
    // A password may hold a raw '<'. Elsewhere it shows that a quote is missing, and the tag that
    // it starts must not be passed over.
    const bool is_pair = tag_.name == "nvpair" || is_container(tag_.name);
    const std::string_view value =
        take_while([&](char c) { return c != quote && (is_pair || c != '<'); });
    tag_.attributes.push_back({name, value});
    return skip({&quote, 1});
  }

  std::string_view rest_;
  Tag tag_;
};

SecretFilter filter_for(std::string_view xml) {
  SecretFilter filter;
  for (TagScanner scanner(xml); scanner.take_text(), !scanner.at_end();) {
    const Tag& tag = scanner.take_tag();
    for (const auto& [name, value] : tag.attributes) filter.add_name(tag.name, name, value);
  }
  return filter;
}

class Masker {
 public:
  explicit Masker(std::string_view xml) : xml_(xml), filter_(filter_for(xml)) {}

  std::string run() && {
    TagScanner scanner(xml_);
    while (true) {
      mask_text(scanner.take_text());
      if (scanner.at_end()) return std::move(masked_.append(xml_.substr(copied_)));
      const Tag& tag = scanner.take_tag();
      follow(tag);
      mask_tag(tag);
    }
  }

 private:
  // A pair is an agent's parameter unless it is known to be in a set of another kind.
  void follow(const Tag& tag) {
    const bool opens = !tag.closes && !tag.is_empty;
    if (is_one_of(tag.name, {"node", "transient_attributes"})) {
      in_node_ = opens;
    } else if (is_one_of(tag.name, {"cluster_property_set", "meta_attributes", "utilization"})) {
      in_settings_ = opens;
    } else if (tag.name == "instance_attributes") {
      in_settings_ = opens && in_node_;
    } else if (is_one_of(tag.name, {"resources", "primitive", "template", "op", "alert"})) {
      in_node_ = in_settings_ = false;
    }
  }

  // A comment, or a CIB that something has escaped and wrapped.
  void mask_text(std::string_view text) {
    if (std::ranges::all_of(text, is_space)) return;
    const std::size_t start = text.starts_with("!--") ? 3 : 0;
    const std::string_view words = text.substr(start, std::max(text.rfind("-->"), start) - start);
    if (text.find("nvpair") != kNowhere || spells_out_secret(text)) hide(words);
  }

  void mask_tag(const Tag& tag) {
    if (!tag.broken.empty()) return hide(tag.broken, " ");
    for (const RawAttribute& attribute : tag.attributes) {
      if (is_hidden(tag, attribute)) hide(attribute.value);
    }
  }

  bool is_hidden(const Tag& tag, const RawAttribute& attribute) const {
    const auto& [name, value] = attribute;
    if (is_one_of(name, {"description", "exit-reason"})) return spells_out_secret(value);
    if (is_one_of(name, {"id", "id-ref", "name"}) || !may_hold_secret(tag)) return false;
    if (is_container(tag.name) && is_one_of(name, {"image", "network"})) {
      return spells_out_secret(value);
    }
    const auto named = std::ranges::find(tag.attributes, "name", &RawAttribute::name);
    const std::string_view subject = named != tag.attributes.end() ? named->value : name;
    const bool is_setting = in_settings_ && tag.name == "nvpair";
    return (is_setting ? SecretFilter::setting(subject, value)
                       : filter_.parameter(subject, value)) != value;
  }

  // `part` lies in the text, after all that has been hidden so far.
  void hide(std::string_view part, std::string_view lead = "") {
    const std::size_t start = part.data() - xml_.data();
    masked_.append(xml_.substr(copied_, start - copied_)).append(lead).append(kMask);
    std::ranges::copy_if(part, std::back_inserter(masked_),
                         [](char c) { return c == '\n' || c == '\r'; });
    copied_ = start + part.size();
  }

  const std::string_view xml_;
  const SecretFilter filter_;
  std::string masked_;
  std::size_t copied_ = 0;
  bool in_node_ = false;
  bool in_settings_ = false;
};

}  // namespace

std::string mask_secrets(std::string_view xml) { return Masker(xml).run(); }

}  // namespace forebeat
