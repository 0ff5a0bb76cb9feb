// Qt defines `slots` as a macro. This file's name sorts first, so that it is also the first to read
// context.hpp when the folder is compiled as one file.

#define slots  // NOLINT(readability-identifier-naming)
#include <steer/agent/context.hpp>

#include <doctest/doctest.h>

#ifndef slots
#error "context.hpp must leave the macro defined"
#endif

TEST_CASE("a context's slots can be read under Qt's macro") {
    const steer::Context<glm::vec2> context;
    CHECK(context.slot_values().size() == 16);
}

#undef slots
