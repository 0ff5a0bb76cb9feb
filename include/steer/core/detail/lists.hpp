#pragma once

// Tests on a whole list. The standard library's take two iterators, and libstdc++'s compile seven copies of
// the test.

#include <concepts>

#include <steer/core/detail/isa.hpp>

namespace steer::detail::inline STEER_ISA {

template <class Test, class List>
concept ItemTest = requires(const Test& test, const List& list) {
    { test(*list.begin()) } -> std::convertible_to<bool>;
};

template <class List, ItemTest<List> Test>
bool any_of(const List& list, const Test& test) {
    for (const auto& item : list) {  // NOLINT(readability-use-anyofallof)
        if (test(item)) return true;
    }
    return false;
}

template <class List, ItemTest<List> Test>
bool all_of(const List& list, const Test& test) {
    for (const auto& item : list) {  // NOLINT(readability-use-anyofallof)
        if (!test(item)) return false;
    }
    return true;
}

}  // namespace steer::detail::inline STEER_ISA
