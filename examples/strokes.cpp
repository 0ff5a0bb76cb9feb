// Strokes: a leader travels the last stroke of a drawing, and a flock follows it around all the others.
// Drag to draw your own. The scene is set up in support/worlds/drawn_flock.cpp.

#include <deque>
#include <filesystem>

#include <steer/debug/draw.hpp>

#include "examples/support/drawing/obstacle_picture.hpp"
#include "examples/support/running/run.hpp"
#include "examples/support/worlds/drawn_flock.hpp"
#include "examples/support/worlds/sketch.hpp"

namespace {

namespace colors = sim::colors;
using V = sim::DrawnFlock::V;

constexpr int spark_steps = 30;
constexpr std::size_t max_sparks = 500;

struct Spark {
    steer::Contact<V> contact;
    int age = 0;  ///< In steps.
};

/// Three rays that fly off the surface, the farther the harder the hit.
void draw(sim::Picture& picture, const Spark& spark) {
    const double spent = static_cast<double>(spark.age) / spark_steps;
    const sim::Style style{sim::mix(colors::yellow, colors::red, spent), 1 - spent / 2};
    const auto& [point, normal, impact_speed, obstacle] = spark.contact;
    for (const double fan : {-0.8, 0.0, 0.8}) {
        const V ray = steer::unit(normal + fan * steer::perpendicular(normal)) * (impact_speed / 5);
        picture.add(sim::line(point + ray * spent, point + ray * (spent + 0.5), style));
    }
}

std::string status_of(const sim::DrawnFlock& world, std::size_t contacts, std::size_t own_strokes) {
    return "boids " + std::to_string(world.flock.size()) + ", keeping up " +
           sim::fixed(100 * world.keeping_up(), 1) + "%, contacts " + std::to_string(contacts) +
           ", avoidance " + (world.flock.options.avoid_obstacles ? "on" : "off") +
           (own_strokes == 0 ? "" : ", strokes " + std::to_string(own_strokes));
}

/// The name of a drawing that comes with the sim stands for its file.
std::string path_of(const std::string& drawing) {
    const std::string shipped = STEER_DATA_DIR "/" + drawing + ".csv";
    std::error_code ignored;
    const bool is_name =
        !std::filesystem::exists(drawing, ignored) && std::filesystem::exists(shipped, ignored);
    return is_name ? shipped : drawing;
}

}  // namespace

int main(int argc, char** argv) {
    sim::DrawnFlock::Settings settings;
    std::string file = "islands";
    bool no_avoid = false;
    const sim::Options options = sim::parse_options(
        argc, argv,
        {"strokes",
         "A flock follows the last stroke of a drawing, around all the others: draw obstacles, and then its "
         "route.",
         3600},
        {sim::flag("drawing", file, "rows of stroke,x,y; or islands, slalom or shortcuts"),
         sim::flag("boids", settings.boids, {1, 1e5}, "how many"),
         sim::flag("outlines", settings.outlines,
                   "the file's strokes block with their outlines, not their bounding boxes"),
         sim::flag("no-avoid", no_avoid, "fly blindly, and strike sparks")});
    settings.avoid = !no_avoid;
    settings.seed = options.seed;

    const auto drawing = sim::read_drawing(path_of(file));
    if (!drawing) return sim::fail(options.program, drawing.error());
    sim::DrawnFlock world(*drawing, settings);
    steer::Flock<V>& flock = world.flock;
    std::deque<Spark> sparks;
    std::size_t contacts = 0;

    // The user's own drawing takes the place of the file's, on the same screen.
    sim::Sketch sketch(world.size / 300);
    sim::DrawnFlock::Settings by_hand = settings;
    by_hand.outlines = true;
    by_hand.screen = world.screen;
    const auto start_over = [&] {
        settings.avoid = by_hand.avoid = flock.options.avoid_obstacles;
        world = sketch.drawing().empty() ? sim::DrawnFlock(*drawing, settings)
                                         : sim::DrawnFlock(sketch.drawing(), by_hand);
        sparks.clear();
        contacts = 0;
    };

    const auto step = [&] {
        world.step();
        for (Spark& spark : sparks) ++spark.age;
        for (const auto& contact : flock.contacts()) sparks.push_back({contact});
        while (!sparks.empty() && (sparks.front().age >= spark_steps || sparks.size() > max_sparks))
            sparks.pop_front();
        contacts += flock.contacts().size();
    };

    const auto agents = [&] {
        std::vector<sim::Agent> all;
        all.reserve(flock.size() + 1);
        for (int id = 0; id < settings.boids; ++id)
            all.push_back(sim::agent(id, flock.vehicle(static_cast<std::size_t>(id)), colors::cyan));
        all.push_back(sim::agent(settings.boids, *flock.leader, colors::orange));
        return all;
    };

    const auto draw_all = [&](sim::Picture& picture) {
        sim::draw_obstacles(picture, world.obstacles, 0.5, colors::white);
        const auto route = world.route.points();
        picture.add(sim::Polyline{{route.begin(), route.end()}, {colors::green, 0.6}});
        picture.add(sim::Polyline{sketch.wet_stroke(), {colors::yellow}});
        for (const Spark& spark : sparks) draw(picture, spark);
    };

    const auto on_key = [&](const sim::Press& press) {
        if (press.letter == 'a') flock.options.avoid_obstacles = !flock.options.avoid_obstacles;
        if (press.letter == 'u' && sketch.undo()) start_over();
    };
    const auto on_drag = [&](const sim::Drag& drag) {
        if (sketch.drag(drag)) start_over();
    };

    const steer::Box<V> view = steer::expanded(world.screen, world.size / 12);
    const auto debug = [&](sim::DebugSink& sink) {
        for (std::size_t i = 0; i < flock.size(); i += 1 + flock.size() / 20)
            steer::draw_sweeps(sink, flock.vehicle(i), world.obstacles);
    };
    return sim::run(options, {.view = {view.min, view.max, true},
                              .holds_view = true,
                              .trail_steps = 12,
                              .step = step,
                              .agents = agents,
                              .draw = draw_all,
                              .status = [&] { return status_of(world, contacts, sketch.drawing().size()); },
                              .on_drag = on_drag,
                              .on_key = on_key,
                              .controls = {{"drag", "draws"}, {"u", "undoes"}, {"a", "avoidance"}},
                              .debug = debug,
                              .legend = {{sim::colors::green, "the last stroke, which is the route"},
                                         {sim::colors::white, "an earlier stroke, which is a wall"},
                                         {sim::colors::gray, "one that is closed, which is solid"},
                                         {sim::colors::orange, "the leader"},
                                         {sim::colors::cyan, "a boid"},
                                         {sim::colors::yellow, "the stroke under the pen, or a spark"}}});
}
