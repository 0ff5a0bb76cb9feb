#pragma once

#include <fstream>
#include <iterator>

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

// A file in tests/data. A later release drops the working state, so this does too.
template <steer::Saveable Object>
Object opened(const std::string& name) {
    std::ifstream file(STEER_SOURCE_DIR "/tests/data/" + name + ".save", std::ios::binary);
    const std::vector<char> bytes(std::istreambuf_iterator<char>(file), {});
    Object object;
    REQUIRE(steer::load(std::as_bytes(std::span(bytes)), object).status == steer::LoadStatus::ok);
    REQUIRE(steer::load(std::as_bytes(std::span(bytes)), object, {.exact = false}).status ==
            steer::LoadStatus::ok);
    return object;
}

}  // namespace saving
