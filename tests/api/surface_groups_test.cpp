// The public API of navigation/ and groups/.
// These functions only have to COMPILE, and are never run. surface.hpp has the rules.
#include <array>

#include "surface.hpp"

namespace surface {
namespace {

[[maybe_unused]] void statuses() {
    [[maybe_unused]] const std::array route{steer::RouteStatus::found, steer::RouteStatus::searching,
                                            steer::RouteStatus::unreachable, steer::RouteStatus::invalid};
    [[maybe_unused]] const std::array travel{steer::TravelStatus::arrived, steer::TravelStatus::moving,
                                             steer::TravelStatus::unreachable, steer::TravelStatus::stuck};
    [[maybe_unused]] const std::array edge{steer::EdgeStatus::ok, steer::EdgeStatus::bad_id,
                                           steer::EdgeStatus::bad_cost};
    [[maybe_unused]] const std::array crowd{steer::CrowdStatus::arrived, steer::CrowdStatus::moving,
                                            steer::CrowdStatus::blocked};
}

[[maybe_unused]] void routes(Results& out, steer::TravelStatus& status, Body& unit, const Level& level, V v,
                             float dt) {
    steer::ObstacleGraph<V> graph(1);
    [[maybe_unused]] const steer::WaypointGraph<V>& current = graph.current(level);
    const steer::WaypointGraph<V> generated = steer::generate_graph(level, 1);
    steer::RouteSearch search;
    const steer::Navigation navigation(level, graph, search);
    const steer::Navigation by_hand(level, generated, search);
    [[maybe_unused]] const steer::RouteStatus planned =
        steer::plan_route(by_hand, {0, 0}, {1, 0}, 1, out.new_points);
    out.flag = steer::is_clear(level, {0, 0}, {1, 0}, 1);

    steer::Route<V> route{.status = status, .goal = v, .nearest_reachable = v, .points = {v, v}, .next = 0};
    status = steer::order(unit, {1, 0}, navigation, route);
    out.flag = route.is_under_way();
    out.points = route.ahead();
    out.number = steer::length_left(route, unit.position);
    out.wish = steer::navigate(unit, navigation, route, dt);
    out.wish =
        steer::navigate(unit, navigation, route, dt,
                        steer::NavigateOptions<float>{.arrival_distance = 1, .patience = 1, .guard = true});
    status = steer::travel(unit, navigation, route, dt);
    out.flag = steer::move_along(unit.position, out.new_points, out.count, 1);
}

[[maybe_unused]] void on_terrain(Results& out, steer::TravelStatus& status, Body3& unit,
                                 const steer::Navigation<V>& navigation, steer::Route<V>& route, float dt) {
    const auto height = [](V point) { return point.x; };
    const steer::Terrain hills{steer::Ground::xz, height};
    const steer::Terrain<decltype(height)> named{.ground = steer::Ground::xy, .height = height};
    status = steer::order(unit, {1, 0, 0}, navigation, hills, route);
    out.wish3 = steer::navigate(unit, navigation, hills, route, dt);
    out.wish3 = steer::navigate(unit, navigation, hills, route, dt, {.guard = false});
    steer::advance(unit, out.wish3, named, dt);
    status = steer::travel(unit, navigation, hills, route, dt);
}

[[maybe_unused]] void waypoint_graphs(Results& out, steer::RouteStatus& status, steer::EdgeResult& edge,
                                      steer::NodeId& node, std::span<const steer::NodeId>& nodes, V v) {
    steer::WaypointGraph<V> ways;
    node = ways.add_node(v);
    edge = {.status = steer::EdgeStatus::ok, .id = steer::EdgeId{}};
    edge = ways.connect(node, node);
    edge = ways.connect(node, node, steer::EdgeOptions{.cost = 1, .one_way = true});
    edge.status = ways.set_cost(edge.id, 2);
    edge.status = ways.set_enabled(edge.id, false);
    node = ways.nearest(v);
    node = ways.nearest(v, [](steer::NodeId id) { return id != steer::no_node; });
    out.points = ways.nodes();

    steer::GraphSearch search;
    status = search.find(ways, node, node);
    status = search.find(ways, node, node,
                         steer::GraphSearchOptions{.method = steer::GraphMethod::a_star, .slice = 1});
    status = search.find(ways, node, node, {.method = steer::GraphMethod::dijkstra});
    status = search.find_all(ways, node);
    status = search.find_all(ways, node, {.slice = 1});
    status = search.resume(ways);
    nodes = search.route();
    nodes = search.route_to(node);
    out.precise = search.cost() + search.cost_to(node);
}

[[maybe_unused]] void tile_grids(Results& out, steer::RouteStatus& status, steer::Cell cell) {
    steer::TileGrid grid(8, 8, [](steer::Cell tile) { return tile.x != 3; });
    out.integer = grid.width() + steer::TileGrid(8, 8).height();
    out.flag = grid.set_blocked(cell, true) && grid.set_cost(cell, 2);
    out.number = grid.cost(cell);
    out.flag = grid.is_open(cell) && grid.is_open(cell, 2) && grid.connects(cell, glm::ivec2{1, 1});
    out.integer = grid.clearance(cell);
    out.bits = grid.revision();

    steer::GridSearch search;
    status = search.find(grid, cell, cell);
    status = search.find(grid, cell, cell, steer::GridSearchOptions{.size = 2});
    status = search.find_any_angle(grid, cell, cell);
    status = search.find_any_angle(grid, cell, cell, {.size = 2});
    [[maybe_unused]] const std::span<const steer::Cell> turns = search.route();
    out.precise = search.cost();
}

[[maybe_unused]] void flow_fields(Results& out, steer::RouteStatus& status, steer::Cell& cell,
                                  const steer::TileGrid& grid, const Body& unit, float dt) {
    steer::FlowField field;
    status = field.build(grid, cell);
    status = field.build(grid, std::array{cell, cell}, steer::FlowFieldOptions{.size = 2});
    out.point = field.direction(unit.position);
    out.flag = field.reaches(cell);
    [[maybe_unused]] const std::optional<steer::Cell> goal = field.goal(cell);
    out.precise = field.cost(cell);
    out.number = field.length(cell);
    const glm::dvec2 center = field.center(cell);
    cell = field.cell_at(center);

    const steer::GridLayout<V> layout{.cell_size = 2, .origin = {1, 1}};
    out.wish = steer::follow_flow(unit, field, grid, dt);
    out.wish = steer::follow_flow(unit, field, grid, dt, layout);
    out.wish = steer::keep_off_tiles(unit, out.wish, grid, dt);
    out.wish = steer::keep_off_tiles(unit, out.wish, grid, dt, layout);
}

[[maybe_unused]] void boids(Results& out, V v) {
    steer::Flock<V> flock(steer::FlockOptions<V>{.max_speed = 1,
                                                 .max_force = 1,
                                                 .mass = 1,
                                                 .radius = 1,
                                                 .response_time = 1,
                                                 .cruise_speed = 1,
                                                 .neighbor_radius = 1,
                                                 .separation_radius = 1,
                                                 .field_of_view = 1,
                                                 .separation = 1,
                                                 .alignment = 1,
                                                 .cohesion = 1,
                                                 .wrap = out.box,
                                                 .avoid_obstacles = true});
    flock.options.wrap.reset();
    flock.leader = out.body;
    flock.reserve(8);
    const steer::BoidHandle boid = flock.add(v);
    out.flag = static_cast<bool>(flock.add(v, v)) && boid == flock.handle_at(0);
    out.flag = flock.move(boid, v) && flock.move(boid, v, v) && flock.remove(boid);
    out.count = flock.size();
    out.points = flock.positions();
    out.points = flock.velocities();
    out.maybe_index = flock.index_of(boid);
    out.body = flock.vehicle(0);
    for (const steer::BoidContact<V>& contact : flock.contacts()) {
        const steer::Contact<V>& touch = contact;
        out.flag = contact.boid == boid && touch.impact_speed > 0;
    }
}

[[maybe_unused]] void flock_steps(steer::Flock<V>& flock, steer::Flock<V>& snapshot, const Level& level,
                                  const std::vector<steer::Circle<V>>& rocks, steer::Flock<V>::Wish borrowed,
                                  steer::ParallelFor threads, float dt) {
    const auto wish = [](std::size_t, const Body&) { return Wish{}; };
    const auto parallel_for = [](std::size_t count, steer::Work work) { work(0, count); };
    flock.step(dt);
    flock.step(dt, wish);
    flock.step(dt, {}, parallel_for);
    flock.step(dt, borrowed, threads);
    flock.step(dt, level);
    flock.step(dt, level, wish, parallel_for);
    flock.step(dt, rocks);
    flock.step(dt, OwnWorld{});
    snapshot = flock;
}

[[maybe_unused]] void crowds(Results& out, steer::Crowd<V>& snapshot, steer::ParallelFor threads, V v,
                             float dt) {
    const steer::CrowdAgent<V> walker{
        .vehicle = out.body, .priority = 1, .layers = 1, .mask = 1, .scripted = false};
    steer::Crowd<V> crowd;
    crowd.obstacles = Level{};
    crowd.reserve(8);
    const steer::AgentHandle agent = crowd.add(walker);
    out.flag = static_cast<bool>(agent) && agent == crowd.handle_at(0);
    out.flag = crowd.set(agent, walker) && crowd.move(agent, v) && crowd.move(agent, v, v);
    out.flag = crowd.set_goal(agent, v) && crowd.clear_goal(agent) && crowd.set_wish(agent, out.wish);
    crowd.step(dt);
    crowd.step(dt, threads);
    out.count = crowd.size();
    out.maybe_index = crowd.index_of(agent);
    out.body = crowd.vehicle(0);
    [[maybe_unused]] const std::span<const steer::CrowdAgent<V>> agents = crowd.agents();
    [[maybe_unused]] const steer::CrowdAgent<V>* found = crowd.find_agent(agent);
    [[maybe_unused]] const Body* vehicle = crowd.find_vehicle(agent);
    [[maybe_unused]] const std::optional<steer::CrowdStatus> status = crowd.status(agent);
    [[maybe_unused]] const steer::CrowdLimits<V> limits = crowd.limits(agent);
    out.flag = crowd.remove(agent);
    snapshot = crowd;
}

[[maybe_unused]] void crowd_solver(Results& out, const std::vector<steer::CrowdAgent<V>>& agents,
                                   const std::vector<Wish>& wishes, const Level& level,
                                   steer::ParallelFor threads, float dt) {
    std::vector<steer::CrowdMemory<V>> memories(agents.size());
    const steer::CrowdSpans<V> spans{
        .agents = agents, .wishes = wishes, .memories = memories, .velocities = out.new_points};
    steer::CrowdSolver<V> solver;
    out.flag =
        solver.solve(spans, dt) && solver.solve(spans, dt, level) && solver.solve(spans, dt, level, threads);
}

[[maybe_unused]] void formations(Results& out, steer::Crowd<V>& crowd, steer::AgentHandle agent,
                                 const std::vector<Body>& members, V v, float dt) {
    using Kind = steer::FormationShape;
    for (const Kind shape : {Kind::line, Kind::column, Kind::wedge, Kind::grid, Kind::ring})
        out.new_points = steer::formation_slots<V>(shape, 5, 1);
    [[maybe_unused]] const std::vector<std::size_t> slots =
        steer::assign_slots(out.new_points, out.new_points);

    const steer::FormationOptions<V> options{.shape = Kind::line, .spacing = 1, .slots = {v, v}};
    steer::Formation<V> formation(options);
    out.flag = formation.arrange(members);
    formation.step(members, out.wish, dt);
    out.body = formation.anchor;
    out.wish = steer::keep_formation(members[0], formation, 0);

    steer::Squad<V> squad(options);
    out.flag = squad.add(agent) && squad.remove(agent) && squad.set_options(options);
    out.flag = squad.set_goal(v) && squad.set_goal(v, v);
    squad.step(crowd, dt);
}

}  // namespace
}  // namespace surface
