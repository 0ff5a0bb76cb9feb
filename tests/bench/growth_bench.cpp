// How steer's costs grow with a level. Each row is a pair of workloads, a base and a harder case, whose ratio
// is the figure. Arguments name the figures to measure; the default is all.

#include <set>
#include <stdexcept>

#include <steer/baking/bake.hpp>
#include <steer/groups/squad.hpp>
#include <steer/navigation/nav_mesh.hpp>
#include <steer/navigation/navigate.hpp>

#include "tests/memory/allocations.hpp"
#include "tests/support/crowd_scenes.hpp"
#include "tests/support/flock_scene.hpp"
#include "tests/support/generated_town.hpp"
#include "tests/support/ground_costs.hpp"
#include "tests/support/growth_scenes.hpp"
#include "tests/support/race.hpp"

namespace {

using V = glm::vec2;
using Crowd = steer::Crowd<V>;
using support::nanoseconds;
using support::ObstacleField;

constexpr int rounds = 5;
constexpr float dt = 1.0F / 60;
constexpr float radius = 0.45F;
constexpr int ordering_steps = 30;   // timed after an order, as a crowd spreads its searches over several
constexpr int settling_steps = 120;  // after which every agent has its route

void require(bool holds, const std::string& complaint) {
    if (!holds) throw std::runtime_error(complaint);
}

steer::Vehicle<V> walker(V position, float body_radius = radius) {
    return {.position = position, .max_speed = 3, .radius = body_radius};
}

double time_steps(Crowd& crowd, int count) {
    return nanoseconds([&] {
        for (int i = 0; i < count; ++i) crowd.step(dt);
    });
}

// So that a crowd is not timed standing still.
void require_walking(const Crowd& crowd) {
    const auto is_walking = [](const auto& agent) { return glm::length(agent.vehicle.velocity) > 0.5F; };
    const auto walking = std::count_if(crowd.agents().begin(), crowd.agents().end(), is_walking);
    require(2 * walking > std::ssize(crowd.agents()), "most of a crowd is not walking");
}

// What `order` and `navigate` need for one unit.
struct Navigator {
    steer::Obstacles<V> obstacles;
    steer::NavMesh<V> mesh;
    steer::RouteSearch search;
    steer::Route<V> route;

    steer::TravelStatus send(V start, V goal) {
        return steer::order(walker(start), goal, {obstacles, mesh, search}, route);
    }
};

// Ten times the obstacles.

struct MeshedField {
    steer::Obstacles<V> obstacles;
    steer::NavMesh<V> mesh;

    void build(const ObstacleField& field) {
        field.add_to(obstacles);
        mesh.update(obstacles);
    }
};

double build_time(int obstacle_count) {
    MeshedField level;
    return nanoseconds([&] { level.build({obstacle_count}); });
}

double memory(int obstacle_count) {
    const std::size_t before = support::allocations().live_bytes;
    MeshedField level;
    level.build({obstacle_count});
    return static_cast<double>(support::allocations().live_bytes - before);
}

double bake_time(int houses) {
    const auto town = support::generated_town(houses / 6, 6);
    return nanoseconds([&] { steer::NavMesh<V>().update(steer::Bake(town)); });
}

double bake_memory(int houses) {
    const auto town = support::generated_town(houses / 6, 6);
    const std::size_t before = support::allocations().live_bytes;
    const steer::Bake bake(town);
    return static_cast<double>(support::allocations().live_bytes - before);
}

// The mean of adding, moving and removing a building, at random crossings. Those at the field's edge are
// timed apart, as a mesh has long triangles there.
template <bool AtEdge>
double change_time(int obstacle_count) {
    constexpr int sites = 30;
    const ObstacleField field{obstacle_count};
    MeshedField level;
    level.build(field);
    steer::Random random{2};
    const double total = nanoseconds([&] {
        for (int i = 0; i < sites; ++i) {
            V site = glm::round(random.uniform(V(0.1F), V(0.9F)) * field.side() / ObstacleField::plot);
            site *= V(AtEdge ? 0 : ObstacleField::plot, ObstacleField::plot);
            const auto building = level.obstacles.add(steer::Box<V>{site - 1.0F, site + 1.0F});
            level.mesh.update(level.obstacles);
            level.obstacles.move(building, steer::Box<V>{site, site + 2.0F});
            level.mesh.update(level.obstacles);
            level.obstacles.remove(building);
            level.mesh.update(level.obstacles);
        }
    });
    return total / (3 * sites);
}

// A far pebble. The trips stay in one corner, where they are alike in fields of any size.

constexpr steer::Circle<V> far_pebble{{-200, -200}, 0.2F};

double pebble_step_time(int obstacle_count) {
    Crowd crowd;
    ObstacleField{obstacle_count}.add_to(crowd.obstacles);
    for (int i = 0; i < 100; ++i) {
        const V start = ObstacleField{100}.crossing(i);
        crowd.set_goal(crowd.add({walker(start)}), start + ObstacleField::plot * V(7, 4));
    }
    time_steps(crowd, settling_steps);
    crowd.obstacles.add(far_pebble);
    const double time = time_steps(crowd, 1);
    require_walking(crowd);
    return time;
}

double pebble_order_time(int obstacle_count) {
    Navigator navigator;
    ObstacleField{obstacle_count}.add_to(navigator.obstacles);
    const auto send = [&] {
        require(navigator.send(V(0), ObstacleField::plot * V(9, 7)) == steer::TravelStatus::moving,
                "no route leads through the field");
    };
    send();
    navigator.obstacles.add(far_pebble);
    return nanoseconds(send);
}

// Many sizes. The time includes the first step, which builds what the routes are found on.

// 100 agents among 100 obstacles, in rows of five.
Crowd army(bool has_many_radii) {
    const ObstacleField field{100};
    Crowd crowd;
    field.add_to(crowd.obstacles);
    for (int i = 0; i < 100; ++i) {
        const V position = field.place(i / 5, 20) + V(0, 1.5F * static_cast<float>(i % 5));
        crowd.add({walker(position, has_many_radii ? 0.3F + 0.3F * static_cast<float>(i) / 99 : radius)});
    }
    return crowd;
}

V march_goal(const Crowd& crowd, std::size_t agent) {
    return crowd.vehicle(agent).position + ObstacleField::plot * V(5, 3);
}

double army_time(bool has_many_radii) {
    Crowd crowd = army(has_many_radii);
    for (std::size_t i = 0; i < crowd.size(); ++i) crowd.set_goal(crowd.handle_at(i), march_goal(crowd, i));
    const double time = time_steps(crowd, ordering_steps);
    require_walking(crowd);
    return time;
}

double squads_time(bool has_squads) {
    if (!has_squads) return army_time(false);
    Crowd crowd = army(false);
    std::vector<steer::Squad<V>> squads(crowd.size() / 5);
    for (std::size_t i = 0; i < crowd.size(); ++i) squads[i / 5].add(crowd.handle_at(i));
    for (std::size_t i = 0; i < squads.size(); ++i) squads[i].set_goal(march_goal(crowd, 5 * i));
    const double time = nanoseconds([&] {
        for (int i = 0; i < ordering_steps; ++i) {
            for (auto& squad : squads) squad.step(crowd, dt);
            crowd.step(dt);
        }
    });
    require_walking(crowd);
    return time;
}

// Hopeless searches: 200 are sent to places of their own, in a square beside 1,000 obstacles.

enum class Square { open, rock, walled };

constexpr int hopeful_count = 200;
constexpr ObstacleField big_field{1000};

void add_field_and_square(steer::Obstacles<V>& obstacles, Square square) {
    big_field.add_to(obstacles);
    if (square == Square::rock) obstacles.add(steer::Box<V>{V(-30), V(-10)});
    if (square == Square::walled)
        support::add_outline(obstacles, {{-30, -30}, {-10, -30}, {-10, -10}, {-30, -10}});
}

V place_in_square(int index) { return V(-27) + V(glm::ivec2(index % 15, index / 15)); }

double square_crowd_time(Square square) {
    Crowd crowd;
    add_field_and_square(crowd.obstacles, square);
    for (int i = 0; i < hopeful_count; ++i) crowd.add({walker(big_field.place(i, hopeful_count))});
    crowd.step(dt);
    for (int i = 0; i < hopeful_count; ++i)
        crowd.set_goal(crowd.handle_at(static_cast<std::size_t>(i)), place_in_square(i));
    const double time = time_steps(crowd, settling_steps);
    require_walking(crowd);
    return time;
}

double square_order_time(Square square) {
    Navigator navigator;
    add_field_and_square(navigator.obstacles, square);
    const auto expected =
        square == Square::open ? steer::TravelStatus::moving : steer::TravelStatus::unreachable;
    const auto send = [&](int i) {
        require(navigator.send(big_field.place(i, hopeful_count), place_in_square(i)) == expected,
                "an order into the square has the wrong status");
    };
    send(hopeful_count - 1);
    return nanoseconds([&] {
        for (int i = 0; i < hopeful_count; ++i) send(i);
    });
}

// The mean step of 100 agents that are sent to one point in every step. It may move along a lane at their
// speed.
double chase_time(bool goal_moves) {
    constexpr int chasers = 100;
    constexpr int steps = 300;
    Crowd crowd;
    big_field.add_to(crowd.obstacles);
    for (int i = 0; i < chasers; ++i) crowd.add({walker(big_field.place(i, chasers))});
    V goal(big_field.side() / 2);
    const auto chase = [&](int count) {
        for (int step = 0; step < count; ++step) {
            if (goal_moves) goal.x += crowd.vehicle(0).max_speed * dt;
            for (std::size_t i = 0; i < crowd.size(); ++i) crowd.set_goal(crowd.handle_at(i), goal);
            crowd.step(dt);
        }
    };
    chase(settling_steps);
    const double time = nanoseconds([&] { chase(steps); });
    require_walking(crowd);
    return time / steps;
}

double slalom_time(int turns) {
    const support::Slalom slalom(turns);
    Navigator navigator;
    navigator.obstacles = slalom.obstacles;
    navigator.send(slalom.end, V(0));
    const double time = nanoseconds([&] { navigator.send(V(0), slalom.end); });
    require(navigator.route.is_under_way() && std::ssize(navigator.route.points) > turns,
            "the route does not wind through the slalom");
    return time;
}

// Big shapes.

steer::Obstacles<V> island(bool is_one_polygon) {
    if (is_one_polygon) return {steer::Polygon<V>{support::coastline()}};
    steer::Obstacles<V> obstacles;
    support::add_outline(obstacles, support::coastline());
    return obstacles;
}

// The mean step of 200 agents that walk a quarter of the way around, close to the shore.
double island_step_time(bool is_one_polygon) {
    constexpr int count = 200;
    constexpr int steps = 60;
    Crowd crowd;
    crowd.obstacles = island(is_one_polygon);
    for (int i = 0; i < count; ++i) {
        crowd.set_goal(crowd.add({walker(support::around_origin(i, count, 51))}),
                       support::around_origin(i + count / 4, count, 51));
    }
    time_steps(crowd, settling_steps);
    const double time = time_steps(crowd, steps);
    require_walking(crowd);
    return time / steps;
}

// The mean of rays and swept bodies by turns, which all run into the shore at a slant.
double island_cast_time(bool is_one_polygon) {
    constexpr int count = 2000;
    const steer::Obstacles<V> obstacles = island(is_one_polygon);
    int hits = 0;
    const double time = nanoseconds([&] {
        for (int i = 0; i < count; ++i) {
            const steer::Sweep<V> sweep{support::around_origin(i, count, 55),
                                        support::around_origin(i + count / 50, count, 45),
                                        i % 2 == 0 ? 0 : radius};
            if (steer::cast(obstacles, sweep)) ++hits;
        }
    });
    require(hits == count, "a cast missed the island");
    return time / count;
}

// The mean step of 10,000 boids in one corner of the field. Their leader is in the opposite one.
double flock_time(bool has_leader) {
    constexpr int steps = 5;
    steer::Obstacles<V> obstacles;
    big_field.add_to(obstacles);
    auto flock = support::scattered_flock<V>(10'000);
    if (has_leader) flock.leader = walker(V(big_field.side()));
    const auto fly = [&] {
        for (int i = 0; i < steps; ++i) flock.step(dt, obstacles);
    };
    fly();
    return nanoseconds(fly) / steps;
}

// One agent among many.

// The mean step of 5,000 walkers. The racer is 7 km away.
double racer_step_time(bool has_racer) {
    constexpr int steps = 10;
    Crowd crowd = support::crowd_of(support::random_trips(5000));
    if (has_racer) crowd.set_goal(crowd.add({{.position = {7000, 0}, .max_speed = 30}}), {9000, 0});
    time_steps(crowd, ordering_steps);
    return time_steps(crowd, steps) / steps;
}

// One step of a marching line of 300.
double line_step_time(bool has_one_fallen) {
    Crowd crowd;
    steer::Squad<V> squad({steer::FormationShape::line});
    for (int i = 0; i < 300; ++i) squad.add(crowd.add({walker(V(glm::ivec2(0, i - 150)) * (3 * radius))}));
    squad.set_goal({100, 0});
    const auto march = [&] {
        squad.step(crowd, dt);
        crowd.step(dt);
    };
    for (int step = 0; step < settling_steps; ++step) march();
    if (has_one_fallen) crowd.remove(squad.members()[100]);
    return nanoseconds(march);
}

// The longest step of 500 walkers among obstacles, while 200 others stand about or are told to hold.
double holders_step_time(bool do_they_hold) {
    Crowd crowd;
    ObstacleField{1000}.add_to(crowd.obstacles);
    for (int i = 0; i < 700; ++i) {
        const V start = V(glm::ivec2(-2 - i / 50, i % 50)) * 2.0F;
        const steer::AgentHandle agent = crowd.add({walker(start)});
        if (i >= 200) crowd.set_goal(agent, start + V(100, 0));
    }
    time_steps(crowd, settling_steps);
    for (std::size_t i = 0; do_they_hold && i < 200; ++i) crowd.hold_position(crowd.handle_at(i));
    double longest = 0;
    for (int step = 0; step < settling_steps; ++step) longest = std::max(longest, time_steps(crowd, 1));
    return longest;
}

// Changes that concern nobody.

constexpr std::size_t mud = 1;

// The step after a far puddle is added, for 1,000 agents on a level with mud.
double puddle_step_time(bool do_they_rest) {
    Crowd crowd;
    const ObstacleField field{1000};
    field.add_to(crowd.obstacles);
    crowd.mesh.add_area(steer::Circle<V>{field.crossing(500), 3}, mud);
    crowd.mesh.set_area_cost(mud, 3);
    for (int i = 0; i < 1000; ++i) {
        const steer::AgentHandle agent = crowd.add({walker(field.crossing(i))});
        if (!do_they_rest) crowd.set_goal(agent, field.crossing(i) + ObstacleField::plot * V(4, 3));
    }
    time_steps(crowd, settling_steps);
    crowd.mesh.add_area(steer::Circle<V>{V(-30), 2}, mud);
    return time_steps(crowd, 1);
}

// The mean step of 5,000 agents in a level.
double rest_step_time(bool do_they_rest) {
    constexpr int steps = 64;
    Crowd crowd;
    const ObstacleField field{5000};
    field.add_to(crowd.obstacles);
    for (int i = 0; i < field.count; ++i) {
        const steer::AgentHandle agent = crowd.add({walker(field.crossing(i))});
        if (!do_they_rest) crowd.set_goal(agent, field.crossing(i) + ObstacleField::plot * V(2, 1));
    }
    time_steps(crowd, settling_steps);
    return time_steps(crowd, steps) / steps;
}

// The mean of adding an area among 5,000 obstacles, and the step after it. A walker's route has gone around
// the other agent before.
double area_edit_time(bool does_one_hold) {
    constexpr int sites = 30;
    Crowd crowd;
    const ObstacleField field{5000};
    field.add_to(crowd.obstacles);
    const steer::AgentHandle other = crowd.add({walker(field.crossing(1))});
    if (does_one_hold) crowd.hold_position(other);
    time_steps(crowd, 2);
    crowd.set_goal(crowd.add({walker(field.crossing(0))}), ObstacleField::plot * V(7, 4));
    time_steps(crowd, settling_steps);
    const double total = nanoseconds([&] {
        for (int i = 0; i < sites; ++i) {
            const V site = field.crossing(1000 + 97 * i);
            crowd.mesh.add_area(steer::Box<V>{site - 1.0F, site + 1.0F}, mud);
            crowd.step(dt);
        }
    });
    return total / sites;
}

// The mean step of 20 agents while a far cart moves. They are sent into a town with a gate.
double cart_step_time(bool is_gate_shut) {
    Crowd crowd;
    const ObstacleField field{1000};
    field.add_to(crowd.obstacles);
    const float side = field.side() + 5;
    for (const auto& [from, to] :
         {std::pair(V(-5, -5), V(side, -5)), std::pair(V(side, -5), V(side, side)),
          std::pair(V(side, side), V(-5, side)), std::pair(V(-5, side), V(-5, is_gate_shut ? -5 : 5))})
        crowd.obstacles.add(steer::Segment<V>{from, to, 0.5F});
    const auto cart = crowd.obstacles.add(steer::Box<V>{{-60, -60}, {-58, -59}});
    crowd.obstacles.set_velocity(cart, {1, 0});
    for (int i = 0; i < 20; ++i)
        crowd.set_goal(crowd.add({walker(V(-20, 2 * i))}), field.crossing(400 + 7 * i));
    time_steps(crowd, settling_steps);
    const double total = nanoseconds([&] {
        for (int i = 0; i < settling_steps; ++i) {
            crowd.obstacles.step(dt);
            crowd.step(dt);
        }
    });
    return total / settling_steps;
}

struct Figure {
    std::string name;
    std::string unit;
    support::Engine base;
    support::Engine harder;
};

template <class Setting>
Figure pair_of(const std::string& name, double (*measure)(Setting), const std::string& base_name,
               Setting base, const std::string& harder_name, Setting harder, const std::string& unit = "ns") {
    return {name, unit, {base_name, [=] { return measure(base); }}, {harder_name, [=] {
                                                                         return measure(harder);
                                                                     }}};
}

std::vector<Figure> all_figures() {
    return {
        pair_of("build", build_time, "obstacles_1k", 1000, "obstacles_10k", 10'000),
        pair_of("change", change_time<false>, "obstacles_1k", 1000, "obstacles_10k", 10'000),
        pair_of("change_at_edge", change_time<true>, "obstacles_1k", 1000, "obstacles_10k", 10'000),
        pair_of("memory", memory, "obstacles_1k", 1000, "obstacles_10k", 10'000, "bytes"),
        pair_of("bake", bake_time, "houses_36", 36, "houses_360", 360),
        pair_of("bake_memory", bake_memory, "houses_36", 36, "houses_360", 360, "bytes"),
        pair_of("pebble_step", pebble_step_time, "obstacles_1k", 1000, "obstacles_10k", 10'000),
        pair_of("pebble_order", pebble_order_time, "obstacles_1k", 1000, "obstacles_10k", 10'000),
        pair_of("chunk", support::chunk_time, "chunks_100", 10, "chunks_1k", 32),
        pair_of("chunk_memory", support::chunk_memory, "always_100", 10, "once_1k", 32, "bytes"),
        pair_of("arrival", support::journey_time, "median_step", false, "worst_arrival", true),
        pair_of("tiled_change", support::crates_time, "one_quad", 1, "tiles_24", 24),
        pair_of("tiled_route", support::crate_routes_time, "one_quad", 1, "tiles_24", 24),
        pair_of("grid_block", support::grid_block_time, "four_updates", 4, "one_update", 1),
        pair_of("at_rest", rest_step_time, "walking", false, "resting", true),
        pair_of("radii", army_time, "one_radius", false, "radii_100", true),
        pair_of("squads", squads_time, "no_squads", false, "squads_20", true),
        pair_of("rock_crowd", square_crowd_time, "open", Square::open, "rock", Square::rock),
        pair_of("rock_order", square_order_time, "open", Square::open, "rock", Square::rock),
        pair_of("walled_crowd", square_crowd_time, "open", Square::open, "walled", Square::walled),
        pair_of("walled_order", square_order_time, "open", Square::open, "walled", Square::walled),
        pair_of("chase", chase_time, "fixed_goal", false, "moving_goal", true),
        pair_of("slalom", slalom_time, "turns_30", 30, "turns_300", 300),
        pair_of("polygon_step", island_step_time, "segments", false, "polygon", true),
        pair_of("polygon_cast", island_cast_time, "segments", false, "polygon", true),
        pair_of("flock", flock_time, "no_leader", false, "leader", true),
        pair_of("racer", racer_step_time, "walkers", false, "with_racer", true),
        pair_of("death", line_step_time, "marching", false, "one_falls", true),
        pair_of("holders", holders_step_time, "idle", false, "holding", true),
        pair_of("resting", puddle_step_time, "walking", false, "resting", true),
        pair_of("holder_edit", area_edit_time, "idle", false, "holding", true),
        pair_of("sealed", cart_step_time, "open_gate", false, "shut_gate", true),
    };
}

// The two take turns. Each keeps its least time, since the system's interruptions would fall more often on
// the longer one, and so bend the ratio.
void print_row(const Figure& figure) {
    double base = HUGE_VAL;
    double harder = HUGE_VAL;
    for (int round = 0; round < rounds; ++round) {
        base = std::min(base, figure.base.run());
        harder = std::min(harder, figure.harder.run());
    }
    std::printf("%s,%s,%s,%s,%.0f,%s,%.0f,%.2f\n", figure.name.c_str(), STEER_BENCH_FLAGS,
                figure.unit.c_str(), figure.base.name.c_str(), base, figure.harder.name.c_str(), harder,
                harder / base);
    std::fflush(stdout);
}

void run(const std::set<std::string>& chosen) {
    std::vector<Figure> figures = all_figures();
    std::string usage = "choose figures from:";
    for (const Figure& figure : figures) usage += " " + figure.name;
    if (!chosen.empty()) {
        std::erase_if(figures, [&](const Figure& figure) { return !chosen.contains(figure.name); });
        require(figures.size() == chosen.size(), usage);
    }
    for (const Figure& figure : figures) print_row(figure);
}

}  // namespace

int main(int argc, char** argv) {
    try {
        run({argv + 1, argv + argc});
    } catch (const std::exception& error) {
        std::fprintf(stderr, "growth: %s\n", error.what());
        return 1;
    }
}
