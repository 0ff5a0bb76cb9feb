#pragma once

// The result that all searches share.

namespace steer {

/// How a search stands or ended.
enum class RouteStatus {
    found,        ///< There is a route.
    searching,    ///< A sliced search needs more slices.
    unreachable,  ///< No route leads to the goal.
    invalid,      ///< An argument is bad, such as a cell off the grid or a point that is not finite.
};

}  // namespace steer
