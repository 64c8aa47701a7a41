#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/analysis/validate/validate.h"
#include "engine/cib/document.h"

namespace forebeat::analysis {

// A user's word that findings of one kind are known and wanted.
struct Waiver {
  std::string code;
  std::string id;  // If not empty, only those about this element or something inside it.
};

// Reads "CODE" or "CODE:ID". Throws a Refusal, which names `line`, for anything else.
Waiver parse_waiver(std::string_view text, int line = 0);

// The same for each text of a request.
template <typename Texts>
std::vector<Waiver> parse_waivers(const Texts& texts) {
  std::vector<Waiver> waivers;
  waivers.reserve(texts.size());
  for (const std::string& text : texts) waivers.push_back(parse_waiver(text));
  return waivers;
}

// Removes the findings that are waived, returns how many, and adds a note for each waiver that
// matched none. While `checks-skipped` is among them no error can be waived, since a CIB would
// then pass unexamined.
std::size_t waive(std::vector<Finding>& findings, std::span<const Waiver> waivers,
                  const Document& cib);

// The same without the notes, for an analysis that has only some of the findings.
void drop_waived(std::vector<Finding>& findings, std::span<const Waiver> waivers,
                 const Document& cib);

}  // namespace forebeat::analysis
