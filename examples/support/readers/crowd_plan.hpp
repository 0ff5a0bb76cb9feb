// A scene for a crowd, from a file. docs/sims.md has the format.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <steer/agent/vehicle.hpp>
#include <steer/geometry/shapes.hpp>
#include <steer/groups/crowd_agent.hpp>
#include <steer/navigation/mesh_polygons.hpp>

#include "examples/support/readers/result.hpp"

namespace sim {

inline constexpr std::size_t max_plan_agents = 200'000;
inline constexpr std::size_t max_plan_obstacles = 200'000;
inline constexpr double max_plan_steps = 1e7;
inline constexpr double walker_height = 2;

struct CrowdPlan {
    struct Walker {
        steer::Vehicle<glm::dvec2> vehicle{};
        glm::dvec2 goal{0};
    };

    struct Flier {
        steer::Vehicle<glm::dvec3> vehicle{};
        glm::dvec3 goal{0};
    };

    struct Build {
        steer::BodyBox<double> box{};
        double turn_radius = 0;
        glm::dvec2 goal_facing{0};  ///< Zero for any.
    };

    struct Elevations {
        double start = 0;
        double goal = 0;
    };

    /// A point that circles the origin from the x axis on, toward +y.
    struct Quarry {
        double orbit = 0;
        double speed = 0;

        [[nodiscard]] glm::dvec2 outward_at(double time) const {
            return orbit > 0 ? steer::from_angle<glm::dvec2>(speed * time / orbit) : glm::dvec2(0);
        }
    };

    std::vector<Walker> walkers{};
    std::vector<Build> builds{};  ///< By walker. Empty without a vehicle.
    std::vector<steer::Shape<glm::dvec2>> obstacles{};
    double dt = 1.0 / 30;
    double deadline = 60;
    double tolerance = 0.1;  ///< How near its goal a walker has arrived.
    double grace = 0;        ///< Overlap counts from this time on.
    bool leave = false;      ///< Whether walkers are removed on arrival.

    double softness = 0;             ///< Of all walkers.
    std::optional<Quarry> quarry{};  ///< If there is one, all chase it and ignore their goals.

    /// Limits for the tests on the walkers' means: of the greatest distance from the straight way, and of all
    /// changes of heading in degrees.
    double most_aside = steer::unlimited<double>;
    double most_turning = steer::unlimited<double>;
    /// The same on the vehicles' mean number of changes between forward and reverse.
    double most_reversals = steer::unlimited<double>;

    /// The mesh, with y up. All 2D points are then x and z.
    steer::MeshPolygons<double> floors{};
    std::vector<Elevations> elevations{};  ///< By walker. Empty without a mesh.

    /// A scene in the air has these three in place of walkers and obstacles.
    std::vector<Flier> fliers{};
    std::vector<steer::Sphere<glm::dvec3>> spheres{};
    std::vector<steer::Box<glm::dvec3>> blocks{};

    [[nodiscard]] bool has_floors() const { return !floors.faces.empty(); }
};

/// The names of the flat scenes that come with the sim, sorted.
std::vector<std::string> built_in_plans();

/// The same for the scenes on a mesh.
std::vector<std::string> built_in_floor_plans();

/// The same for the scenes with vehicles.
std::vector<std::string> built_in_vehicle_plans();

/// The same for the scenes in the air.
std::vector<std::string> built_in_air_plans();

/// Takes a file's path, or the name of a built-in scene.
Result<CrowdPlan> read_plan(const std::string& path);

}  // namespace sim
