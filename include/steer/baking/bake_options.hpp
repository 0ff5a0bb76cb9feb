#pragma once

// What a `Bake` takes beside the level, and what it reports.

#include <cstddef>
#include <cstdint>
#include <optional>

#include <steer/navigation/mesh_options.hpp>

namespace steer {

/// How bodies move, for `Bake`. The defaults suit people, in meters.
template <Real T>
struct BakeOptions {
    /// The highest step that a body walks up or down. All tolerances follow it, so set it in your own units.
    /// The time that a bake takes grows fourfold as it halves.
    T step_height = T(0.5);
    /// The steepest slope that a body walks on, in radians, up to 1.4.
    T max_slope = pi<T> / 4;
    /// How far a body can drop from a ledge. With 0, no such links are made.
    T max_drop = 0;
    /// The widest gap that a body can jump across.
    T max_jump = 0;
    /// The highest ledge that a body can climb onto.
    T max_climb = 0;
    /// The area of the drops, by which a filter can close them.
    std::size_t drop_area = 61;
    /// That of the jumps.
    std::size_t jump_area = 62;
    /// That of the climbs.
    std::size_t climb_area = 63;
    /// Who moves a crowd's agent across those links.
    LinkMotion link_motion = LinkMotion::arc;
    /// The height of the lowest body. Lower ceilings are walls. By default it is one and a half steps.
    std::optional<T> min_height{};
    /// The height of the tallest body, up to 25 steps. Higher ceilings count as open sky, and each lower one
    /// adds faces to the mesh. By default it is six steps.
    std::optional<T> max_height{};
    /// Whether to note where ground was left out and why, for `Bake::left_out`.
    bool explains = false;
};

/// Why a level was refused.
enum class BakeStatus {
    ok,              ///< It was baked.
    bad_index,       ///< A triangle names a vertex that does not exist, or `indices` ends within it.
    not_finite,      ///< A triangle has a vertex that is NaN or infinite.
    bad_area,        ///< A triangle's area is over 63, or `areas` ends before it or after the last.
    bad_height_map,  ///< A height map is no whole grid of finite numbers.
    bad_shape,       ///< A shape is one that `Obstacles::add` would refuse.
    bad_option,      ///< An option is out of its range.
    too_large,       ///< The level is past a limit. Is the step height in its units?
    no_ground,       ///< There is nowhere to stand. Is the right axis up?
    canceled,        ///< The progress callback returned false.
};

/// The outcome of a bake.
struct BakeResult {
    BakeStatus status = BakeStatus::no_ground;  ///< What was wrong, if anything.
    std::size_t index = 0;   ///< That of the triangle, height map or shape at fault, if the status names one.
    std::size_t chunks = 0;  ///< How many chunks had to be baked.
};

/// Why a surface is no ground.
enum class LeftOutReason : std::uint8_t {
    too_steep,     ///< It is steeper than `max_slope`, and higher than a step.
    no_headroom,   ///< Something is less than `min_height` above it.
    inside_solid,  ///< It lies within a closed solid.
    too_narrow,    ///< No body could stand on it.
};

/// A square of a surface that is no ground.
template <Real T>
struct LeftOut {
    glm::vec<3, T> center{0};  ///< Its middle, in the world.
    T width = 0;               ///< That of the square, as seen from above.
    LeftOutReason reason{};    ///< The first that applies.
};

}  // namespace steer
