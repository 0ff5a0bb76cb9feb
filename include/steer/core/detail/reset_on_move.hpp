#pragma once

// A scalar member that describes what its class's vectors hold, such as a count or a root index.

#include <type_traits>

#include <steer/core/detail/isa.hpp>

namespace steer::detail::inline STEER_ISA {

// Moving from a vector empties it, but moving from a scalar leaves the old value. This scalar goes back to
// `Empty`, so a class that holds it can keep its implicit moves and still be usable after one.
template <class T, T Empty = T{}>
requires std::is_scalar_v<T>
class ResetOnMove {
public:
    ResetOnMove() = default;
    ResetOnMove(T value) : value_(value) {}
    ResetOnMove(const ResetOnMove&) = default;
    ResetOnMove(ResetOnMove&& other) noexcept : value_(other.value_) { other.value_ = Empty; }
    ~ResetOnMove() = default;

    ResetOnMove& operator=(const ResetOnMove&) = default;
    ResetOnMove& operator=(ResetOnMove&& other) noexcept {
        value_ = other.value_;
        other.value_ = Empty;
        return *this;
    }

    operator T() const { return value_; }

    static void visit_fields(auto& self, const auto& visit) { visit(self.value_); }

private:
    T value_ = Empty;
};

}  // namespace steer::detail::inline STEER_ISA
