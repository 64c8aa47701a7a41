#include "engine/base/digest.h"

// MD5() is deprecated in favour of the EVP interface, which spends milliseconds loading providers.
#define OPENSSL_SUPPRESS_DEPRECATED
#include <openssl/md5.h>

#include <algorithm>
#include <array>
#include <memory>

#include "engine/base/text_map.h"

namespace forebeat {

bool is_digested_parameter(std::string_view name) {
  return !name.starts_with("CRM_meta_") && name != "id" && name != "crm_feature_set" &&
         name != "op-digest" && name != "on_node" && name != "on_node_uuid" &&
         name != "pcmk_external_ip";
}

std::string digest_parameters(std::vector<NameValue> parameters) {
  std::sort(parameters.begin(), parameters.end(),
            [](const NameValue& a, const NameValue& b) { return a.name < b.name; });
  std::string text;
  text.reserve(64 + (48 * parameters.size()));
  text += " <parameters";
  for (const auto& [name, value] : parameters) {
    text.append(" ").append(name).append("=\"");
    append_xml_escaped(text, value);
    text += '"';
  }
  text += "/>\n";

  std::array<unsigned char, MD5_DIGEST_LENGTH> sum{};
  MD5(reinterpret_cast<const unsigned char*>(text.data()), text.size(), sum.data());
  constexpr std::string_view kHexDigits = "0123456789abcdef";
  text.clear();
  for (const unsigned char byte : sum) {
    text += kHexDigits[byte >> 4];
    text += kHexDigits[byte & 15];
  }
  return text;
}

std::string_view DigestCache::of(Parameters parameters) {
  if (const auto found = known_.find(parameters); found != known_.end()) return found->second;
  const std::span copy(
      static_cast<NameValue*>(lists_.allocate(parameters.size_bytes(), alignof(NameValue))),
      parameters.size());
  std::ranges::uninitialized_copy(parameters, copy);
  return known_[copy] = sums_.keep(digest_parameters({copy.begin(), copy.end()}));
}

std::size_t DigestCache::Hash::operator()(Parameters parameters) const {
  std::size_t hash = 0;
  for (const auto& [name, value] : parameters)
    hash = absl::HashOf(hash, TextHash()(name), TextHash()(value));
  return hash;
}

bool DigestCache::Same::operator()(Parameters a, Parameters b) const {
  return std::ranges::equal(a, b, [](const NameValue& one, const NameValue& other) {
    return same_name(one.name, other.name) && same_name(one.value, other.value);
  });
}

}  // namespace forebeat
