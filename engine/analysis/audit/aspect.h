#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace forebeat::analysis {

// In rising order. Only kBad calls for attention.
enum class Grade : std::uint8_t { kUnknown, kGood, kWarning, kBad };

// One cell of a cluster's row in an audit.
struct Aspect {
  bool bad() const { return grade == Grade::kBad; }

  // Notes one thing that is wrong. The first of the worst grade names the cell, so note the worst
  // first.
  void note(Grade how_bad, std::string cell, std::string sentence) {
    if (how_bad > grade) {
      grade = how_bad;
      text = std::move(cell);
    }
    details.push_back(std::move(sentence));
  }

  Grade grade = Grade::kUnknown;
  std::string text;  // A few words.
  std::vector<std::string> details;
};

}  // namespace forebeat::analysis
