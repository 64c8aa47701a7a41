#include "clients/cli/agent_files.h"

#include <algorithm>
#include <filesystem>

#include "clients/cli/console.h"
#include "engine/base/refusal.h"
#include "engine/world/agents/model_reader.h"
#include "engine/yaml/yaml.h"

namespace forebeat::cli {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> files_at(const std::string& path) {
  std::error_code error;
  if (!fs::is_directory(path, error)) return {path};
  std::vector<std::string> files;
  for (const fs::directory_entry& entry : fs::directory_iterator(path, error)) {
    const fs::path extension = entry.path().extension();
    const bool is_hidden = entry.path().filename().string().starts_with('.');
    if (!is_hidden && (extension == ".yaml" || extension == ".yml")) files.push_back(entry.path());
  }
  if (files.empty()) {
    refuse_input(
        "unreadable-file", {},
        concat({path, ": ", error ? error.message() : "the folder has no .yaml or .yml file"}));
  }
  std::ranges::sort(files);
  return files;
}

}  // namespace

std::vector<std::string> read_agent_models(const std::string& path) {
  std::vector<std::string> texts;
  for (const std::string& file : files_at(path)) {
    const std::string bytes = read_input(file);
    parse_file(file, bytes, world::agents::read_model);
    // A request holds UTF-8, whatever the file was saved in.
    texts.push_back(YAML::Dump(load_versioned_yaml(bytes)));
  }
  return texts;
}

}  // namespace forebeat::cli
