// A game's file that uses a crowd, a squad, searches and a save. The script `measure` times its compilation.

#include <steer/steer.hpp>

using V = glm::vec2;

constexpr float dt = 1.0F / 30;

// Whether a squad and a lone agent get around a wall, with a save and a load on the way.
bool crowd_arrives(const steer::Obstacles<V>& walls) {
    steer::Crowd<V> crowd;
    crowd.obstacles = walls;
    steer::Squad<V> squad;
    for (const float y : {-3.0F, -1.0F, 1.0F, 3.0F}) squad.add(crowd.add({{.position = {-10, y}}}));
    squad.set_goal({10, 0});
    const steer::AgentHandle scout = crowd.add({{.position = {-10, 8}}});
    crowd.set_goal(scout, {10, -8});

    for (int step = 0; step < 1800; ++step) {
        if (step == 60 && (steer::load(steer::save(crowd), crowd).status != steer::LoadStatus::ok ||
                           steer::load(steer::save(squad), squad).status != steer::LoadStatus::ok))
            return false;
        squad.step(crowd, dt);
        crowd.step(dt);
    }
    return squad.has_arrived(crowd) && crowd.status(scout) == steer::CrowdStatus::arrived;
}

// Whether a search finds a way around the wall, and a unit follows one.
bool unit_arrives(const steer::Obstacles<V>& walls) {
    steer::NavMesh<V> mesh;
    mesh.update(walls);
    steer::MeshSearch<V> search;
    if (search.find(mesh, V(-10, 0), V(10, 0), {.radius = 0.5F}) != steer::RouteStatus::found) return false;

    steer::RouteSearch memory;
    const steer::MeshNavigation<V> navigation(mesh, memory);
    steer::Vehicle<V> unit{.position = {-10, 0}};
    steer::Route<V> route;
    steer::order(unit, {10, 0}, navigation, route);
    for (int step = 0; step < 1800; ++step)
        steer::advance(unit, steer::navigate(unit, navigation, route, dt), dt);
    return route.status == steer::TravelStatus::arrived;
}

int main() {
    steer::Obstacles<V> walls;
    walls.add(steer::Box<V>{{-1, -5}, {1, 5}});
    return crowd_arrives(walls) && unit_arrives(walls) ? 0 : 1;
}
