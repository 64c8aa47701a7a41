#include "engine/cib/unpack.h"

#define ZLIB_CONST
#include <archive.h>
#include <archive_entry.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <memory>
#include <new>
#include <vector>

#include "engine/base/refusal.h"
#include "engine/base/text.h"

namespace forebeat {
namespace {

constexpr std::string_view kGzipMark = "\x1F\x8B";
constexpr int kMostLayers = 4;
constexpr std::size_t kTarMarkOffset = 257;

using ArchiveReader = std::unique_ptr<archive, decltype(&archive_read_free)>;

[[noreturn]] void refuse_damaged(const char* cause) {
  refuse_input("damaged-archive", {},
               concat({"the compressed input is damaged or truncated: ",
                       cause != nullptr ? cause : "it ends early"}));
}

void append_within(std::size_t limit, std::string_view block, std::string& text) {
  if (block.size() > limit - text.size()) {
    refuse_if_archive(text);
    refuse_over_limit("size-limit", {},
                      concat({"the input unpacks to more than the size limit of ",
                              std::to_string(limit), " bytes"}));
  }
  // Large strides spare most of the copying, and pages that stay untouched cost nothing.
  const std::size_t size = text.size() + block.size();
  if (size > text.capacity()) text.reserve(std::min(limit, size * 16));
  text.append(block);
}

// libarchive does not check gzip's checksum.
std::string gunzip(std::string_view bytes, std::size_t limit) {
  constexpr int kGzipOnly = 16;
  z_stream stream{};
  if (inflateInit2(&stream, MAX_WBITS + kGzipOnly) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, decltype(&inflateEnd)> owner(&stream, inflateEnd);
  stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
  stream.avail_in = static_cast<uInt>(bytes.size());
  std::string text;
  std::array<char, std::size_t{32} << 10> block{};
  while (true) {
    stream.next_out = reinterpret_cast<Bytef*>(block.data());
    stream.avail_out = block.size();
    const int result = inflate(&stream, Z_NO_FLUSH);
    if (result != Z_OK && result != Z_STREAM_END) refuse_damaged(stream.msg);
    append_within(limit, {block.data(), block.size() - stream.avail_out}, text);
    if (result == Z_OK) continue;
    // Another member may follow. Anything else is padding.
    if (!bytes.substr(bytes.size() - stream.avail_in).starts_with(kGzipMark)) return text;
    inflateReset(&stream);
  }
}

std::string unpack_bzip2_or_xz(std::string_view bytes, std::size_t limit) {
  const ArchiveReader owner(archive_read_new(), archive_read_free);
  archive* const reader = owner.get();
  // Only these: some of libarchive's other filters run external programs.
  archive_read_support_filter_bzip2(reader);
  archive_read_support_filter_xz(reader);
  archive_read_support_format_raw(reader);
  archive_read_support_format_empty(reader);
  if (archive_read_open_memory(reader, bytes.data(), bytes.size()) != ARCHIVE_OK) {
    refuse_damaged(archive_error_string(reader));
  }

  std::string text;
  archive_entry* entry = nullptr;
  int result = archive_read_next_header(reader, &entry);
  while (result == ARCHIVE_OK) {
    const void* block = nullptr;
    std::size_t size = 0;
    la_int64_t offset = 0;
    result = archive_read_data_block(reader, &block, &size, &offset);
    if (result == ARCHIVE_OK) append_within(limit, {static_cast<const char*>(block), size}, text);
  }
  if (result != ARCHIVE_EOF) refuse_damaged(archive_error_string(reader));
  return text;
}

std::vector<std::string> cibs_in_tar(std::string_view bytes) {
  const ArchiveReader reader(archive_read_new(), archive_read_free);
  archive_read_support_format_tar(reader.get());
  std::vector<std::string> paths;
  if (archive_read_open_memory(reader.get(), bytes.data(), bytes.size()) != ARCHIVE_OK)
    return paths;
  archive_entry* entry = nullptr;
  while (archive_read_next_header(reader.get(), &entry) == ARCHIVE_OK) {
    const char* const path = archive_entry_pathname(entry);
    if (path != nullptr && concat({"/", path}).ends_with("/cib.xml")) paths.emplace_back(path);
  }
  return paths;
}

}  // namespace

bool is_compressed(std::string_view bytes) {
  return bytes.starts_with(kGzipMark) || bytes.starts_with("BZh") ||
         bytes.starts_with("\xFD\x37zXZ");
}

std::string unpack(std::string_view bytes, std::size_t limit) {
  std::string text;
  for (int layer = 0; is_compressed(bytes); ++layer) {
    if (layer == kMostLayers) {
      refuse_over_limit("size-limit", {}, "the input is compressed more than 4 times over");
    }
    text = bytes.starts_with(kGzipMark) ? gunzip(bytes, limit) : unpack_bzip2_or_xz(bytes, limit);
    bytes = text;
  }
  return text;
}

void refuse_if_archive(std::string_view bytes) {
  const bool is_tar = bytes.size() > kTarMarkOffset && bytes[kTarMarkOffset - 1] == '\0' &&
                      bytes.substr(kTarMarkOffset).starts_with("ustar");
  if (!is_tar && !bytes.starts_with("PK\x03\x04")) return;
  const std::vector<std::string> cibs = is_tar ? cibs_in_tar(bytes) : std::vector<std::string>();
  std::string advice = "a cib.xml or pe-input file from it";
  if (!cibs.empty()) advice = cibs.front().substr(0, 200);
  if (cibs.size() > 1) advice += ", or the cib.xml of another node";
  refuse_input("archive", {},
               concat({"the input is a ", is_tar ? "tar" : "zip",
                       " archive, not a CIB; unpack it and give ", advice}));
}

}  // namespace forebeat
