#pragma once

// Triangulates a layer, by painting its loops on a square of solid ground.

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include <steer/baking/detail/ground/simplify.hpp>
#include <steer/navigation/detail/mesh/painter.hpp>

namespace steer::detail::inline STEER_ISA::baking {

// How often some loops go counterclockwise around a point. Their sides are sorted into rows.
class Winding {
public:
    explicit Winding(const std::vector<Loop>& loops) {
        for (const Loop& loop : loops) {
            for (std::size_t i = 0; i < loop.size(); ++i) {
                const Point from = loop[i].point;
                const Point to = loop[(i + 1) % loop.size()].point;
                for (std::size_t row = row_of(lesser(from.y, to.y));
                     row <= row_of(greater(from.y, to.y)) && from.y != to.y; ++row)
                    rows_[row].push_back({from, to});
            }
        }
    }

    [[nodiscard]] int at(Point point) const {
        int count = 0;
        for (const auto& [from, to] : rows_[row_of(point.y)]) {
            const bool rises = to.y > point.y;
            if ((from.y > point.y) != rises && (turn(from, to, point) > 0) == rises) count += rises ? 1 : -1;
        }
        return count;
    }

private:
    static constexpr std::size_t row_count = 16;

    static std::size_t row_of(double y) {
        return static_cast<std::size_t>(within(y * row_count / BakedTile::width, 0, row_count - 1));
    }

    std::array<std::vector<std::array<Point, 2>>, row_count> rows_;
};

class LayerPainter {
public:
    mesh::Triangulation mesh;
    std::vector<std::array<glm::ivec2, 2>> portals;

    // Takes a layer's sorted borders.
    LayerPainter(std::span<const Border> borders, WorkMeter& work) {
        mesh.work = &work;
        mesh.has_walls_around = true;
        for (const Point corner : mesh::corners_of({Point(-BakedTile::width), Point(2 * BakedTile::width)}))
            mesh.add_vertex(corner);
        mesh.add_face({0, 2, 3}, {.solids = mesh::Label::tile});
        mesh.add_face({2, 0, 1}, {.solids = mesh::Label::tile});
        mesh.join(mesh::first_edge(0), mesh::first_edge(1));
        while (!borders.empty() && !work.is_over()) {
            std::size_t count = 1;
            while (count < borders.size() && borders[count].paint == borders[0].paint) ++count;
            paint(borders[0].paint, loops_of(borders.first(count)));
            borders = borders.subspan(count);
        }
    }

private:
    void paint(Paint paint, std::vector<Loop> loops) {
        constexpr double ground_loss = 16;  // 4 mm
        constexpr double headroom_loss = 128;
        for (Loop& loop : loops) {
            loop = Simplifier(loop, paint.kind == Paint::Kind::headroom ? headroom_loss : ground_loss)
                       .simplified();
            draw(loop);
        }
        const Winding winding(loops);
        const int sign = paint.kind == Paint::Kind::ground ? 1 : -1;
        painter_.fill(
            0, [&](Point point) { return winding.at(point) * sign > 0; },
            [&](mesh::Label& label) {
                if (paint.kind == Paint::Kind::ground) label.solids = 0;
                if (label.is_solid()) return;
                if (paint.kind == Paint::Kind::headroom) label.headroom = lesser(label.headroom, paint.value);
                if (paint.kind == Paint::Kind::area) label.area = paint.value;
            });
        face_ = mesh.any_face();
    }

    void draw(const Loop& loop) {
        corners_.clear();
        for (const Corner& corner : loop) {
            corners_.push_back(painter_.add_corner(corner.point, face_, false));
            face_ = mesh::face_of(mesh.vertices[corners_.back()].edge);
        }
        for (std::size_t i = 0; i < loop.size(); ++i) {
            const std::size_t after = (i + 1) % loop.size();
            painter_.connect(corners_[i], corners_[after]);
            if (loop[i].starts_portal)
                portals.push_back({glm::ivec2(loop[i].point), glm::ivec2(loop[after].point)});
        }
    }

    mesh::Painter painter_{mesh};
    Id face_ = 0;  // near the last corner
    std::vector<Id> corners_;
};

}  // namespace steer::detail::inline STEER_ISA::baking
