#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

namespace forebeat {

enum class Severity : std::uint8_t { kNote, kWarning, kError };

// A problem with the input. Messages name ids and lines, never the value of a parameter.
struct Diagnostic {
  Severity severity = Severity::kError;
  std::string code;  // Stable, in kebab-case: "unknown-resource".
  std::string message;
  std::string xml_id;  // Empty if there is none.
  int line = 0;        // 0 if there is none.
};

// Where in the document a problem is.
struct Source {
  std::string_view xml_id;
  int line = 0;
};

// Collects what Pacemaker would log and carry on from. Repeats are dropped, and so is all beyond
// the first thousand of one code and severity, with a note that says so.
class Diagnostics {
 public:
  void add(Diagnostic diagnostic);
  void note(std::string_view code, Source source, std::string message);
  void warning(std::string_view code, Source source, std::string message);
  void error(std::string_view code, Source source, std::string message);

  const std::vector<Diagnostic>& list() const { return list_; }

 private:
  std::vector<Diagnostic> list_;
  std::unordered_set<std::string> seen_;
  std::unordered_map<std::string, std::size_t> counts_;
};

}  // namespace forebeat
