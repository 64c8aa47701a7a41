#pragma once

#include <span>
#include <string_view>

namespace forebeat::service {

// A file that the build put into the program.
struct EmbeddedFile {
  std::string_view name;  // Without its folder.
  std::string_view bytes;
};

// Empty if the dashboard has not been built.
std::span<const EmbeddedFile> dashboard_files();

// One FileDescriptorSet of the API, with its comments.
std::span<const EmbeddedFile> descriptor_files();

}  // namespace forebeat::service
