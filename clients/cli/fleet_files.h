#pragma once

// Finds the clusters in the files and folders that `forebeat audit` is given.

#include <span>
#include <string>
#include <vector>

#include "api/audit.pb.h"

namespace forebeat::cli {

// Adds one input for each cluster. What cannot be read becomes an input that says so. Returns the
// files in the folders that were passed over, since they hold no CIB.
std::vector<std::string> add_clusters(std::span<const std::string> paths,
                                      v1::AuditRequest& request);

}  // namespace forebeat::cli
