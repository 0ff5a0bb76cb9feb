#pragma once

// DetourCrowd on one flat square, with its lowest avoidance quality, which is its fastest.

#include <array>
#include <memory>
#include <stdexcept>

#include <DetourCrowd.h>
#include <DetourNavMeshBuilder.h>

#include <steer/agent/vehicle.hpp>

#include "tests/support/detour_range.hpp"

namespace support {

class Detour {
public:
    Detour(std::size_t capacity, float half_side, float largest_radius, DetourRange range) : range_(range) {
        constexpr unsigned short side = 1000;  // in cells
        constexpr unsigned short border = 0xffff;
        const std::array<unsigned short, 12> corners{0, 0, 0, 0, 0, side, side, 0, side, side, 0, 0};
        const std::array<unsigned short, 8> square{0, 1, 2, 3, border, border, border, border};
        const unsigned short flags = 1;
        const unsigned char area = 0;
        dtNavMeshCreateParams mesh{};
        mesh.verts = corners.data();
        mesh.vertCount = mesh.nvp = 4;
        mesh.polys = square.data();
        mesh.polyFlags = &flags;
        mesh.polyAreas = &area;
        mesh.polyCount = 1;
        mesh.bmin[0] = mesh.bmin[2] = -half_side;
        mesh.bmax[0] = mesh.bmax[2] = half_side;
        mesh.bmax[1] = mesh.ch = mesh.walkableClimb = 1;
        mesh.cs = 2 * half_side / side;
        unsigned char* data = nullptr;
        int size = 0;
        require(dtCreateNavMeshData(&mesh, &data, &size));
        require(dtStatusSucceed(mesh_.init(data, size, DT_TILE_FREE_DATA)));
        require(crowd_.init(static_cast<int>(capacity), largest_radius, &mesh_));

        dtObstacleAvoidanceParams low = *crowd_.getObstacleAvoidanceParams(0);
        low.velBias = 0.5F;
        low.adaptiveDivs = 5;
        low.adaptiveRings = 2;
        low.adaptiveDepth = 1;
        crowd_.setObstacleAvoidanceParams(0, &low);
    }

    template <steer::Vector2 V>
    void add(const steer::Vehicle<V>& vehicle, V goal) {
        dtCrowdAgentParams agent{};
        agent.radius = static_cast<float>(vehicle.radius);
        agent.height = 2;
        agent.maxAcceleration = static_cast<float>(steer::max_acceleration(vehicle));
        agent.maxSpeed = static_cast<float>(vehicle.max_speed);
        agent.collisionQueryRange = range_.radii * agent.radius;
        agent.updateFlags = DT_CROWD_OBSTACLE_AVOIDANCE;
        const glm::vec3 start(vehicle.position.x, 0, vehicle.position.y);
        const glm::vec3 end(goal.x, 0, goal.y);
        const int index = crowd_.addAgent(&start.x, &agent);
        require(index >= 0 &&
                crowd_.requestMoveTarget(index, crowd_.getAgent(index)->corridor.getFirstPoly(), &end.x));
    }

    void step(float dt) { crowd_.update(dt, nullptr); }

    glm::vec2 position(std::size_t index) {
        const dtCrowdAgent* agent = crowd_.getAgent(static_cast<int>(index));
        return {agent->npos[0], agent->npos[2]};
    }

private:
    static void require(bool worked) {
        if (!worked) throw std::runtime_error("Detour refused its setup");
    }

    DetourRange range_;
    dtNavMesh mesh_;
    dtCrowd crowd_;
};

}  // namespace support
