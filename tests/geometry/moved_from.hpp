#pragma once

#include <utility>

namespace reference {

// Visits a copy of `original` that was moved from by construction, and then one moved from by assignment.
template <class Object, class Visit>
void for_each_moved_from(const Object& original, const Visit& visit) {
    Object first = original;
    Object taker = std::move(first);
    visit(first);  // NOLINT(bugprone-use-after-move)
    Object second = original;
    taker = std::move(second);
    visit(second);  // NOLINT(bugprone-use-after-move)
}

}  // namespace reference
