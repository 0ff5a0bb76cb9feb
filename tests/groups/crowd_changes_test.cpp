// Which changes to a level make a crowd search, and that every search waits for the budget.

#include <functional>

#include <steer/groups/squad.hpp>

#include "tests/support/crowd_play.hpp"

namespace crowd_changes {
namespace {

using crowd_play::Box;
using crowd_play::Crowd;
using crowd_play::send;
using glm::vec2;
using steer::AgentHandle;
using steer::CrowdStatus;
using steer::Delay;

constexpr float step_time = 0.05F;
constexpr std::size_t mud = 1;

void play(Crowd& crowd, float seconds, const std::function<void(int)>& before_step = {}) {
    for (int step = 0; static_cast<float>(step) * step_time < seconds; ++step) {
        if (before_step) before_step(step);
        crowd.step(step_time);
    }
}

bool waits(const Crowd& crowd, AgentHandle agent) {
    return crowd.progress(agent)->delay == Delay::waiting_for_route;
}

// The agents that ask for a search in the next step, as a bit for each index.
unsigned askers(Crowd crowd) {
    crowd.search_budget = 0;
    crowd.step(step_time);
    unsigned bits = 0;
    for (std::size_t i = 0; i < crowd.size(); ++i) bits |= waits(crowd, crowd.handle_at(i)) ? 1U << i : 0;
    return bits;
}

// The steps until a newcomer has its way around a rock at (-50, 0), if one search is begun in each. So it
// tells whether any search is before it in the queue.
int steps_for_newcomer(Crowd crowd) {
    crowd.search_budget = 1;
    crowd.step(step_time);
    crowd.search_budget = 70;
    const AgentHandle newcomer = send(crowd, {-54, 0}, {-46, 0});
    int steps = 0;
    do {
        crowd.step(1e-4F);
    } while (++steps < 10'000 && waits(crowd, newcomer));
    return steps;
}

const steer::Circle<vec2> newcomers_rock{{-50, 0}, 1};

// Walls around the square from (0, 0) to (side, side), with houses inside. Returns the wall along x = 0.
steer::ObstacleHandle build_town(Crowd& crowd, int side) {
    const auto end = static_cast<float>(side);
    for (int i = 0; i < side / 5 * (side / 5); ++i) {
        const vec2 corner = vec2(glm::ivec2(i % (side / 5), i / (side / 5))) * 5.0F + 2.0F;
        crowd.obstacles.add(Box{corner, corner + 1.0F});
    }
    crowd.obstacles.add(Box{{0, -1}, {end, 0}});
    crowd.obstacles.add(Box{{0, end}, {end, end + 1}});
    crowd.obstacles.add(Box{{end, -1}, {end + 1, end + 1}});
    return crowd.obstacles.add(Box{{-1, -1}, {0, end + 1}});
}

}  // namespace

TEST_CASE("fault: a far change replans all routes") {
    // Three walk along y = 5, 25 and 45, each around a wall. The third also goes around mud.
    steer::TileGrid grid(60, 90,
                         [](steer::Cell cell) { return cell.x != 30 || cell.y % 20 < 2 || cell.y % 20 > 8; });
    grid.set_cost({0, 89}, 2);
    Crowd crowd;
    crowd.mesh.update(grid);
    crowd.mesh.set_area_cost(mud, 9);
    const steer::AreaHandle swamp = crowd.mesh.add_area(Box{{40, 42}, {45, 48}}, mud);
    const steer::LinkHandle far_link = crowd.mesh.add_link({5, 85}, {9, 85});
    for (const float y : {5.0F, 25.0F, 45.0F}) send(crowd, {10, y}, {55, y});
    play(crowd, 0.5F);
    REQUIRE(askers(crowd) == 0);

    const auto after = [&](const auto& change) {
        Crowd changed = crowd;
        change(changed.mesh);
        return askers(changed);
    };
    const auto after_cost = [&](steer::Cell cell, float cost) {
        steer::TileGrid changed = grid;
        changed.set_cost(cell, cost);
        return after([&](auto& mesh) { mesh.update(changed); });
    };
    CHECK(after_cost({30, 80}, 5) == 0);
    CHECK(after_cost({0, 89}, 1) == 0);
    CHECK(after_cost({54, 25}, 5) == 0b010);
    CHECK(after([](auto& mesh) { mesh.add_link({20, 80}, {25, 80}); }) == 0);
    CHECK(after([](auto& mesh) { mesh.add_link({29, 5}, {32, 5}); }) == 0b001);
    CHECK(after([](auto& mesh) { mesh.add_link({10, 26}, {55, 26}, {.cost = 0}); }) == 0b111);
    CHECK(after([&](auto& mesh) { mesh.remove_link(far_link); }) == 0);
    CHECK(after([](auto& mesh) { mesh.add_area(Box{{20, 70}, {25, 75}}, mud); }) == 0);
    CHECK(after([](auto& mesh) { mesh.add_area(Box{{15, 0}, {17, 12}}, mud); }) == 0b001);
    CHECK(after([](auto& mesh) { mesh.add_area(Box{{15, 0}, {17, 60}}, 2); }) == 0);  // it costs the same
    CHECK(after([&](auto& mesh) { mesh.remove_area(swamp); }) == 0b100);
    CHECK(after([](auto& mesh) { mesh.set_area_cost(mud, 1); }) == 0b100);
    CHECK(after([](auto& mesh) { mesh.set_area_cost(7, 3); }) == 0);
}

TEST_CASE("a route gives up a link that is removed") {
    Crowd crowd;
    crowd.obstacles.add(Box{{10, -9}, {11, 9}});
    const steer::LinkHandle vault = crowd.mesh.add_link({9, 0}, {12, 0});
    const AgentHandle walker = send(crowd, {0, 0}, {20, 0});
    play(crowd, 1);
    crowd.mesh.remove_link(vault);
    play(crowd, 16);
    CHECK(crowd.status(walker) == CrowdStatus::arrived);
}

TEST_CASE("a closed area that is removed opens the way, though its cost changes in the same step") {
    Crowd crowd;
    crowd.mesh.update(steer::TileGrid(20, 3));
    const steer::AreaHandle door = crowd.mesh.add_area(Box{{9, -1}, {10, 4}}, 5);
    crowd.mesh.set_area_cost(5, steer::unlimited<float>);
    const AgentHandle walker = send(crowd, {2, 1.5F}, {15, 1.5F});
    play(crowd, 5);
    REQUIRE(crowd.status(walker) == CrowdStatus::blocked);
    crowd.mesh.remove_area(door);
    crowd.mesh.set_area_cost(5, 1);
    play(crowd, 5);
    CHECK(crowd.status(walker) == CrowdStatus::arrived);
}

TEST_CASE("what would replan a route waits until its agent is across a link") {
    Crowd crowd;
    crowd.mesh.update(steer::TileGrid(30, 3, [](steer::Cell cell) { return cell.x != 10; }));
    crowd.mesh.add_link({9, 1.5F}, {12, 1.5F});
    crowd.mesh.add_area(Box{{18, -1}, {19, 4}}, 5);
    const AgentHandle walker = send(crowd, {2, 1.5F}, {25, 1.5F});
    steer::AreaFilter shut_out;
    shut_out.costs[5] = steer::unlimited<float>;
    crowd.set_filter(walker, shut_out);
    play(crowd, 5);
    REQUIRE(crowd.progress(walker)->delay == Delay::at_link);

    steer::CrowdAgent<vec2> jumper = *crowd.find_agent(walker);
    jumper.scripted = true;
    jumper.vehicle.position.x = 10.5F;
    crowd.set(walker, jumper);
    crowd.set_filter(walker, {});
    crowd.set_goal(walker, {28, 1.5F});
    play(crowd, 0.5F, [&](int step) { CHECK((step == 0 || crowd.events().empty())); });
    jumper.scripted = false;
    crowd.set(walker, jumper);
    REQUIRE(crowd.finish_link(walker));
    play(crowd, 10);
    CHECK(crowd.status(walker) == CrowdStatus::arrived);
}

TEST_CASE("fault: those who are cut off search again at every far change") {
    for (const int side : {10, 100}) {  // the larger town is too large for a pocket
        for (const bool starts_inside : {false, true}) {
            CAPTURE(side);
            CAPTURE(starts_inside);
            Crowd crowd;
            crowd.obstacles.add(newcomers_rock);
            const auto gate = build_town(crowd, side);
            const auto cart = crowd.obstacles.add(Box{{-40, -40}, {-38, -39}});
            const vec2 inside(5, 5);
            const vec2 outside(-5, 5);
            const AgentHandle walker =
                send(crowd, starts_inside ? inside : outside, starts_inside ? outside : inside);
            play(crowd, 4);
            REQUIRE(crowd.progress(walker)->delay == Delay::unreachable);

            const int undisturbed = steps_for_newcomer(crowd);
            crowd.obstacles.move(cart, Box{{-39, -40}, {-37, -39}});
            CHECK(steps_for_newcomer(crowd) == undisturbed);
            Crowd opened = crowd;
            opened.obstacles.remove(gate);
            play(opened, 6);
            CHECK(opened.status(walker) == CrowdStatus::arrived);

            crowd.mesh.add_link(starts_inside ? vec2(1, 5) : outside, starts_inside ? outside : vec2(1, 5),
                                {.one_way = true});
            play(crowd, 9, [&](int) { crowd.finish_link(walker); });
            CHECK(crowd.status(walker) == CrowdStatus::arrived);
        }
    }
}

TEST_CASE("fault: agents at rest search after a change") {
    Crowd empty;
    empty.obstacles.add(newcomers_rock);
    empty.mesh.add_area(Box{{0, 0}, {9, 9}}, mud);
    empty.mesh.set_area_cost(mud, 3);
    Crowd resting = empty;
    for (int i = 0; i < 100; ++i) resting.add({{.position = vec2(glm::ivec2(i % 10, i / 10)) * 2.0F}});
    for (Crowd* crowd : {&empty, &resting}) {
        crowd->search_budget = 0;
        play(*crowd, 0.5F);
        crowd->mesh.add_area(Box{{40, 40}, {42, 42}}, mud);
    }
    CHECK(steps_for_newcomer(resting) == steps_for_newcomer(empty));
}

TEST_CASE("fault: those who hold are forgotten when a far area changes") {
    Crowd crowd;
    for (int i = 0; i < 100; ++i)
        crowd.hold_position(crowd.add({{.position = {0, 1.05F * static_cast<float>(i - 80)}}}));
    crowd.mesh.set_area_cost(mud, 2);
    const AgentHandle runner = send(crowd, {-8, 0}, {8, 0});
    steer::AreaHandle puddle;
    // The way around the nearer end is 2 * hypot(8, 21) = 45 long.
    play(crowd, 25, [&](int step) {
        if (step % 10 == 0 && !crowd.mesh.remove_area(puddle))
            puddle = crowd.mesh.add_area(Box{{60, 60}, {62, 62}}, mud);
    });
    CHECK(crowd.status(runner) == CrowdStatus::arrived);
}

TEST_CASE("a search on a graph keeps to the budget, and ends though the graph changes in every step") {
    Crowd crowd;
    crowd.obstacles.add(Box{{4, -40}, {5, 40}});
    auto& graph = crowd.graph.emplace();
    for (int i = 0; i <= 100; ++i) graph.add_node(vec2(i <= 50 ? 0 : 9, 50 - std::abs(i - 50)));
    for (steer::NodeId node = 0; node < 100; ++node) graph.connect(node, node + 1);
    const steer::EdgeId spare = graph.connect(0, 2).id;
    const AgentHandle walker = send(crowd, {0, 0}, {9, 0});
    crowd.search_budget = 50;
    int steps = 0;
    do {
        graph.set_enabled(spare, steps % 2 == 0);
        crowd.step(1e-4F);
    } while (++steps < 1000 && waits(crowd, walker));
    CHECK(steps > 101 / 50 + 2);  // it must at least look at each node
    CHECK(steps < 1000);
    CHECK(crowd.progress(walker)->length_left > 80);
}

TEST_CASE("a squad's search waits for the budget, and it follows a goal that moves in every step") {
    Crowd crowd;
    crowd.obstacles.add(Box{{10, -6}, {11, 6}});
    steer::Squad<vec2> squad;
    for (const float y : {-1.0F, 1.0F}) squad.add(crowd.add({{.position = {0, y}}}));
    crowd.search_budget = 0;
    const auto order = [&](int step) {
        squad.set_goal({20, std::min(static_cast<float>(step) / 100, 3.0F)});
        squad.step(crowd, step_time);
    };
    play(crowd, 1, order);
    CHECK(squad.formation().anchor.position == vec2(0));
    CHECK_FALSE(squad.has_arrived(crowd));
    crowd.search_budget = 100;
    play(crowd, 30, order);
    CHECK(support::apart(squad.formation().anchor.position, {20, 3}) < 0.1);
    CHECK(support::apart(crowd.vehicle(0).position + crowd.vehicle(1).position, {40, 6}) < 0.2);
}

TEST_CASE("a squad that steps less often than its crowd gets its route") {
    Crowd crowd;
    crowd.obstacles.add(Box{{10, -6}, {11, 6}});
    steer::Squad<vec2> squad;
    squad.add(crowd.add({}));
    squad.set_goal({20, 0});
    play(crowd, 1, [&](int step) {
        if (step % 4 == 0) squad.step(crowd, 4 * step_time);
    });
    CHECK(steer::length_left(squad.route(), {0, 0}) > 2 * std::hypot(10, 6));
}

}  // namespace crowd_changes
