#include <cstddef>
#include <utility>
#include <vector>

#include <doctest/doctest.h>

#include <steer/core/handle.hpp>
#include <steer/core/random.hpp>

TEST_CASE("empty and unknown handles name nothing") {
    steer::detail::HandleTable<steer::BoidHandle> table;
    CHECK_FALSE(steer::BoidHandle{});
    CHECK_FALSE(table.index_of({}));
    CHECK(table.add());
    CHECK_FALSE(table.index_of({}));
    CHECK_FALSE(table.remove({.slot = 7, .generation = 1}));
}

TEST_CASE("handles follow their items, and stay stale when their slot is reused") {
    steer::Random random{3};
    steer::detail::HandleTable<steer::BoidHandle> table;
    std::vector<int> items;
    std::vector<std::pair<steer::BoidHandle, int>> live;
    std::vector<steer::BoidHandle> stale;
    for (int step = 0; step < 400; ++step) {
        if (live.size() <= random.next() % 16) {
            live.emplace_back(table.add(), step);
            items.push_back(step);
            REQUIRE(live.back().first.slot < 16);
        } else {
            std::swap(live[random.next() % live.size()], live.back());
            stale.push_back(live.back().first);
            live.pop_back();
            REQUIRE(table.remove(stale.back(), items));
        }
        for (const steer::BoidHandle handle : stale) REQUIRE_FALSE(table.remove(handle, items));
        REQUIRE(items.size() == live.size());
        for (const auto& entry : live) {
            const std::size_t index = table.index_of(entry.first).value_or(items.size());
            REQUIRE(items.at(index) == entry.second);
            REQUIRE(table.handle_at(index) == entry.first);
        }
    }
}

TEST_CASE("a slot whose generation wraps around gives no empty handle") {
    steer::detail::HandleTable<steer::AgentHandle> table;
    REQUIRE(table.set_freed({{0, ~std::uint32_t{0}}}));
    CHECK(table.add() == steer::AgentHandle{0, 1});
}
