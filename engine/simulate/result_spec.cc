#include "engine/simulate/result_spec.h"

#include <cstdint>

#include "engine/base/values.h"

namespace forebeat::simulate {

ResultSpec::ResultSpec(std::string_view text) : key(text.substr(0, text.find('@'))) {
  if (key.empty() || key.size() == text.size()) return;
  text.remove_prefix(key.size() + 1);
  node = text.substr(0, text.find('='));
  if (node.empty() || node.size() == text.size()) return;
  text.remove_prefix(node.size() + 1);
  if (parse_integer(text)) exit_code = parse_bounded_integer(text, INT32_MIN);
}

}  // namespace forebeat::simulate
