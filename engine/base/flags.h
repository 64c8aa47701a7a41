#pragma once

#include <type_traits>

namespace forebeat {

// A set of the enumerators of `Enum`, each of which is one bit.
template <typename Enum>
class Flags {
 public:
  constexpr Flags() = default;
  // NOLINTNEXTLINE(google-explicit-constructor): one flag is a set of one.
  constexpr Flags(Enum flag) : bits_(static_cast<Bits>(flag)) {}

  constexpr bool empty() const { return bits_ == 0; }
  constexpr bool has(Enum flag) const { return has_any(flag); }
  constexpr bool has_any(Flags other) const { return (bits_ & other.bits_) != 0; }
  constexpr Flags without(Flags other) const { return from_bits(bits_ & ~other.bits_); }
  constexpr Flags operator|(Flags other) const { return from_bits(bits_ | other.bits_); }
  constexpr Flags& operator|=(Flags other) { return *this = *this | other; }
  constexpr bool operator==(const Flags&) const = default;

 private:
  using Bits = std::underlying_type_t<Enum>;

  static constexpr Flags from_bits(Bits bits) { return static_cast<Enum>(bits); }

  Bits bits_ = 0;
};

}  // namespace forebeat
