// Box2D 2.4 moves the bodies, and steer only pushes them. A light, a medium and a heavy one each feel their
// way around a wall with Box2D's ray cast, and stop on a goal.
//
// Box2D 3 has a C API, with ids in place of pointers. The calls to steer stay the same there, and these
// change. This port has not been compiled.
// - b2World and b2Body* become a b2WorldId from b2CreateWorld and a b2BodyId from b2CreateBody.
// - A b2BodyDef starts as b2DefaultBodyDef(), and likewise for worlds and shapes.
// - CreateFixture becomes b2CreateCircleShape or b2CreatePolygonShape.
// - GetWorldCenter becomes b2Body_GetWorldCenterOfMass. GetLinearVelocity, GetMass and ApplyForceToCenter
//   only gain the prefix b2Body_.
// - RayCast becomes b2World_CastRayClosest(world, from, to - from, filter), which takes an offset and not an
//   end point. Let the filter pass only walls.
// - Step becomes b2World_Step(world, dt, substeps). Give steer the whole dt.
// - b2ContactListener becomes b2World_GetContactEvents after the step, for shapes with enableContactEvents.

#include <algorithm>
#include <cstdio>
#include <optional>
#include <vector>

#include <box2d/box2d.h>

#include <steer/agent/motion.hpp>
#include <steer/behaviors/arrive.hpp>
#include <steer/behaviors/avoid_walls.hpp>

namespace {

using V = glm::vec2;
constexpr float dt = 1.0F / 60;
constexpr float radius = 0.5F;

V to_glm(b2Vec2 v) { return {v.x, v.y}; }
b2Vec2 to_box2d(V v) { return {v.x, v.y}; }

// Box2D reports hits in any order. Returning a hit's fraction shortens the ray, so the last is the nearest.
struct NearestWall : b2RayCastCallback {
    std::optional<steer::Hit<V>> hit;
    float length = 0;

    float ReportFixture(b2Fixture* fixture, const b2Vec2& point, const b2Vec2& normal,
                        float fraction) override {
        if (fixture->GetBody()->GetType() != b2_staticBody) return -1;  // not a wall: look past it
        hit = {.point = to_glm(point), .normal = to_glm(normal), .distance = fraction * length};
        return fraction;
    }
};

std::optional<steer::Hit<V>> cast_ray(const b2World& world, V from, V to) {
    NearestWall wall;
    wall.length = glm::distance(from, to);
    if (wall.length > 0) world.RayCast(&wall, to_box2d(from), to_box2d(to));  // Box2D asserts on an empty ray
    return wall.hit;
}

// The body is the only copy of the state. The vehicle is a view of it, made anew each step.
steer::Vehicle<V> vehicle_of(const b2Body& body) {
    return {.position = to_glm(body.GetWorldCenter()),
            .velocity = to_glm(body.GetLinearVelocity()),
            .max_speed = 6,
            .max_force = 60,
            .mass = body.GetMass(),
            .radius = radius};
}

void drive(b2Body& body, V goal) {
    const steer::Vehicle<V> vehicle = vehicle_of(body);
    const auto ray_cast = [&](V from, V to) { return cast_ray(*body.GetWorld(), from, to); };
    const auto wish = steer::priority(steer::avoid_walls(vehicle, ray_cast), steer::arrive(vehicle, goal));
    body.ApplyForceToCenter(to_box2d(steer::force(vehicle, wish, dt)), true);
}

b2Body* add_ball(b2World& world, V position, float density) {
    b2BodyDef definition;
    definition.type = b2_dynamicBody;
    definition.position = to_box2d(position);
    b2CircleShape shape;
    shape.m_radius = radius;
    b2Body* body = world.CreateBody(&definition);
    body->CreateFixture(&shape, density);
    return body;
}

void add_wall(b2World& world, V center, float angle) {
    const b2BodyDef definition;
    b2PolygonShape shape;
    shape.SetAsBox(0.25F, 3, to_box2d(center), angle);
    world.CreateBody(&definition)->CreateFixture(&shape, 0);
}

struct ContactCount : b2ContactListener {
    int count = 0;
    void BeginContact(b2Contact* /*contact*/) override { ++count; }
};

struct Runner {
    b2Body* body;
    V goal;
};

}  // namespace

int main() {
    ContactCount contacts;
    b2World world({0, 0});  // seen from above, so no gravity
    world.SetContactListener(&contacts);

    std::vector<Runner> runners;
    const auto add_lane = [&](float y, float density, float wall_angle) {
        runners.push_back({add_ball(world, {0, y}, density), {50, y}});
        add_wall(world, {20, y}, wall_angle);
    };
    add_lane(-30, 2, 0);
    add_lane(0, 6, 0.4F);
    add_lane(30, 20, -0.8F);

    const auto has_arrived = [](const Runner& runner) {
        return steer::has_arrived(vehicle_of(*runner.body), runner.goal);
    };
    float overshoot = 0;
    for (int step = 0; step < 30 * 60; ++step) {
        for (const Runner& runner : runners) drive(*runner.body, runner.goal);
        world.Step(dt, 8, 3);
        for (const Runner& runner : runners)
            overshoot = std::max(overshoot, runner.body->GetWorldCenter().x - runner.goal.x);
    }

    const auto arrived = std::count_if(runners.begin(), runners.end(), has_arrived);
    std::printf("box2d: %td of %zu arrived, %.4f m of overshoot, %d contacts\n", arrived, runners.size(),
                static_cast<double>(overshoot), contacts.count);
    return arrived == std::ssize(runners) && overshoot < 0.001F && contacts.count == 0 ? 0 : 1;
}
