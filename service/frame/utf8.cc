#include "service/frame/utf8.h"

#include <google/protobuf/stubs/common.h>
#include <google/protobuf/stubs/stringpiece.h>

namespace forebeat::service {

bool is_utf8(std::string_view text) {
  return google::protobuf::internal::IsStructurallyValidUTF8(text.data(),
                                                             static_cast<int>(text.size()));
}

std::string as_utf8(std::string_view text, std::size_t limit) {
  const std::string_view kept = text.substr(0, limit);
  std::string result(kept);
  google::protobuf::internal::UTF8CoerceToStructurallyValid({kept.data(), kept.size()},
                                                            result.data(), '?');
  if (kept.size() < text.size()) result += "...";
  return result;
}

}  // namespace forebeat::service
