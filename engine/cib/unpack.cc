#include "engine/cib/unpack.h"

#include <archive.h>
#include <iconv.h>

#include <algorithm>
#include <cstdint>
#include <memory>

#include "engine/base/refusal.h"
#include "engine/base/text.h"

namespace forebeat {
namespace {

[[noreturn]] void refuse_damaged(archive* reader) {
  const char* const cause = archive_error_string(reader);
  refuse_input("damaged-archive", {},
               concat({"the compressed input is damaged or truncated: ",
                       cause != nullptr ? cause : "it cannot be unpacked"}));
}

}  // namespace

bool is_compressed(std::string_view bytes) {
  return bytes.starts_with("\x1F\x8B") || bytes.starts_with("BZh") ||
         bytes.starts_with("\xFD\x37zXZ");
}

std::string unpack(std::string_view bytes, std::size_t limit) {
  const std::unique_ptr<archive, decltype(&archive_read_free)> owner(archive_read_new(),
                                                                     archive_read_free);
  archive* const reader = owner.get();
  // Only these three: some of libarchive's other filters run external programs.
  archive_read_support_filter_gzip(reader);
  archive_read_support_filter_bzip2(reader);
  archive_read_support_filter_xz(reader);
  archive_read_support_format_raw(reader);
  archive_read_support_format_empty(reader);
  if (archive_read_open_memory(reader, bytes.data(), bytes.size()) != ARCHIVE_OK) {
    refuse_damaged(reader);
  }

  std::string text;
  archive_entry* entry = nullptr;
  int result = archive_read_next_header(reader, &entry);
  while (result == ARCHIVE_OK) {
    const void* block = nullptr;
    std::size_t size = 0;
    la_int64_t offset = 0;
    result = archive_read_data_block(reader, &block, &size, &offset);
    if (size > limit - text.size()) {
      refuse_over_limit("size-limit", {},
                        concat({"the input unpacks to more than the size limit of ",
                                std::to_string(limit), " bytes"}));
    }
    // Large strides spare most of the copying, and pages that stay untouched cost nothing.
    if (text.size() + size > text.capacity())
      text.reserve(std::min(limit, (text.size() + size) * 16));
    if (result == ARCHIVE_OK) text.append(static_cast<const char*>(block), size);
  }
  if (result != ARCHIVE_EOF) refuse_damaged(reader);
  return text;
}

bool is_utf16(std::string_view bytes) {
  return bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
}

std::string from_utf16(std::string bytes) {
  iconv_t converter = iconv_open("UTF-8", "UTF-16");
  if (reinterpret_cast<std::intptr_t>(converter) == -1) {
    refuse_input("invalid-character", {}, "this system's C library cannot convert UTF-16");
  }
  std::string text(bytes.size() / 2 * 3, '\0');
  char* in = bytes.data();
  char* out = text.data();
  std::size_t in_left = bytes.size();
  std::size_t out_left = text.size();
  iconv(converter, &in, &in_left, &out, &out_left);
  iconv_close(converter);
  text.resize(text.size() - out_left);
  return text;
}

}  // namespace forebeat
