#pragma once

// steer and Detour behind the same few calls, for the level benchmark. A constructor does what is not timed.

#include <vector>

#include <DetourCrowd.h>
#include <DetourNavMeshQuery.h>

#include <steer/groups/crowd.hpp>
#include <steer/navigation/mesh_search.hpp>

#include "tests/support/detour_range.hpp"
#include "tests/support/recast_level.hpp"

namespace support {

class SteerLevel {
public:
    explicit SteerLevel(const steer::TileGrid& grid) : walls_(walls_of(grid)) {}

    void build() {
        for (const Rectangle& wall : walls_) crowd_.obstacles.add(wall);
        crowd_.mesh.update(crowd_.obstacles);
    }

    void add_building(const Rectangle& building) {
        crowd_.obstacles.add(building);
        crowd_.mesh.update(crowd_.obstacles);
    }

    [[nodiscard]] bool is_ground(glm::vec2 point) const { return crowd_.mesh.elevation(point).has_value(); }

    [[nodiscard]] int polygon_count() const { return static_cast<int>(crowd_.mesh.face_count()); }

    // False unless the route leads all the way.
    bool find_route(glm::vec2 start, glm::vec2 goal) {
        return search_.find(crowd_.mesh, start, goal, body_) == steer::RouteStatus::found;
    }

    [[nodiscard]] float route_length() const { return search_.length(); }

    void add_agents(const std::vector<steer::Vehicle<glm::vec2>>& vehicles) {
        for (const auto& vehicle : vehicles) crowd_.add({vehicle});
    }

    void set_goal(std::size_t agent, glm::vec2 goal) { crowd_.set_goal(crowd_.handle_at(agent), goal); }

    void step(float dt) { crowd_.step(dt); }

    [[nodiscard]] glm::vec2 position(std::size_t agent) const { return crowd_.vehicle(agent).position; }

    [[nodiscard]] bool waits_for_route(std::size_t agent) const {
        const auto progress = crowd_.progress(crowd_.handle_at(agent));
        return progress && progress->delay == steer::Delay::waiting_for_route;
    }

private:
    std::vector<Rectangle> walls_;
    steer::Crowd<glm::vec2> crowd_;
    steer::MeshSearch<glm::vec2> search_;
    steer::MeshSearchOptions<float> body_{.radius = RecastLevel::radius};
};

class DetourLevel {
public:
    explicit DetourLevel(const steer::TileGrid& grid, DetourRange range = demo_range)
        : level_(grid), range_(range) {}

    void build() {
        level_.bake();
        // A search may keep a node for each side from which it enters a polygon.
        constexpr int most_nodes = 65'535;
        const int nodes = std::clamp(4 * level_.polygon_count(), 2048, most_nodes);
        require_of_recast(dtStatusSucceed(query_.init(&level_.mesh(), nodes)));
    }

    void add_building(const Rectangle& building) { level_.add_building(building); }

    [[nodiscard]] bool is_ground(glm::vec2 point) const {
        const Spot spot = nearest(point);
        return spot.polygon != 0 && glm::distance(point, {spot.position.x, spot.position.z}) < 0.01F;
    }

    [[nodiscard]] int polygon_count() const { return level_.polygon_count(); }

    // False unless the route leads all the way.
    bool find_route(glm::vec2 start, glm::vec2 goal) {
        const Spot from = nearest(start);
        const Spot to = nearest(goal);
        int count = 0;
        query_.findPath(from.polygon, to.polygon, &from.position.x, &to.position.x, &filter_,
                        corridor_.data(), &count, longest_route);
        if (count == 0 || corridor_[static_cast<std::size_t>(count - 1)] != to.polygon) return false;
        return dtStatusSucceed(query_.findStraightPath(&from.position.x, &to.position.x, corridor_.data(),
                                                       count, &corners_[0].x, nullptr, nullptr,
                                                       &corner_count_, longest_route));
    }

    [[nodiscard]] float route_length() const {
        float length = 0;
        for (std::size_t i = 1; i < static_cast<std::size_t>(corner_count_); ++i)
            length += glm::distance(corners_[i - 1], corners_[i]);
        return length;
    }

    // The flags and the range of path optimization are those that Recast's demo starts with.
    void add_agents(const std::vector<steer::Vehicle<glm::vec2>>& vehicles) {
        require_of_recast(
            crowd_.init(static_cast<int>(vehicles.size()), RecastLevel::radius, &level_.mesh()));
        dtObstacleAvoidanceParams lowest_quality = *crowd_.getObstacleAvoidanceParams(0);
        lowest_quality.velBias = 0.5F;
        lowest_quality.adaptiveDivs = 5;
        lowest_quality.adaptiveRings = 2;
        lowest_quality.adaptiveDepth = 1;
        crowd_.setObstacleAvoidanceParams(0, &lowest_quality);
        for (const auto& vehicle : vehicles) {
            dtCrowdAgentParams agent{};
            agent.radius = vehicle.radius;
            agent.height = 2;
            agent.maxAcceleration = steer::max_acceleration(vehicle);
            agent.maxSpeed = vehicle.max_speed;
            agent.collisionQueryRange = range_.radii * agent.radius;
            agent.pathOptimizationRange = 30 * agent.radius;
            agent.updateFlags = DT_CROWD_OBSTACLE_AVOIDANCE | DT_CROWD_ANTICIPATE_TURNS |
                                DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO;
            const glm::vec3 position(vehicle.position.x, 0, vehicle.position.y);
            require_of_recast(crowd_.addAgent(&position.x, &agent) >= 0);
        }
    }

    void set_goal(std::size_t agent, glm::vec2 goal) {
        const Spot spot = nearest(goal);
        crowd_.requestMoveTarget(static_cast<int>(agent), spot.polygon, &spot.position.x);
    }

    void step(float dt) { crowd_.update(dt, nullptr); }

    [[nodiscard]] glm::vec2 position(std::size_t agent) {
        const dtCrowdAgent* found = crowd_.getAgent(static_cast<int>(agent));
        return {found->npos[0], found->npos[2]};
    }

    [[nodiscard]] bool waits_for_route(std::size_t agent) {
        const unsigned char state = crowd_.getAgent(static_cast<int>(agent))->targetState;
        return state == DT_CROWDAGENT_TARGET_REQUESTING || state == DT_CROWDAGENT_TARGET_WAITING_FOR_QUEUE ||
               state == DT_CROWDAGENT_TARGET_WAITING_FOR_PATH;
    }

private:
    static constexpr int longest_route = 8192;  // in polygons, and in corners

    struct Spot {
        dtPolyRef polygon = 0;
        glm::vec3 position{0};
    };

    [[nodiscard]] Spot nearest(glm::vec2 point) const {
        const glm::vec3 center(point.x, 0, point.y);
        const glm::vec3 reach(2 * RecastLevel::radius);  // as in DetourCrowd
        Spot spot;
        query_.findNearestPoly(&center.x, &reach.x, &filter_, &spot.polygon, &spot.position.x);
        return spot;
    }

    RecastLevel level_;
    DetourRange range_;
    dtNavMeshQuery query_;
    dtQueryFilter filter_;
    std::vector<dtPolyRef> corridor_ = std::vector<dtPolyRef>(longest_route);
    std::vector<glm::vec3> corners_ = std::vector<glm::vec3>(longest_route);
    int corner_count_ = 0;
    dtCrowd crowd_;
};

}  // namespace support
