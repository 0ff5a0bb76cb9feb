// Compares the lengths of the shortest curves with those that the Open Motion Planning Library gives.

#include <algorithm>
#include <cmath>
#include <cstdio>

#include <ompl/base/spaces/DubinsStateSpace.h>
#include <ompl/base/spaces/ReedsSheppStateSpace.h>

#include <steer/core/random.hpp>
#include <steer/driving/curves.hpp>

namespace {

using V = glm::dvec2;
using Pose = steer::Pose<V>;
using Space = ompl::base::SE2StateSpace;

double length_in(const Space& space, const Pose& from, const Pose& to) {
    const auto state_of = [&](const Pose& pose) {
        auto* state = space.allocState()->as<Space::StateType>();
        state->setXY(pose.position.x, pose.position.y);
        state->setYaw(pose.heading);
        return state;
    };
    Space::StateType* start = state_of(from);
    Space::StateType* end = state_of(to);
    const double length = space.distance(start, end);
    space.freeState(start);
    space.freeState(end);
    return length;
}

}  // namespace

int main() {
    constexpr double radius = 2.5;
    const ompl::base::DubinsStateSpace dubins(radius);
    const ompl::base::ReedsSheppStateSpace reeds_shepp(radius);
    steer::Random random{1};
    double worst = 0;
    for (int round = 0; round < 5000; ++round) {
        const auto any_pose = [&] {
            const V direction = random.direction<V>();
            const double distance = random.uniform(0.0, round % 2 == 0 ? 5.0 : 50.0);
            return Pose{direction * distance, random.uniform(-steer::pi<double>, steer::pi<double>)};
        };
        const Pose from = any_pose();
        const Pose to = any_pose();
        double length = 0;
        for (const auto& leg : steer::reeds_shepp_paths(from, to, radius)) length += leg.path.length();
        worst = std::max(
            {worst, std::abs(length / length_in(reeds_shepp, from, to) - 1),
             std::abs(steer::dubins_path(from, to, radius).length() / length_in(dubins, from, to) - 1)});
    }
    std::printf("the lengths differ by up to %g of OMPL's\n", worst);
    return worst < 1e-4 ? 0 : 1;  // a path's points cut each bend a little
}
