#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <nlohmann/json.hpp>

#include "engine/base/text.h"
#include "engine/base/version.h"
#include "service/render/validate_text.h"

namespace forebeat::service {
namespace {

using Json = nlohmann::ordered_json;

const char* level_of(v1::Severity severity) {
  if (severity == v1::SEVERITY_ERROR) return "error";
  return severity == v1::SEVERITY_WARNING ? "warning" : "note";
}

// A code host looks for a relative path from the root of the repository.
std::string uri_of(std::string_view path) {
  if (path.starts_with("./")) path.remove_prefix(2);
  std::string uri = path.starts_with('/') ? "file://" : "";
  for (const char c : path) {
    const auto byte = static_cast<unsigned char>(c);
    const bool plain =
        std::isalnum(byte) != 0 || std::string_view("/-._~").find(c) != std::string_view::npos;
    uri += plain ? std::string(1, c) : fmt::format("%{:02X}", byte);
  }
  return uri;
}

// In a message, brackets make a link and braces a placeholder.
std::string as_plain_text(std::string_view text) {
  std::string plain;
  for (const char c : text) {
    if (c == '[' || c == ']') plain += '\\';
    if (c == '{' || c == '}') plain += c;
    plain += c;
  }
  return plain;
}

Json result_of(const v1::Finding& finding, std::size_t rule, const std::string& uri) {
  Json place;
  place["physicalLocation"]["artifactLocation"]["uri"] = uri;
  // What has no line of its own is shown at the top of the file.
  place["physicalLocation"]["region"]["startLine"] = std::max(finding.line(), 1);
  if (!finding.xml_id().empty()) {
    place["logicalLocations"].push_back({{"name", finding.xml_id()}, {"kind", "element"}});
  }
  Json result;
  result["ruleId"] = finding.code();
  result["ruleIndex"] = rule;
  result["level"] = level_of(finding.severity());
  result["message"]["text"] =
      as_plain_text(concat({finding.message(), finding.fix().empty() ? "." : ". ", finding.fix()}));
  result["locations"].push_back(std::move(place));
  return result;
}

}  // namespace

std::string sarif_of(const v1::ValidateResponse& response, std::string_view path) {
  const std::string uri = uri_of(path.empty() || path == "-" ? "cib.xml" : path);
  std::map<std::string_view, std::size_t> rule_numbers;
  Json rules = Json::array();
  Json results = Json::array();
  for (const v1::Finding& finding : response.findings()) {
    const auto [rule, is_new] = rule_numbers.try_emplace(finding.code(), rules.size());
    if (is_new) {
      rules.push_back({{"id", finding.code()},
                       {"defaultConfiguration", {{"level", level_of(finding.severity())}}}});
    }
    results.push_back(result_of(finding, rule->second, uri));
  }
  Json run;
  run["tool"]["driver"] = {
      {"name", "Forebeat"}, {"version", kVersion}, {"rules", std::move(rules)}};
  run["results"] = std::move(results);
  Json log;
  log["$schema"] = "https://json.schemastore.org/sarif-2.1.0.json";
  log["version"] = "2.1.0";
  log["runs"].push_back(std::move(run));
  return log.dump(2) + "\n";
}

}  // namespace forebeat::service
