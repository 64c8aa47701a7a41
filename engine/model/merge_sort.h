#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

namespace forebeat {

// The stable merge sort that Pacemaker uses. Some of its comparisons are not transitive, so the
// result depends on the exact algorithm. `before(a, b)` says that `a` strictly precedes `b`.
template <typename Item, typename Before>
void merge_sort(std::span<Item> items, const Before& before) {
  if (items.size() < 2) return;
  const std::size_t half = items.size() / 2;
  if (items.size() == 2) {
    if (before(items[1], items[0])) std::swap(items[0], items[1]);
    return;
  }
  merge_sort(items.first(half), before);
  merge_sort(items.subspan(half), before);

  const std::vector<Item> left(items.begin(), items.begin() + half);
  std::size_t right = half;
  std::size_t out = 0;
  for (const Item& item : left) {
    while (right < items.size() && before(items[right], item)) items[out++] = items[right++];
    items[out++] = item;
  }
}

// The item that merge_sort would put first. There must be one.
template <typename Item, typename Before>
Item merge_sort_winner(std::span<Item> items, const Before& before) {
  if (items.size() == 1) return items.front();
  const Item left = merge_sort_winner(items.first(items.size() / 2), before);
  const Item right = merge_sort_winner(items.subspan(items.size() / 2), before);
  return before(right, left) ? right : left;
}

}  // namespace forebeat
