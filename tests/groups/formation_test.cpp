#include <numeric>
#include <utility>

#include <steer/groups/squad.hpp>

#include "tests/support/common.hpp"

namespace {

using steer::FormationShape;
using Troops = std::vector<steer::Vehicle<glm::vec2>>;

void march(steer::Formation<glm::vec2>& formation, Troops& members, const steer::Steering<glm::vec2>& wish) {
    formation.step(members, wish, support::dt);
    for (std::size_t i = 0; i < members.size(); ++i)
        steer::advance(members[i], steer::keep_formation(members[i], formation, i), support::dt);
}

double closest_pair(const std::vector<glm::vec2>& points) {
    double least = 1e9;
    for (std::size_t i = 0; i < points.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) least = std::min(least, support::apart(points[i], points[j]));
    }
    return least;
}

template <class Object>
Object moved_out(Object& object) {
    return std::move(object);
}

struct Drill {
    steer::Crowd<glm::vec2> crowd;
    steer::Squad<glm::vec2> squad;
    double closest = 1e9;  // between centers
    double wall_gap = 1e9;

    explicit Drill(std::size_t count) {
        for (const glm::vec2 place : steer::formation_slots<glm::vec2>(FormationShape::grid, count, 1.6F))
            squad.add(crowd.add({{.position = place - glm::vec2(20, 0)}}));
    }

    // False if they have not come to rest in that time.
    bool run(int seconds) {
        for (int step = 0; step < 30 * seconds; ++step) {
            squad.step(crowd, 1.0F / 30);
            crowd.step(1.0F / 30);
            std::vector<glm::vec2> points;
            bool rest = step > 30;
            for (std::size_t i = 0; i < crowd.size(); ++i) {
                const auto& body = crowd.vehicle(i);
                points.push_back(body.position);
                rest = rest && body.velocity == glm::vec2(0) &&
                       crowd.status(crowd.handle_at(i)) == steer::CrowdStatus::arrived;
                if (const auto hit = steer::nearest(crowd.obstacles, body.position))
                    wall_gap = std::min(wall_gap, static_cast<double>(hit->distance - body.radius));
            }
            closest = std::min(closest, closest_pair(points));
            if (rest) return true;
        }
        return false;
    }

    [[nodiscard]] bool has_unit_at(glm::vec2 place) const {
        return std::any_of(crowd.agents().begin(), crowd.agents().end(), [&](const auto& agent) {
            return support::apart(agent.vehicle.position, place) < 0.01;
        });
    }
};

}  // namespace

TEST_CASE("each shape has its slots a spacing apart, around its center") {
    for (const auto shape : {FormationShape::line, FormationShape::column, FormationShape::wedge,
                             FormationShape::grid, FormationShape::ring}) {
        CHECK(steer::formation_slots<glm::vec2>(shape, 0, 2).empty());
        CHECK(steer::formation_slots<glm::vec2>(shape, 1, 2) == std::vector{glm::vec2(0)});
        for (const std::size_t count : {2U, 7U, 30U}) {
            const auto slots = steer::formation_slots<glm::vec2>(shape, count, 2);
            REQUIRE(slots.size() == count);
            CHECK(closest_pair(slots) == doctest::Approx(2));
            CHECK(support::apart(std::accumulate(slots.begin(), slots.end(), glm::vec2(0)), {0, 0}) < 1e-3);
        }
    }
    CHECK(steer::formation_slots<glm::vec2>(FormationShape::line, 3, 2) ==
          std::vector<glm::vec2>{{0, -2}, {0, 0}, {0, 2}});
    CHECK(steer::formation_slots<glm::vec2>(FormationShape::column, 3, 2) ==
          std::vector<glm::vec2>{{2, 0}, {0, 0}, {-2, 0}});
}

TEST_CASE_TEMPLATE("slots are assigned with the least total travel of all orders", V, glm::dvec2,
                   glm::dvec3) {
    steer::Random random{3};
    for (std::size_t trial = 0; trial < 120; ++trial) {
        std::vector<V> points(trial % 7);
        std::vector<V> slots(points.size() + trial % 2);
        for (V& point : points) point = glm::round(random.uniform(V(-4), V(4)));
        for (V& slot : slots) slot = glm::round(random.uniform(V(-4), V(4)));
        const auto travel = [&](const std::vector<std::size_t>& order) {
            double sum = 0;
            for (std::size_t i = 0; i < points.size(); ++i)
                sum += glm::distance(points[i], slots.at(order.at(i)));
            return sum;
        };
        std::vector<std::size_t> order(slots.size());
        std::iota(order.begin(), order.end(), 0);
        double least = travel(order);
        while (std::next_permutation(order.begin(), order.end())) least = std::min(least, travel(order));

        auto found = steer::assign_slots(points, slots);
        CHECK(travel(found) == doctest::Approx(least));
        std::sort(found.begin(), found.end());
        CHECK(std::adjacent_find(found.begin(), found.end()) == found.end());
    }
}

TEST_CASE("a formation does not fold when its leader reverses") {
    steer::Formation<glm::vec2> formation({.own_slots = {{0, 5}, {0, -5}}});
    Troops members{{.position = {0, -5}}, {.position = {0, 5}}};
    REQUIRE(formation.arrange(members));
    for (int step = 0; step < 1800; ++step) {
        const glm::vec2 before = formation.slot(0);
        march(formation, members, {{step < 300 ? 2 : -2, 0}, 1});
        REQUIRE(support::apart(formation.slot(0), before) * 60 <= 2);
        for (const auto& member : members)
            REQUIRE(support::apart(member.position, formation.anchor.position) > 4);
    }
    CHECK(formation.anchor.facing.x < -0.999F);
    CHECK(support::apart(members[0].position, formation.anchor.position + glm::vec2(0, 5)) < 0.1);
    members.emplace_back();
    CHECK_FALSE(formation.arrange(members));
}

TEST_CASE("the anchor slows for a straggler, and speeds up once it is back") {
    steer::Formation<glm::vec2> formation({FormationShape::line});
    Troops members{{.position = {0, 1}}, {.position = {-15, -1}}};
    formation.arrange(members);
    for (int step = 0; step < 120; ++step) march(formation, members, {{2, 0}, 1});
    const float waiting = formation.anchor.velocity.x;
    for (int step = 0; step < 1200; ++step) march(formation, members, {{2, 0}, 1});
    CHECK(waiting < formation.anchor.velocity.x / 2);
    CHECK(support::apart(members[1].position, formation.slot(1)) < 0.1);
}

TEST_CASE("100 units pass a gap narrower than their formation, form again and rest") {
    Drill drill(100);
    drill.crowd.obstacles = {steer::Box<glm::vec2>{{-0.5F, 4}, {0.5F, 90}},
                             steer::Box<glm::vec2>{{-0.5F, -90}, {0.5F, 0}}};
    drill.squad.set_goal({25, 0}, {1, 0});
    CHECK(drill.run(120));
    CHECK(drill.closest > 0.999);
    CHECK(drill.wall_gap > -0.001);
    for (int i = 0; i < 100; ++i)
        CHECK(drill.has_unit_at(glm::vec2(25, 0) + (glm::vec2(i % 10, i / 10) - 4.5F) * 1.5F));
}

TEST_CASE("a squad closes its ranks as members leave and join") {
    Drill drill(5);
    drill.squad.set_options({FormationShape::line, 2});
    drill.squad.set_goal({0, 0}, {0, 1});
    REQUIRE(drill.run(40));
    drill.crowd.remove(drill.squad.members()[1]);
    REQUIRE(drill.run(10));
    for (const float x : {-3.0F, -1.0F, 1.0F, 3.0F}) CHECK(drill.has_unit_at({x, 0}));

    const steer::AgentHandle recruit = drill.crowd.add({{.position = {9, 9}}});
    CHECK(drill.squad.add(recruit));
    CHECK_FALSE(drill.squad.add(recruit));
    REQUIRE(drill.run(15));
    for (const float x : {-4.0F, -2.0F, 0.0F, 2.0F, 4.0F}) CHECK(drill.has_unit_at({x, 0}));
    for (const auto& agent : drill.crowd.agents()) CHECK(agent.vehicle.facing.y > 0.9F);
}

TEST_CASE("fault: a refilled squad starts from where its old members were") {
    enum class Loss { from_squad, from_crowd, by_move };
    for (const Loss loss : {Loss::from_squad, Loss::from_crowd, Loss::by_move}) {
        for (const bool steps_while_empty : {false, true}) {
            Drill drill(4);
            drill.squad.set_goal({-20, 30});
            drill.run(2);
            const std::vector old_members(drill.squad.members().begin(), drill.squad.members().end());
            if (loss == Loss::by_move) moved_out(drill.squad);
            for (const steer::AgentHandle agent : old_members)
                loss == Loss::from_squad ? drill.squad.remove(agent) : drill.crowd.remove(agent);
            if (steps_while_empty) drill.squad.step(drill.crowd, support::dt);

            // It must do just what a new squad does.
            Drill fresh(0);
            fresh.crowd = drill.crowd;
            for (Drill* each : {&drill, &fresh}) {
                for (const float y : {-1.0F, 1.0F})
                    each->squad.add(each->crowd.add({{.position = {100, y}}}));
                each->squad.set_goal({110, 0});
                each->run(3);
            }
            const glm::vec2 position = drill.crowd.find_vehicle(drill.squad.members()[0])->position;
            CHECK(position.x > 102);
            CHECK(position == fresh.crowd.find_vehicle(fresh.squad.members()[0])->position);
        }
    }
}

TEST_CASE("fault: a squad with no goal sends new members to where the old ones stood") {
    for (const bool is_moved_from : {false, true}) {
        Drill drill(1);
        if (is_moved_from) drill.squad.set_goal({0, 0});
        drill.run(1);
        if (is_moved_from) moved_out(drill.squad);
        drill.crowd.remove(drill.crowd.handle_at(0));
        drill.squad.add(drill.crowd.add({{.position = {100, 0}}}));
        drill.run(2);
        CHECK(drill.has_unit_at({100, 0}));
    }
}

TEST_CASE("a refilled squad keeps its goal") {
    Drill drill(1);
    drill.squad.set_goal({0, 0});
    drill.run(1);
    drill.crowd.remove(drill.crowd.handle_at(0));
    drill.squad.add(drill.crowd.add({{.position = {5, 0}}}));
    CHECK(drill.run(10));
    CHECK(drill.has_unit_at({0, 0}));
}

TEST_CASE("fault: an anchor keeps the motion and the limits of members that have left") {
    steer::Formation<glm::vec2> formation({FormationShape::line, 10});
    Troops members{{.position = {0, 5}}, {.position = {0, -5}}};
    formation.arrange(members);
    for (int step = 0; step < 60; ++step) march(formation, members, {{2, 1}, 1});
    members.pop_back();
    formation.arrange(members);
    CHECK_FALSE(steer::is_finite(formation.anchor.max_turn_rate));
    CHECK_FALSE(steer::is_finite(formation.anchor.max_turn_acceleration));
    formation.arrange({});
    CHECK(formation.anchor.velocity == glm::vec2(0));
    CHECK(formation.anchor.turning == glm::vec2(0));

    formation.arrange(members);
    moved_out(formation);
    CHECK(formation.size() == 0);
    CHECK(formation.arrange(members));
    CHECK(formation.slot(0) == formation.anchor.position);
}

TEST_CASE("fault: a squad's routes outlive the obstacles that they were planned around") {
    using Box = steer::Box<glm::vec2>;
    for (const bool in_another_crowd : {false, true}) {
        // The first box covers the goal, and the second lies across the way.
        Drill drill(1);
        Drill other(1);
        drill.crowd.obstacles = {Box{{-7, -3}, {-3, 3}}};
        other.crowd.obstacles = {Box{{-14, -3}, {-12, 3}}};
        drill.squad.set_goal({-5, 0});
        drill.squad.step(drill.crowd, support::dt);
        drill.crowd.step(support::dt);
        if (in_another_crowd) {
            drill.crowd = other.crowd;
        } else {
            drill.crowd.obstacles = other.crowd.obstacles;
        }
        CHECK(drill.run(30));
        CHECK(drill.has_unit_at({-5, 0}));
        CHECK(drill.wall_gap > -0.001);
    }
}

TEST_CASE("fault: an agent's route outlives obstacles that are rolled back and edited differently") {
    Drill drill(0);
    drill.crowd.obstacles = {steer::Circle<glm::vec2>{{-30, 0}, 1}};
    const auto saved = drill.crowd.obstacles;
    drill.crowd.obstacles.add(steer::Box<glm::vec2>{{8, -2}, {12, 2}});  // covers the goal
    drill.crowd.set_goal(drill.crowd.add({}), {10, 0});
    drill.crowd.step(support::dt);
    drill.crowd.obstacles = saved;
    drill.crowd.obstacles.add(steer::Box<glm::vec2>{{4, 20}, {6, 25}});
    CHECK(drill.run(30));
    CHECK(drill.has_unit_at({10, 0}));
}

TEST_CASE("a squad takes its own options and members as arguments") {
    Drill drill(2);
    steer::FormationOptions<glm::vec2> options;
    options.own_slots = {{0, 1}, {0, -1}};
    CHECK(drill.squad.set_options(options));
    CHECK(drill.squad.set_options(drill.squad.formation().options));
    CHECK(drill.squad.formation().options.own_slots == options.own_slots);

    const steer::AgentHandle second = drill.squad.members()[1];
    CHECK(drill.squad.remove(drill.squad.members()[0]));
    REQUIRE(drill.squad.members().size() == 1);
    CHECK(drill.squad.members()[0] == second);
}
