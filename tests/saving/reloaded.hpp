#pragma once

#include <steer/saving/save.hpp>

#include "tests/support/common.hpp"

namespace saving {

// A new object, loaded from the bytes of this one.
template <steer::Saveable Object>
Object reloaded(const Object& object, bool exact = true) {
    Object loaded;
    const steer::LoadResult result = steer::load(steer::save(object, {.exact = exact}), loaded);
    REQUIRE(result.status == steer::LoadStatus::ok);
    REQUIRE(result.is_exact == exact);
    return loaded;
}

}  // namespace saving
