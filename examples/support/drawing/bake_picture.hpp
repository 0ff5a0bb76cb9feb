// Shows what a bake has found, in 3D: its ground, the mesh's edges and the links.
#pragma once

#include <array>

#include <steer/baking/bake.hpp>
#include <steer/debug/draw_mesh.hpp>
#include <steer/navigation/detail/link_arc.hpp>

#include "examples/support/drawing/space.hpp"

namespace sim {

class BakePainter {
public:
    using V = glm::vec2;

    /// The mesh must hold the bake.
    static Scenery scenery_of(const steer::Bake<V>& bake, const steer::NavMesh<V>& mesh) {
        BakePainter painter(mesh, bake.options().step_height);
        for (const auto& [corners, area, headroom] : bake.triangles())
            painter.drape(steer::is_finite(headroom) ? painter.low_ : painter.open_, corners, 4);
        steer::draw_mesh_3d(painter, mesh);
        for (const steer::BakedLink<V>& link : bake.links()) painter.add_link(link);
        return {painter.open_,     painter.low_,      painter.edges_,   painter.walls_,
                painter.links_[0], painter.links_[1], painter.links_[2]};
    }

    // As a sink for the mesh. Its links are straight, so those come from the bake.
    void line(glm::vec3 from, glm::vec3 to, steer::DebugRole role) {
        if (role != steer::DebugRole::path)
            add_line(role == steer::DebugRole::limit ? walls_ : edges_, from, to);
    }
    void circle(glm::vec3 /*center*/, float /*radius*/, steer::DebugRole /*role*/) {}
    void text(glm::vec3 /*at*/, std::string_view /*text*/, steer::DebugRole /*role*/) {}

private:
    BakePainter(const steer::NavMesh<V>& mesh, float step)
        : mesh_(mesh), step_(step), lift_(mesh.to_position({V(0), step / 10})) {}

    void add_line(Sheet& sheet, glm::vec3 from, glm::vec3 to) const {
        sheet.corners.insert(sheet.corners.end(), {from + lift_, to + lift_});
    }

    // The ground is not flat between a triangle's corners, so it is split in four where it strays.
    void drape(Sheet& sheet, const std::array<glm::vec3, 3>& corners, int splits) const {
        bool strays = false;
        const auto middle = [&](glm::vec3 from, glm::vec3 to) {
            const steer::Place<V> place = mesh_.to_place((from + to) / 2.0F);
            const float elevation = mesh_.elevation(place).value_or(place.elevation);
            if (std::abs(elevation - place.elevation) > 2 * step_)
                return (from + to) / 2.0F;  // another floor
            strays = strays || std::abs(elevation - place.elevation) > step_ / 10;
            return mesh_.to_position({place.point, elevation});
        };
        const auto& [a, b, c] = corners;
        const glm::vec3 ab = middle(a, b);
        const glm::vec3 bc = middle(b, c);
        const glm::vec3 ca = middle(c, a);
        if (!strays || splits == 0) {
            for (const glm::vec3 corner : corners) sheet.corners.push_back(corner + lift_);
            return;
        }
        for (const auto& part : {std::array{a, ab, ca}, {ab, b, bc}, {ca, bc, c}, {ab, bc, ca}})
            drape(sheet, part, splits - 1);
    }

    // Its arc, and its width at the start.
    void add_link(const steer::BakedLink<V>& link) {
        constexpr int pieces = 8;
        Sheet& sheet = links_[link.kind == steer::LinkKind::drop   ? 0
                              : link.kind == steer::LinkKind::jump ? 1
                                                                   : 2];
        const auto point_at = [&](int piece) {
            const float share = static_cast<float>(piece) / pieces;
            const float elevation = steer::detail::elevation_on_arc(
                link.from.elevation, link.to.elevation, link.options.arc_height.value_or(0), share);
            return mesh_.to_position({glm::mix(link.from.point, link.to.point, share), elevation});
        };
        for (int piece = 0; piece < pieces; ++piece) add_line(sheet, point_at(piece), point_at(piece + 1));
        const V side =
            steer::perpendicular(steer::unit(link.to.point - link.from.point)) * (link.options.width / 2);
        add_line(sheet, point_at(0) - mesh_.to_position(side), point_at(0) + mesh_.to_position(side));
    }

    const steer::NavMesh<V>& mesh_;
    float step_;
    glm::vec3 lift_;  // keeps all above the level's own triangles
    Sheet open_{.style = {colors::blue, 0.4, true}};
    Sheet low_{.style = {colors::green, 0.4, true}};
    Sheet edges_{.style = {colors::blue, 0.5}};
    Sheet walls_{.style = {colors::white, 0.8}};
    std::array<Sheet, 3> links_{
        {{.style = {colors::orange}}, {.style = {colors::violet}}, {.style = {colors::red}}}};
};

}  // namespace sim
