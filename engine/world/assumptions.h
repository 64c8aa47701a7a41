#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace forebeat::world {

// Something that a CIB does not say, and what was taken for it.
struct Assumption {
  std::string code;  // Stable, in kebab-case.
  std::string message;

  bool operator==(const Assumption&) const = default;
};

// In the order in which they were first made. Repeats are dropped.
class Assumptions {
 public:
  struct Entry {
    bool operator==(const Entry&) const = default;

    std::string code;
    std::string sentence;
    std::vector<std::string> subjects;  // In natural order.
  };

  void add(std::string_view code, std::string_view message);
  // Those about several subjects read as one: the first "%" in `sentence` stands for their list.
  void add(std::string_view code, std::string_view sentence, std::string_view subject);
  // Takes those subjects out of the assumptions with this code, and those that have none left.
  void drop(std::string_view code, const std::function<bool(std::string_view)>& is_moot);
  void merge(const Assumptions& other);

  std::vector<Assumption> list() const;
  const std::vector<Entry>& entries() const { return entries_; }

 private:
  Entry& entry(std::string_view code, std::string_view sentence);

  std::vector<Entry> entries_;
};

}  // namespace forebeat::world
