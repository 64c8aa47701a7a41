#include "engine/model/utilization.h"

#include <algorithm>
#include <climits>

#include "engine/base/values.h"

namespace forebeat {

void Utilization::define(const NameValues& configured) {
  for (const auto& [name, text] : configured) {
    if (find(name) == nullptr)
      amounts_.push_back({name, parse_bounded_integer(text, INT_MIN), text});
  }
}

void Utilization::add(const Utilization& other) {
  for (const Amount& amount : other.amounts_) change(amount.name, amount.value);
}

void Utilization::subtract(const Utilization& other) {
  for (const Amount& amount : other.amounts_) change(amount.name, -std::int64_t{amount.value});
}

void Utilization::subtract_from_present(const Utilization& other, bool create_others) {
  for (const Amount& amount : other.amounts_) {
    if (find(amount.name) != nullptr) {
      change(amount.name, -std::int64_t{amount.value});
    } else if (create_others) {
      change(amount.name, 0);
    }
  }
}

int Utilization::value(std::string_view name) const {
  const Amount* amount = find(name);
  return amount != nullptr ? amount->value : 0;
}

bool Utilization::fits(const Utilization& demand) const {
  return std::ranges::all_of(
      demand.amounts_, [&](const Amount& amount) { return amount.value <= value(amount.name); });
}

int Utilization::compare_room(const Utilization& other) const {
  const auto sign = [](int a, int b) { return static_cast<int>(a > b) - static_cast<int>(a < b); };
  int balance = 0;
  std::size_t shared = 0;
  for (const Amount& amount : amounts_) {
    const Amount* theirs = other.find(amount.name);
    balance += sign(amount.value, theirs != nullptr ? theirs->value : 0);
    if (theirs != nullptr) ++shared;
  }
  if (shared == other.amounts_.size()) return balance;
  for (const Amount& theirs : other.amounts_) {
    if (find(theirs.name) == nullptr) balance += sign(0, theirs.value);
  }
  return balance;
}

const Utilization::Amount* Utilization::find(std::string_view name) const {
  const auto found = std::ranges::find(amounts_, name, &Amount::name);
  return found != amounts_.end() ? &*found : nullptr;
}

void Utilization::change(std::string_view name, std::int64_t difference) {
  auto amount = std::ranges::find(amounts_, name, &Amount::name);
  if (amount == amounts_.end()) amount = amounts_.insert(amount, {name});
  amount->value =
      static_cast<int>(std::clamp<std::int64_t>(amount->value + difference, INT_MIN, INT_MAX));
  amount->text.reset();
}

}  // namespace forebeat
