#include "examples/support/drawing/recorder.hpp"

#include <cstdlib>
#include <fstream>
#include <iostream>

#include "examples/support/drawing/obstacle_picture.hpp"

namespace sim {

void Recorder::draw(const Body& dog, std::span<const Body> sheep) {
    if (steps_++ % steps_per_frame != 0) return;
    std::vector<Marker>& frame = film_.frames.emplace_back();
    const auto add = [&](const Body& body, Color color) {
        frame.push_back({body.position, body.facing, static_cast<double>(body.radius), color});
    };
    for (const Body& one : sheep) add(one, colors::white);
    add(dog, colors::orange);
}

void Recorder::save(const std::string& name, glm::vec2 target, const steer::Obstacles<glm::vec2>& obstacles) {
    Picture picture;
    draw_obstacles(picture, obstacles);
    picture.add(Circle{target, 0.8, {colors::yellow}});

    std::vector<Point> seen{target};
    for (const steer::Shape<glm::vec2>& shape : obstacles.shapes()) {
        const steer::Box<glm::vec2> area = steer::bounds(shape);
        seen.insert(seen.end(), {area.min, area.max});
    }
    // Each body's whole way lies under the film.
    for (std::size_t body = 0; !film_.frames.empty() && body < film_.frames[0].size(); ++body) {
        const Color color = film_.frames[0][body].color;
        Polyline way{.style = {color, color == colors::white ? 0.15 : 0.6}};
        for (const std::vector<Marker>& frame : film_.frames) way.points.push_back(frame[body].position);
        seen.insert(seen.end(), way.points.begin(), way.points.end());
        picture.add(way);
    }
    picture.view = view_around(seen, 1.5);

    if (!(std::ofstream(name + ".svg", std::ios::binary) << to_svg(picture, name, film_) << std::flush)) {
        std::cerr << "cannot write '" << name << ".svg'\n";
        std::exit(EXIT_FAILURE);
    }
    *this = {};
}

}  // namespace sim
