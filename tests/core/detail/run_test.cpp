#include <cstddef>
#include <vector>

#include <doctest/doctest.h>

#include <steer/core/callback.hpp>

TEST_CASE("work runs whole without a job system, and in its ranges with one") {
    std::vector<std::size_t> ranges;
    const auto record = [&](std::size_t begin, std::size_t end) {
        ranges.insert(ranges.end(), {begin, end});
    };
    const auto backward = [](std::size_t count, steer::Work work) {
        work(2, count);
        work(0, 2);
    };
    steer::detail::run({}, 3, record);
    steer::detail::run(backward, 0, record);
    steer::detail::run(backward, 5, record);
    CHECK(ranges == std::vector<std::size_t>{0, 3, 2, 5, 0, 2});
}
