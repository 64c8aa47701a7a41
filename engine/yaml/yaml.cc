#include "engine/yaml/yaml.h"

#include <google/protobuf/stubs/common.h>
#include <yaml-cpp/eventhandler.h>

#include <algorithm>
#include <sstream>

#include "engine/base/refusal.h"
#include "engine/base/suggestion.h"

namespace forebeat {
namespace {

constexpr std::size_t kMaxYamlBytes = std::size_t{4} << 20;
// Each takes some 500 bytes once it is loaded, and may have taken two to write.
constexpr std::size_t kMaxYamlValues = 500'000;

// The parser's own words say nothing of the slips that cannot be seen in an editor.
std::string_view likely_slip(std::string_view text) {
  const auto has = [&](std::string_view part) { return text.find(part) != std::string_view::npos; };
  if (text.starts_with("```")) return "; remove the Markdown fence around it";
  if (has("\n\t") || has(" \t-")) return "; indent with spaces, not tabs";
  return has("\xC2\xA0") ? "; replace its no-break spaces with plain ones" : "";
}

// At a stray comma between documents, yaml-cpp reads one empty document after another without
// moving on, so that LoadAll would fill all memory. A dry run with this handler throws there,
// and at a value too many.
class ProgressCheck : public YAML::EventHandler {
 public:
  void OnDocumentStart(const YAML::Mark& mark) override {
    if (mark.pos == last_start_) throw YAML::ParserException(mark, "a stray character");
    last_start_ = mark.pos;
  }

  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& mark, YAML::anchor_t) override { count(mark); }
  void OnAlias(const YAML::Mark& mark, YAML::anchor_t) override { count(mark); }
  void OnScalar(const YAML::Mark& mark, const std::string&, YAML::anchor_t,
                const std::string&) override {
    count(mark);
  }
  void OnSequenceStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t,
                       YAML::EmitterStyle::value) override {
    count(mark);
  }
  void OnSequenceEnd() override {}
  void OnMapStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t,
                  YAML::EmitterStyle::value) override {
    count(mark);
  }
  void OnMapEnd() override {}

 private:
  void count(const YAML::Mark& mark) {
    if (++values_ <= kMaxYamlValues) return;
    refuse_over_limit("yaml-too-large", {.line = mark.line + 1},
                      "the YAML holds more than the limit of 500000 values");
  }

  int last_start_ = -1;
  std::size_t values_ = 0;
};

void require_progress(const std::string& text) {
  std::istringstream stream(text);
  YAML::Parser parser(stream);
  ProgressCheck check;
  while (parser.HandleNextDocument(check)) {
  }
}

std::vector<YAML::Node> parse_documents(std::string_view text) {
  if (text.size() > kMaxYamlBytes) {
    refuse_over_limit("yaml-too-large", {}, "the YAML is larger than the limit of 4 MiB");
  }
  if (text.find('\r') < text.size() - 1 && text.find('\n') == std::string_view::npos)
    refuse_yaml(1, "invalid-yaml", "the lines end in CR alone; save it with LF or CRLF");
  try {
    const std::string copy(text);
    require_progress(copy);
    return YAML::LoadAll(copy);
  } catch (const YAML::Exception& error) {
    refuse_yaml(error.mark.line + 1, "invalid-yaml",
                concat({"this is not valid YAML: ", error.msg, likely_slip(text)}));
  }
}

[[noreturn]] void refuse_key(const YAML::Node& key, std::span<const std::string_view> keys,
                             std::string_view what) {
  refuse_yaml(line_of(key), "unknown-key",
              concat({what, " has no key '", abridged(key.Scalar()), "'",
                      did_you_mean(key.Scalar(), keys)}));
}

}  // namespace

YAML::Node load_versioned_yaml(std::string_view text) {
  std::vector<YAML::Node> documents = parse_documents(text);
  while (!documents.empty() && documents.back().IsNull()) documents.pop_back();
  if (documents.size() > 1) {
    refuse_yaml(line_of(documents[1]), "invalid-yaml", "the file holds more than one document");
  }
  const YAML::Node root = documents.empty() ? YAML::Node() : documents.front();
  if (!root.IsMap() || !root["version"]) {
    refuse_yaml(line_of(root), "missing-version", "the file must have the line 'version: 1'");
  }
  if (root["version"].Scalar() != "1") {
    refuse_yaml(line_of(root["version"]), "unknown-version", "only version 1 is known");
  }
  return root;
}

int line_of(const YAML::Node& node) { return node.IsDefined() ? node.Mark().line + 1 : 0; }

void refuse_yaml(int line, std::string_view code, std::string message) {
  refuse_input(code, {.line = line}, std::move(message));
}

std::vector<YamlEntry> entries_of(const YAML::Node& map, std::span<const std::string_view> keys,
                                  std::string_view what) {
  if (!map.IsMap()) {
    refuse_yaml(line_of(map), "invalid-value", concat({what, " must be written as 'key: value'"}));
  }
  std::vector<YamlEntry> entries;
  for (const auto& pair : map) {
    std::string name = pair.first.Scalar();
    std::ranges::replace(name, '-', '_');
    const auto key = std::ranges::find(keys, name);
    if (key == keys.end()) refuse_key(pair.first, keys, what);
    if (std::ranges::count(entries, *key, &YamlEntry::key) > 0) {
      refuse_yaml(line_of(pair.first), "repeated-key", concat({what, " has '", *key, "' twice"}));
    }
    entries.push_back({*key, pair.second, line_of(pair.first)});
  }
  return entries;
}

std::string scalar_of(const YAML::Node& node, std::string_view key, int key_line) {
  if (node.IsNull()) refuse_yaml(key_line, "invalid-value", concat({"'", key, "' needs a value"}));
  if (!node.IsScalar()) {
    refuse_yaml(line_of(node), "invalid-value",
                concat({"'", key, "' takes plain text; quote a value that holds ': '"}));
  }
  if (!google::protobuf::internal::IsStructurallyValidUTF8(node.Scalar())) {
    refuse_yaml(line_of(node), "invalid-yaml", concat({"the value of '", key, "' is not UTF-8"}));
  }
  return node.Scalar();
}

std::vector<YAML::Node> items_of(const YAML::Node& node) {
  if (!node.IsSequence()) return {node};
  return {node.begin(), node.end()};
}

}  // namespace forebeat
