// What steer/fwd.hpp declares when it is included alone. steer.hpp includes it among the definitions, so a
// declaration that differs from its definition fails there, and cmake/check_layers.cmake finds a missing one.
#include <steer/fwd.hpp>

// A game's header, which only passes steer's types along.
struct Level {
    steer::Obstacles<glm::vec3>* obstacles;
    steer::Circle<glm::dvec2>* pond;
    steer::TileGrid* grid;
    steer::Context<glm::vec2, 8>* context;
    steer::ArriveOptions<float>* options;
    steer::Ground ground;
    steer::Cell start;
    steer::NodeId node;

    // These four are in the instruction set's inline namespace.
    steer::Crowd<glm::vec2>* crowd;
    steer::CrowdSolver<glm::dvec2>* solver;
    steer::Flock<glm::vec3>* flock;
    steer::Squad<glm::vec2>* squad;

    steer::Steering<glm::vec2> wish_of(const steer::Vehicle<glm::vec2>& vehicle);
    void remove(steer::AgentHandle agent, steer::BoidHandle boid, steer::ObstacleHandle obstacle);
    void step(steer::ParallelFor parallel_for);
};

// The declarations keep their constraints.
template <class V>
concept HasCrowd = requires {
    typename steer::Crowd<V>;
};
static_assert(HasCrowd<glm::vec2> && !HasCrowd<glm::vec3>);
