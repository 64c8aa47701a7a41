#pragma once

#include <cstddef>

#include "engine/base/refusal.h"

namespace forebeat {

// The part of a list of jobs that one of several replicas does.
class Share {
 public:
  // All of it.
  Share() = default;
  // A `count` of 0 also means all of it. Throws a Refusal unless the index lies below the count.
  Share(int index, int count) : index_(index), count_(count == 0 ? 1 : count) {
    if (index >= 0 && count >= 0 && index_ < count_) return;
    refuse_input("invalid-share", {}, "share must be at least 0, and less than shares");
  }

  bool has(std::size_t job) const { return job % count_ == index_; }

 private:
  std::size_t index_ = 0;
  std::size_t count_ = 1;
};

}  // namespace forebeat
