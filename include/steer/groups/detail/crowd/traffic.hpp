#pragma once

// Reading the traffic ahead, so that lanes and roundabouts form before a jam does.

#include <steer/groups/detail/crowd/agent_lanes.hpp>

namespace steer::detail {
inline namespace STEER_ISA {

// Sums over the neighbors, by how near they are and how straight ahead.
template <Vector2 V>
class CrowdTraffic {
public:
    using L = Lanes<Scalar<V>>;

    // Returns how alike their headings are, from -1 to 1.
    L add(const SelfLanes<V>& self, const PairLanes<V>& other) {
        const VectorLanes<V> heading =
            other.intent * (1.0F / greater(magnitude(other.intent), self.max_speed * 0.3F));
        const L alike = dot(self.heading, heading);
        const L ahead = positive(dot(self.heading, other.toward)) * other.nearness;
        const L left = wedge(self.heading, other.offset) / at_least(other.radii, tiny);
        const L in_lane = positive(1.0F - left * left * square(1 / tuning::lane));
        const L opposing = positive(-tuning::opposing_from - alike) * ahead * in_lane;
        crowding_ = crowding_ + other.nearness;
        opposing_ = opposing_ + opposing;
        aside_ = aside_ + opposing * within_one(left);
        crossing_ = crossing_ + wedge(self.heading, heading) * ahead;
        return alike;
    }

    [[nodiscard]] L crowding() const { return crowding_; }

    // The tangent of the angle to keep right by. It keeps right of opposing traffic and when held up, steps
    // away from those that oppose it off center, and passes behind those that cross.
    [[nodiscard]] L veer(const SelfLanes<V>& self) const {
        const L opposed = at_most(opposing_ * tuning::opposing_gain, 1.0F);
        const L habit = opposed * tuning::veer + self.frustration * tuning::veer_blocked;
        const L veer = habit * (self.temper * tuning::temper + 1.0F) +
                       within_one(aside_) * tuning::veer_aside +
                       within_one(crossing_) * tuning::veer_crossing;
        return veer * at_most(self.to_go / at_least(self.radius * tuning::veer_fade, tiny), 1.0F) *
               at_most(crowding_ * 8.0F, 1.0F);
    }

private:
    L crowding_ = L::all(0);
    L opposing_ = L::all(0);
    L aside_ = L::all(0);  // these two are positive toward the left
    L crossing_ = L::all(0);
};

}  // namespace STEER_ISA
}  // namespace steer::detail
