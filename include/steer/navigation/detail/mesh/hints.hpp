#pragma once

// Point location on flat ground. A coarse square grid names a face in each cell, from which a walk is short.
// A stale one only makes the walk longer.

#include <cmath>
#include <cstdint>
#include <vector>

#include <steer/navigation/detail/mesh/locate.hpp>

namespace steer::detail::inline STEER_ISA::mesh {

class Hints {
public:
    [[nodiscard]] Id face_near(const Triangulation& mesh, Point point) const {
        const Id hint = faces_.empty() ? none : faces_[index_of(cell_of(point))];
        return mesh.is_alive(hint) ? hint : mesh.any_face();
    }

    // Follows a change in a box. `content` is the part of the ground with any detail.
    void update(const Triangulation& mesh, Box<Point> changed, const Box<Point>& content) {
        constexpr std::size_t faces_per_cell = 8;
        if (mesh.face_count() > 2 * faces_per_cell * faces_.size()) {
            const std::size_t cells = mesh.face_count() / faces_per_cell;
            side_ = 1 + static_cast<int>(std::sqrt(static_cast<double>(cells)));
            origin_ = content.min;
            cell_size_ = (content.max - content.min + 1.0) / static_cast<double>(side_);
            faces_.assign(index_of({0, side_}), none);
            changed = whole_lattice;
        }
        const glm::ivec2 low = cell_of(changed.min - cell_size_);
        const glm::ivec2 high = cell_of(changed.max + cell_size_);
        Id face = face_near(mesh, changed.min);
        for (int y = low.y; y <= high.y; ++y) {
            for (int i = low.x; i <= high.x; ++i) {
                const glm::ivec2 cell(y % 2 == 0 ? i : low.x + high.x - i, y);  // to and fro, for short walks
                face = locate(mesh, face, snapped(origin_ + (Point(cell) + 0.5) * cell_size_)).face;
                faces_[index_of(cell)] = face;
            }
        }
    }

    static void visit_fields(auto& self, const auto& visit) {
        visit(self.faces_, self.side_, self.origin_, self.cell_size_);
    }

    [[nodiscard]] bool finish_loading() const {
        const auto side = static_cast<std::uint64_t>(side_);
        return faces_.empty() || (side_ > 0 && side * side == faces_.size());
    }

private:
    [[nodiscard]] glm::ivec2 cell_of(Point point) const {
        const Point cell = (point - origin_) / cell_size_;
        return {within(cell.x, 0, side_ - 1), within(cell.y, 0, side_ - 1)};
    }

    [[nodiscard]] std::size_t index_of(glm::ivec2 cell) const {
        const int index = cell.y * side_ + cell.x;
        return static_cast<std::size_t>(index);
    }

    std::vector<Id> faces_;
    int side_ = 0;
    Point origin_{0};
    Point cell_size_{1};
};

}  // namespace steer::detail::inline STEER_ISA::mesh
