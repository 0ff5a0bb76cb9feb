#pragma once

// A 64-bit hash of a container's history of edits, by which a cache tells whether its source is still the
// same. A count of edits cannot tell: two containers, or two futures of one copy, may reach the same count.

#include <concepts>
#include <cstdint>
#include <type_traits>

#include <steer/core/detail/reset_on_move.hpp>
#include <steer/core/random.hpp>

namespace steer::detail::inline STEER_ISA {

// The same edits give the same value on every platform. It is not proof against a deliberate collision.
class Fingerprint {
public:
    // Mixes in integers, enums, reals and vectors, in order. Give each edit's kind first and then all of its
    // values, with the length before any list.
    template <class... Values>
    void mix(const Values&... values) {
        (mix_one(values), ...);
    }

    // Zero before the first edit, and after being moved from.
    [[nodiscard]] std::uint64_t value() const { return hash_; }

    static void visit_fields(auto& self, const auto& visit) { visit(self.hash_); }

private:
    // One round of SplitMix64, which is one-to-one and spreads each bit over the whole word.
    void mix_word(std::uint64_t word) { hash_ = Random{hash_ ^ word}.next(); }

    template <class Whole>
    requires std::integral<Whole> || std::is_enum_v<Whole>
    void mix_one(Whole value) { mix_word(static_cast<std::uint64_t>(value)); }

    void mix_one(float value) { mix_word(detail::bit_cast<std::uint32_t>(value)); }
    void mix_one(double value) { mix_word(detail::bit_cast<std::uint64_t>(value)); }

    template <Vector V>
    void mix_one(const V& v) {
        mix(v.x, v.y);
        if constexpr (Vector3<V>) mix(v.z);
    }

    ResetOnMove<std::uint64_t> hash_;
};

}  // namespace steer::detail::inline STEER_ISA
