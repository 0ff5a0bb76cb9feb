#pragma once

// One batch of changes to a level. It cuts each outline down to what the painter takes: a small polygon
// within one patch.

#include <concepts>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <steer/navigation/detail/mesh/ground/patch_painter.hpp>
#include <steer/navigation/detail/mesh/level.hpp>

namespace steer::detail::inline STEER_ISA::mesh {

class Canvas {
public:
    // If any patches are named, it paints only on those.
    explicit Canvas(Level& level, std::span<const Id> patches = {})
        : level_(level), surface_(level.surface), painter_(surface_.mesh), patches_(patches) {}

    [[nodiscard]] const Lattice& lattice() const { return surface_.lattice; }
    [[nodiscard]] const Box<Point>& content() const { return level_.content; }
    [[nodiscard]] double baked_radius() const { return level_.baked_radius; }

    // As for `Triangulation::afford`.
    bool afford(std::uint64_t units) const { return surface_.mesh.afford(units); }

    template <std::invocable<Label&> Change>
    void paint(Outline outline, const Stencil& stencil, const Change& change) {
        if (!afford(outline.points.size())) return;
        clip(outline, corners_of(stencil.box));
        if (outline.points.size() < 3) return;
        // A shape that is far larger than the lattice is clipped only roughly.
        const auto [low, high] = stencil.box;
        for (Point& point : outline.points)
            point = {within(point.x, low.x, high.x), within(point.y, low.y, high.y)};
        const Box<Point> box = bounds(outline);
        changed_ = merged(changed_.value_or(box), box);
        paint_in_parts(outline, box, stencil, change, 0);
    }

    // Calls change(label) for the ground that rises by more than this for each step.
    template <std::invocable<Label&> Change>
    void paint_steeper_than(double slope, const Change& change) {
        surface_.for_each_patch(whole_lattice, [&](Id id) {
            PatchPainter(surface_, painter_, id).paint_steeper_than(slope, change);
        });
    }

    // For vertices whose neighbors have gone.
    void forget_gaps_at(std::span<const Id> vertices) {
        for (const Id vertex : vertices) painter_.touch(vertex);
        painter_.tidy();
    }

    // Clears a box, and returns the one to paint again in. That is a little larger, so that rounding leaves
    // no seam.
    template <std::invocable<Label&> Change>
    Box<Point> erase(const Box<Point>& box, const Change& change) {
        constexpr double seam = 16;
        const auto grown = [&](double margin) {
            margin += level_.drift;
            return Box<Point>{Point(snapped(box.min - margin)), Point(snapped(box.max + margin))};
        };
        paint(outline_of(grown(seam)), {}, change);
        return grown(2 * seam);
    }

    // Adds the unit direction from a point to each edge of the tiles or polygons that is in a range of
    // distances.
    void add_directions_to_rim(Point center, double least, double most, std::vector<Point>& directions) {
        Triangulation& mesh = surface_.mesh;
        if (!mesh.has_walls_around) return;
        std::vector<Id> faces;
        const auto reach = [&](Id face) {
            if (!std::exchange(mesh.faces[face].is_visited, true)) faces.push_back(face);
        };
        if (!surface_.has_floors()) reach(surface_.nearest(center, 0).face);
        surface_.for_each_patch({center - most, center + most},
                                [&](Id patch) { reach(surface_.face_in(patch, center)); });
        for_each_edge(faces, [&](Id edge) {
            const auto [from, to, radius] = mesh.segment(edge);
            const Point offset = nearest_on(from, to, center) - center;
            if (squared(offset) >= square(most) || !afford(2)) return;
            const Id twin = mesh.twin(edge);
            const bool is_rim =
                !mesh.label(face_of(edge)).is_tile() && (twin == none || mesh.label(face_of(twin)).is_tile());
            if (is_rim && turn(from, to, center) > 0 && squared(offset) > square(least))
                directions.push_back(unit(offset));
            if (twin != none) reach(face_of(twin));
        });
        for (const Id face : faces) mesh.faces[face].is_visited = false;
    }

    // Makes the level ready for queries. Returns at least the faces that have changed.
    std::vector<Id> finish() {
        std::vector<Id> faces = painter_.repair();
        if (2 * faces.size() > surface_.mesh.faces.size()) surface_.mesh.fit_capacity();
        if (!surface_.has_floors())
            surface_.hints.update(surface_.mesh, changed_.value_or(Box<Point>{}), level_.content);
        return faces;
    }

private:
    // The painter tests each face against the whole outline, so a long one is halved first.
    template <class Change>
    void paint_in_parts(const Outline& outline, const Box<Point>& box, const Stencil& stencil,
                        const Change& change, int depth) {
        constexpr std::size_t most_points = 64;
        constexpr int most_depth = 16;
        if (!afford(8 * outline.points.size())) return;
        if (outline.points.size() <= most_points || depth == most_depth)
            return paint_part(outline, stencil, change);
        const glm::length_t longer = box.max.x - box.min.x > box.max.y - box.min.y ? 0 : 1;
        for (const bool is_upper : {false, true}) {
            Box<Point> half = expanded(box, 1);
            (is_upper ? half.min : half.max)[longer] = std::floor(center(box)[longer]);
            Outline part = copy_of(outline);
            clip(part, corners_of(half));
            if (part.points.size() >= 3) paint_in_parts(part, bounds(part), stencil, change, depth + 1);
        }
    }

    template <class Change>
    void paint_part(const Outline& outline, const Stencil& stencil, const Change& change) {
        if (!surface_.has_floors()) {
            last_face_ = painter_.paint(outline, face_near(outline.points[0]), change, stencil.is_pinned);
            return;
        }
        surface_.for_each_patch(bounds(outline), [&](Id id) {
            if (afford(8 + outline.points.size()) && (patches_.empty() || is_among(id, patches_)))
                PatchPainter(surface_, painter_, id).paint(copy_of(outline), stencil, change);
        });
    }

    // While a level is being built there are no hints yet, but shapes come in an order that keeps them close.
    [[nodiscard]] Id face_near(Point point) const {
        const Id hint = surface_.hints.face_near(surface_.mesh, point);
        const auto away = [&](Id face) { return squared(surface_.mesh.centroid(face) - point); };
        return last_face_ != none && away(last_face_) < away(hint) ? last_face_ : hint;
    }

    Level& level_;
    Surface& surface_;
    Painter painter_;
    std::span<const Id> patches_;
    Id last_face_ = none;
    std::optional<Box<Point>> changed_;
};

}  // namespace steer::detail::inline STEER_ISA::mesh
