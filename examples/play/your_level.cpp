// Your level: bakes the triangles that the page has read from the user's file, and lets bodies of three sizes
// walk on them. Only the playground has this sim.

#include <numbers>

#include <steer/saving/save.hpp>

#include "examples/play/page_link.hpp"
#include "examples/support/drawing/bake_picture.hpp"
#include "examples/support/drawing/solid_picture.hpp"
#include "examples/support/running/run.hpp"
#include "examples/support/worlds/castle.hpp"
#include "examples/support/worlds/visitors.hpp"

namespace {

namespace colors = sim::colors;
using sim::Visitors;
using V = Visitors::V;

/// In meters and degrees.
struct Settings {
    float step_height = 0.5F;
    float max_slope = 45;
    float max_drop = 3;
    float max_jump = 0;
    float max_climb = 0;
    float meter = 1;  ///< In the level's units.

    [[nodiscard]] steer::BakeOptions<float> bake_options() const {
        return {.step_height = step_height * meter,
                .max_slope = max_slope * std::numbers::pi_v<float> / 180,
                .max_drop = max_drop * meter,
                .max_jump = max_jump * meter,
                .max_climb = max_climb * meter,
                .min_height = std::max(0.75F, 1.25F * step_height) * meter,
                .max_height = 3 * meter};
    }
};

/// The castle, unless the user has given a file.
steer::LevelGeometry<float> level_to_bake(bool has_z_up) {
    steer::LevelGeometry<float> level{.vertices = play::given_corners()};
    for (std::uint32_t i = 0; i < level.vertices.size(); ++i) level.indices.push_back(i);
    if (level.vertices.empty()) level = sim::castle_level(false);
    level.ground = has_z_up ? steer::Ground::xy : steer::Ground::xz;
    return level;
}

std::string reason_for(steer::BakeStatus status, const sim::Bounds& bounds) {
    const sim::Position size = bounds.high - bounds.low;
    return std::string(status == steer::BakeStatus::no_ground ? "there is nowhere to stand"
                                                              : "the level is too large to bake") +
           ". It measures " + sim::significant(size.x, 4) + " by " + sim::significant(size.y, 4) + " by " +
           sim::significant(size.z, 4) + ". Is --meter right for that, and is --up?";
}

std::vector<sim::Agent> agents_of(const Visitors& visitors) {
    constexpr std::array tints{colors::yellow, colors::cyan, colors::white};
    const steer::NavMesh<V>& mesh = visitors.crowd.mesh;
    std::vector<sim::Agent> agents;
    for (std::size_t i = 0; const steer::CrowdAgent<V>& agent : visitors.crowd.agents()) {
        const steer::Vehicle<V>& body = agent.vehicle;
        agents.push_back({static_cast<int>(i), mesh.to_position({body.position, agent.elevation}),
                          mesh.to_position(body.facing), static_cast<double>(body.radius),
                          tints[visitors.kinds[i]], static_cast<double>(agent.height)});
        ++i;
    }
    return agents;
}

int visit(const sim::Options& options, const steer::LevelGeometry<float>& level, const steer::Bake<V>& bake,
          Visitors visitors, float meter) {
    bool sees_through = false;
    std::shared_ptr<const sim::Scenery> scenery;
    const auto draw_level = [&] {
        sim::Scenery sheets = sim::BakePainter::scenery_of(bake, visitors.crowd.mesh);
        sheets.push_back(sim::sheet_of(level, sees_through ? 0.12 : 1));
        scenery = std::make_shared<sim::Scenery>(std::move(sheets));
    };
    draw_level();

    const auto draw = [&](sim::Picture& picture) {
        picture.scenery = scenery;
        picture.add(sim::Ball{visitors.crowd.mesh.to_position(visitors.goal),
                              0.3 * static_cast<double>(meter),
                              {colors::red, 1, true}});
    };
    const std::string about_bake = ", triangles " + std::to_string(level.indices.size() / 3) + ", faces " +
                                   std::to_string(bake.triangles().size()) + ", links " +
                                   std::to_string(bake.links().size());
    const auto status = [&] {
        return "arrived " + std::to_string(visitors.count(steer::CrowdStatus::arrived)) + "/" +
               std::to_string(visitors.crowd.size()) + ", blocked " +
               std::to_string(visitors.count(steer::CrowdStatus::blocked)) + about_bake;
    };
    const auto on_key = [&](const sim::Press& press) {
        if (press.letter == 'p') visitors.gather();
        if (press.letter != 'x') return;
        sees_through = !sees_through;
        draw_level();
    };
    const sim::Space space{sim::bounds_of(level.vertices),
                           {.above = 0.8, .y_up = level.ground == steer::Ground::xz}};
    play::offer_download([&] { return steer::save(bake); });
    return sim::run(
        options,
        {.view = sim::view_of(space),
         .space = space,
         .step = [&] { visitors.crowd.step(Visitors::dt); },
         .agents = [&] { return agents_of(visitors); },
         .draw = draw,
         .status = status,
         .on_key = on_key,
         .controls = {{"click", "sends them"}, {"p", "puts them at the goal"}, {"x", "sees through walls"}},
         .legend = {{colors::yellow, "a child, 0.5 by 1 m"},
                    {colors::cyan, "a man, 0.8 by 1.8 m"},
                    {colors::white, "an ogre, 1.4 by 2.4 m"},
                    {colors::blue, "ground"},
                    {colors::green, "ground under a ceiling of less than 3 m"},
                    {colors::orange, "a drop"},
                    {colors::violet, "a jump"},
                    {colors::red, "a climb, or the goal"}},
         .on_pick = [&](std::span<const glm::vec3> hits) { visitors.send(hits); }});
}

}  // namespace

int main(int argc, char** argv) {
    Settings settings;
    std::string up = "y";
    std::size_t count = 12;
    const sim::Options options = sim::parse_options(
        argc, argv,
        {"your_level", "Drop an OBJ or a glTF file on this page, and it is baked here in your browser."},
        {sim::flag("step-height", settings.step_height, {0.15, 1},
                   "the highest step that a body walks up, in meters"),
         sim::flag("max-slope", settings.max_slope, {0, 80},
                   "the steepest slope that it walks on, in degrees"),
         sim::flag("max-drop", settings.max_drop, {0, 10}, "how far it drops from a ledge, in meters"),
         sim::flag("max-jump", settings.max_jump, {0, 5}, "the widest gap that it jumps, in meters"),
         sim::flag("max-climb", settings.max_climb, {0, 3}, "the highest ledge that it climbs, in meters"),
         sim::flag("meter", settings.meter, {1e-3, 1e4},
                   "the length of a meter in the file: 100 for centimeters"),
         sim::flag("up", up, {"y", "z"}, "the axis that points up in the file"),
         sim::flag("agents", count, {1, 300}, "how many, as far as there is room")});

    const steer::LevelGeometry<float> level = level_to_bake(up == "z");
    const steer::Bake<V> bake(level, settings.bake_options(), {}, [](float share) {
        play::show_progress(share);
        return true;
    });
    if (bake.result().status != steer::BakeStatus::ok)
        return sim::fail(options.program, reason_for(bake.result().status, sim::bounds_of(level.vertices)));
    return visit(options, level, bake, Visitors(bake, settings.meter, count, options.seed), settings.meter);
}
