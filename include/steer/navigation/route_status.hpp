#pragma once

namespace steer {

// How a search stands or ended.
enum class RouteStatus {
    found,
    searching,  // a sliced search that needs more slices
    unreachable,
    invalid,  // the start or goal is no place, such as a cell off the grid or a point that is not finite
};

}  // namespace steer
