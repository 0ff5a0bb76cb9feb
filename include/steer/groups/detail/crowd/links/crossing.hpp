#pragma once

// One agent's dealings with a link, from joining its queue to having left its far end.

#include <cstdint>

#include <steer/agent/vehicle.hpp>
#include <steer/navigation/mesh_options.hpp>

namespace steer::detail::inline STEER_ISA {

enum class CrossingStage : std::uint8_t {
    none,
    nearing,   // it is too far off for a turn, but queues behind those who wait
    waiting,   // it stands back from the start
    admitted,  // it has a lane, and walks up to that while the landing is cleared
    at_link,   // the game is to take it across
    carried,
    leaving,  // it is across, and goes before those who wait on this side
};

template <Vector2 V>
struct Crossing {
    using T = Scalar<V>;

    CrossingStage stage = CrossingStage::none;
    T time = 0;  // in this stage
    LinkHandle link{};
    bool is_reversed = false;  // whether it goes from the link's second place to its first
    Place<V> start{};          // these two are its lane's, once it has one
    Place<V> end{};
    T way_left = 0;  // the distance to the start

    // These are set once it is admitted.
    LinkMotion motion = LinkMotion::by_game;
    T speed = 0;
    T arc_height = 0;
    T clear_radius = 0;  // others keep their bodies this far from the landing
    bool is_clear = false;

    [[nodiscard]] bool has_lane() const {
        return stage >= CrossingStage::admitted && stage <= CrossingStage::carried;
    }

    [[nodiscard]] bool is_same_way(const Crossing& other) const {
        return link == other.link && is_reversed == other.is_reversed;
    }

    // The unit direction as seen from above, or zero for a link that goes straight up.
    [[nodiscard]] V direction() const { return unit(end.point - start.point); }

    [[nodiscard]] V point_at(T share_of_way) const {
        return start.point + (end.point - start.point) * share_of_way;
    }

    void begin(CrossingStage next) {
        stage = next;
        time = 0;
    }

    [[nodiscard]] bool finish_loading() const {
        return stage <= CrossingStage::leaving && motion <= LinkMotion::arc &&
               is_finite(separation_of(start, end)) &&
               is_finite(time + way_left + speed + arc_height + clear_radius) && time >= 0 && speed >= 0;
    }
};

}  // namespace steer::detail::inline STEER_ISA
