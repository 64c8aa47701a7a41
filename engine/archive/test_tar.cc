#include "engine/archive/test_tar.h"

#include <archive.h>
#include <archive_entry.h>

#include <memory>

namespace forebeat::reports {
namespace {

la_ssize_t append(archive* /*writer*/, void* out, const void* block, std::size_t size) {
  static_cast<std::string*>(out)->append(static_cast<const char*>(block), size);
  return static_cast<la_ssize_t>(size);
}

std::string write(const std::vector<TestMember>& members, int format, Packing packing) {
  std::string out;
  const std::unique_ptr<archive, decltype(&archive_write_free)> owner(archive_write_new(),
                                                                      archive_write_free);
  archive* const writer = owner.get();
  if (packing == Packing::kGzip) archive_write_add_filter_gzip(writer);
  if (packing == Packing::kBzip2) archive_write_add_filter_bzip2(writer);
  if (packing == Packing::kXz) archive_write_add_filter_xz(writer);
  if (format == ARCHIVE_FORMAT_RAW) {
    archive_write_set_format_raw(writer);
  } else {
    archive_write_set_format_gnutar(writer);
  }
  archive_write_set_bytes_in_last_block(writer, 1);
  archive_write_open(writer, &out, nullptr, append, nullptr);
  for (const TestMember& member : members) {
    const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(archive_entry_new(),
                                                                              archive_entry_free);
    archive_entry_set_pathname(entry.get(), member.name.c_str());
    archive_entry_set_filetype(entry.get(), member.link.empty() ? AE_IFREG : AE_IFLNK);
    if (!member.link.empty()) archive_entry_set_symlink(entry.get(), member.link.c_str());
    archive_entry_set_size(entry.get(), static_cast<la_int64_t>(member.bytes.size()));
    archive_write_header(writer, entry.get());
    archive_write_data(writer, member.bytes.data(), member.bytes.size());
  }
  archive_write_close(writer);
  return out;
}

}  // namespace

std::string tar_of(const std::vector<TestMember>& members, Packing packing) {
  return write(members, ARCHIVE_FORMAT_TAR_GNUTAR, packing);
}

std::string packed(std::string_view bytes, Packing packing) {
  return write({{"file", std::string(bytes)}}, ARCHIVE_FORMAT_RAW, packing);
}

}  // namespace forebeat::reports
