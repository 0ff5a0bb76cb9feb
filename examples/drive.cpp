// Drive: the behaviors that steer a ship also drive a car, once a `Driver` turns their wish into controls.

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include <steer/debug/draw.hpp>
#include <steer/steer.hpp>

#include "examples/support/running/run.hpp"

namespace {

namespace colors = sim::colors;
using V = glm::vec2;

constexpr float dt = 1.0F / 60;
constexpr V yard{640, 360};  // pixels from the middle to the fence
constexpr std::array sheds{steer::Box<V>{{-330, 40}, {-210, 130}}, steer::Box<V>{{200, -150}, {320, -60}}};

struct Car {
    std::string name;
    sim::Color color;
    bool parks = false;  // arrives, where the others seek
    steer::ArcadeCar<V> model;
    steer::Driver<V> driver{};
    V goal{0};
    float rested = 0;     // seconds
    float since_hit = 1;  // seconds; leaning on a wall is one crash

    [[nodiscard]] steer::OrientedBox<V> body() const { return steer::body(steer::chassis(model)); }
    [[nodiscard]] bool is_done() const {
        return parks ? rested > 1 : glm::distance(model.position, goal) < model.length / 2;
    }

    steer::Controls<float> drive(const steer::Obstacles<V>& in_the_way) {
        const steer::Chassis<V> chassis = steer::chassis(model);
        const steer::Vehicle<V> me = steer::vehicle(chassis);
        const auto wish = steer::priority(steer::avoid_walls(me, in_the_way),
                                          parks ? steer::arrive(me, goal) : steer::seek(me, goal));
        return steer::drive(chassis, wish, driver, dt);
    }
};

struct Player {
    float pedal = 0;  // from full brake at -1 to full throttle at 1
    float wheel = 0;

    // In a terminal, each press moves a control by a notch and leaves it there.
    void press(const sim::Press& press) {
        if (press.key == sim::Key::stick)
            *this = {static_cast<float>(press.stick.y), static_cast<float>(-press.stick.x)};
        const auto notch = [&](sim::Key more, sim::Key less) {
            return (press.key == more ? 0.5F : 0) - (press.key == less ? 0.5F : 0);
        };
        pedal = glm::clamp(pedal + notch(sim::Key::up, sim::Key::down), -1.0F, 1.0F);
        wheel = glm::clamp(wheel + notch(sim::Key::left, sim::Key::right), -1.0F, 1.0F);
    }

    [[nodiscard]] steer::Controls<float> controls() const { return {pedal, -pedal, wheel}; }
};

steer::Obstacles<V> build_walls() {
    steer::Obstacles<V> walls{sheds[0], sheds[1]};
    for (const V inward : {V(1, 0), V(0, 1), V(-1, 0), V(0, -1)})
        walls.add(steer::Plane<V>{-inward * yard, inward});
    return walls;
}

V open_spot(const steer::Obstacles<V>& walls, steer::Random& random) {
    while (true) {
        const V spot = random.uniform(-yard, yard);
        if (!steer::nearest(walls, spot, 90)) return spot;
    }
}

struct Game {
    steer::Random random;
    steer::Obstacles<V> walls = build_walls();
    steer::Obstacles<V> traffic = walls;  // what the drivers see: the walls and each other
    std::array<Car, 3> cars{Car{"seek", colors::yellow, false, {.position = {0, -200}}},
                            Car{"arrive", colors::green, true, {.position = {-450, -100}}},
                            Car{"arrive", colors::cyan, true, {.position = {400, 200}, .heading = 3}}};
    std::array<steer::OrientedBox<V>, 3> bodies{};
    std::array<steer::ObstacleHandle, 3> handles{};
    std::optional<Player> player;
    int goals = 0;
    int crashes = 0;

    explicit Game(steer::Random seeded) : random(seeded) {
        for (std::size_t i = 0; i < cars.size(); ++i) {
            cars[i].goal = open_spot(walls, random);
            handles[i] = traffic.add(bodies[i] = cars[i].body());
        }
    }

    void step() {
        for (std::size_t i = 0; i < cars.size(); ++i) {
            Car& car = cars[i];
            traffic.remove(handles[i]);
            const auto controls = i == 0 && player ? player->controls() : car.drive(traffic);
            const bool hit = steer::advance(car.model, controls, dt, walls, {bodies, true}).has_value();
            handles[i] = traffic.add(bodies[i] = car.body());

            if (hit && car.since_hit >= 1) ++crashes;
            car.since_hit = hit ? 0 : car.since_hit + dt;
            car.rested = car.driver.parked ? car.rested + dt : 0;
            if (!car.is_done()) continue;
            ++goals;
            car.goal = open_spot(walls, random);
            car.rested = 0;
        }
    }

    void on_key(const sim::Press& press) {
        if (press.key == sim::Key::letter) {
            if (press.letter == 'a') player.reset();
        } else {
            if (!player) player.emplace();
            player->press(press);
        }
        cars[0].name = player ? "you" : "seek";
        cars[0].driver = {};
    }
};

}  // namespace

int main(int argc, char** argv) {
    const sim::Options options = sim::parse_options(
        argc, argv, {"drive", "Cars seek, arrive and avoid walls. The arrow keys take over one.", 1200});

    Game game(steer::Random{options.seed});

    const auto agents = [&] {
        std::vector<sim::Agent> all;
        all.reserve(game.cars.size());
        for (int id = 0; const Car& car : game.cars)
            all.push_back(
                {id++, sim::to_3d(car.model.position), sim::to_3d(car.body().facing), 8, car.color});
        return all;
    };

    const auto draw = [&](sim::Picture& picture) {
        picture.add(sim::box(-yard, yard));
        for (const auto& shed : sheds) picture.add(sim::box(shed.min, shed.max, {colors::gray, 0.5, true}));
        for (const Car& car : game.cars) {
            const auto corners = steer::corners(car.body());
            picture.add(sim::Polygon{{corners.begin(), corners.end()}, {car.color}});
            picture.add(sim::Circle{car.goal, 12, {car.color, 0.6}});
            picture.add(
                sim::Label{car.model.position + V(30, 30), car.driver.stuck ? "stuck" : car.name, car.color});
        }
    };

    const auto status = [&] {
        std::string line =
            "goals " + std::to_string(game.goals) + ", crashes " + std::to_string(game.crashes);
        if (game.player)
            line += ", pedal " + sim::fixed(game.player->pedal, 1) + ", wheel " +
                    sim::fixed(game.player->wheel, 1);
        return line;
    };

    const auto debug = [&](sim::DebugSink& sink) {
        for (const Car& car : game.cars)
            steer::draw_feelers(sink, steer::vehicle(steer::chassis(car.model)), game.walls);
    };
    return sim::run(options, {.view = {-yard - 20.0F, yard + 20.0F},
                              .trail_steps = 420,
                              .step = [&] { game.step(); },
                              .agents = agents,
                              .draw = draw,
                              .status = status,
                              .on_key = [&](const sim::Press& press) { game.on_key(press); },
                              .controls = {{"arrows", "drive"}, {"a", "lets go"}},
                              .debug = debug,
                              .legend = {{sim::colors::yellow, "seeks, until you take it over"},
                                         {sim::colors::green, "arrives and parks"},
                                         {sim::colors::cyan, "likewise; each ring is a goal"},
                                         {sim::colors::gray, "a wall"}}});
}
