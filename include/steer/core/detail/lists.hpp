#pragma once

// Tests on a whole list. The standard library's take two iterators, and libstdc++'s compile seven copies of
// the test.

#include <concepts>
#include <cstddef>
#include <vector>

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

template <class Item, class List>
bool is_among(const Item& item, const List& list) {
    return any_of(list, [&](const Item& each) { return each == item; });
}

// For a table over something large that grows little by little. Its first growth would otherwise copy it all.
template <class Item>
void resize_with_room(std::vector<Item>& list, std::size_t size) {
    if (size > list.capacity()) list.reserve(size + size / 2);
    list.resize(size);
}

}  // namespace steer::detail::inline STEER_ISA
