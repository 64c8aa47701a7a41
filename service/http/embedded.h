#pragma once

#include <span>

#include "engine/base/embedded_file.h"

namespace forebeat::service {

// Empty if the dashboard has not been built.
std::span<const EmbeddedFile> dashboard_files();

// One FileDescriptorSet of the API, with its comments.
std::span<const EmbeddedFile> descriptor_files();

}  // namespace forebeat::service
