#pragma once

// Routes that wait in a crowd's queue but belong to no agent, as that of a squad's anchor does. The owner
// keeps its route, and calls `collect` and `post` before each step. A member of the crowd names it.

#include <algorithm>
#include <cstdint>
#include <vector>

#include <steer/groups/detail/crowd/routes/path_state.hpp>

namespace steer::detail::inline STEER_ISA {

template <Vector V>
struct Guests {
    struct Guest {
        AgentHandle host{};
        CrowdAgent<V> body{};
        PathState<V> path{};  // with a copy of the route while that is waiting, and then with the result
        std::uint8_t unclaimed_for = 0;  // in steps
    };

    std::vector<Guest> list{};

    // Replaces a route that is waiting by the result of its search, once that is there.
    Guest& collect(AgentHandle host, Route<V>& route) {
        auto guest =
            std::find_if(list.begin(), list.end(), [&](const Guest& each) { return each.host == host; });
        if (guest == list.end()) {
            guest = list.insert(guest, {host});
            guest->path.reserve();
            Internals::state(route).notes.portals.reserve(usual_route_size);
        }
        guest->unclaimed_for = 0;
        SearchState& own = Internals::state(route).search;
        const Route<V>& copy = guest->path.route;
        if (own == SearchState::queued && !copy.is_under_way()) own = SearchState::wanted;
        if (own == SearchState::queued && Internals::state(copy).search == SearchState::none) route = copy;
        return *guest;
    }

    // Puts a route in the queue if it asks for a search, or takes it out if it needs none.
    static void post(Guest& guest, Route<V>& route) {
        SearchState& own = Internals::state(route).search;
        if (own == SearchState::queued) return;
        guest.path.drop_route();
        if (own == SearchState::none) return;
        guest.path.route = route;
        own = SearchState::queued;
    }

    // Call it in each step. An owner may be gone without a word, or may step less often than the crowd.
    void drop_unclaimed() {
        constexpr std::uint8_t most_steps = 64;
        std::erase_if(list, [](const Guest& guest) { return guest.unclaimed_for >= most_steps; });
        for (Guest& guest : list) ++guest.unclaimed_for;
    }
};

}  // namespace steer::detail::inline STEER_ISA
