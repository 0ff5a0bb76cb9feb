#pragma once

// Paints on one patch. Unlike flat ground, a patch ends anywhere, so each side of an outline is traced from
// wherever it meets a base face, in both directions, until it ends or leaves the patch.

#include <algorithm>
#include <array>
#include <concepts>
#include <utility>
#include <vector>

#include <steer/navigation/detail/mesh/painter.hpp>
#include <steer/navigation/detail/mesh/surface.hpp>
#include <steer/navigation/detail/mesh/survey.hpp>

namespace steer::detail::inline STEER_ISA::mesh {

// Where paint may go: a box on the ground, and on floors a range of heights.
struct Stencil {
    Box<Point> box = whole_lattice;
    double low = -unlimited<double>;
    double high = unlimited<double>;
    bool is_pinned = false;  // see Painter::add_corner
    Box<Point> footprint{};  // of an obstacle, which is cut out in full even where a slope falls away

    [[nodiscard]] bool holds(double height) const { return low <= height && height <= high; }
};

class PatchPainter {
public:
    PatchPainter(Surface& surface, Painter& painter, Id patch)
        : surface_(surface),
          mesh_(surface.mesh),
          painter_(painter),
          id_(patch),
          patch_(surface.patches[patch]) {}

    // Calls change(label) for the ground that is inside an outline, and within the stencil's heights.
    template <std::invocable<Label&> Change>
    void paint(Outline outline, const Stencil& stencil, const Change& change) {
        const Box<Point> patch_box = from_above(patch_.box());
        clip(outline, corners_of(expanded(patch_box, width_of(patch_box))));
        if (outline.points.size() < 3) return;
        const Box<Point> box = bounds(outline);
        const bool is_all_in_range = covers_all(box, stencil);
        if (!is_all_in_range && !draw_contours(box, stencil)) return painter_.tidy();
        draw(outline, stencil.is_pinned);
        const auto is_inside = [&](Point point) {
            return mesh_.afford(2 + outline.points.size() / 4) && encloses(outline, point);
        };
        touch_anchors(expanded(box, 4 * patch_.patch->tolerance.across));
        painter_.fill(
            id_,
            [&](Point point) {
                return is_inside(point) && (is_all_in_range || stencil.holds(patch_.height_at(point)));
            },
            change);
    }

    // Calls change(label) for the ground that rises by more than this for each step.
    template <std::invocable<Label&> Change>
    void paint_steeper_than(double slope, const Change& change) {
        if (patch_.patch->relief.steepest() <= slope) return;
        const auto is_steep = [&](Point point) {
            return mesh_.afford(8) && patch_.facet_at(point).slope() > slope;
        };
        patch_.for_each_facet([&](const Box<Point3>&) { return mesh_.afford(1); },
                              [&](const Facet& facet) {
                                  if (facet.slope() > slope) draw_border(outline_of(facet.corners), is_steep);
                              });
        touch_anchors(whole_lattice);
        painter_.fill(id_, is_steep, change);
    }

private:
    // The vertices at the ends of a side, or none for an end that is off the patch.
    struct Ends {
        Id from = none;
        Id to = none;
    };

    // Whether all the ground in a box counts as within the stencil's heights.
    [[nodiscard]] bool covers_all(const Box<Point>& box, const Stencil& stencil) const {
        const double thickness =
            is_finite(stencil.low) && is_finite(stencil.high) ? stencil.high - stencil.low : 0;
        const double radius = distance_between(stencil.footprint.min, stencil.footprint.max) / 2;
        bool covers = true;
        const auto may_be_outside = [&](const Box<Point3>& node) {
            return covers && mesh_.afford(1) && boxes_overlap(from_above(node), box) &&
                   !(stencil.holds(node.min.z) && stencil.holds(node.max.z));
        };
        patch_.for_each_facet(may_be_outside, [&](const Facet& facet) {
            const double fall = lesser(facet.slope() * radius, thickness);
            const double height = facet.plane_height_at(center(stencil.footprint));
            covers = covers && fall > 0 && stencil.low - fall <= height && height <= stencil.high + fall;
        });
        return covers;
    }

    // Draws the border of the ground in a box that is within the stencil's heights. False if there is none.
    bool draw_contours(const Box<Point>& box, const Stencil& stencil) {
        const double step = 2 * patch_.patch->tolerance.height;  // by which joined facets may differ
        bool has_any = false;
        const auto may_be_inside = [&](const Box<Point3>& node) {
            return mesh_.afford(1) && boxes_overlap(from_above(node), box) && node.max.z >= stencil.low &&
                   node.min.z <= stencil.high;
        };
        patch_.for_each_facet(may_be_inside, [&](const Facet& facet) {
            has_any = true;
            if (stencil.holds(facet.lowest() - step) && stencil.holds(facet.highest() + step)) return;
            Outline part = outline_of(facet.corners);
            clip(part, corners_of(expanded(box, 64 * snap_distance)));
            if (facet.lowest() < stencil.low)
                clip_by(part, [&](Point point) { return facet.plane_height_at(point) - stencil.low; });
            if (facet.highest() > stencil.high)
                clip_by(part, [&](Point point) { return stencil.high - facet.plane_height_at(point); });
            draw_border(
                part, [&](Point point) { return mesh_.afford(8) && stencil.holds(patch_.height_at(point)); });
        });
        return has_any;
    }

    // Draws those sides of a part of a region that have ground outside the region beyond them.
    template <std::predicate<Point> IsInRegion>
    void draw_border(const Outline& part, const IsInRegion& is_in_region) {
        for (std::size_t i = 0; i < part.points.size() && part.points.size() >= 3; ++i) {
            const Segment<Point> side = edge(part, i);
            const Point outward = -perpendicular(unit(side.to - side.from)) * (4 * snap_distance);
            const auto is_inner = [&](double share) { return is_in_region(point_at(side, share) + outward); };
            if (!all_of(std::array{0.1, 0.5, 0.9}, is_inner)) draw(side, false);
        }
    }

    // A fill spreads from these into any part of the patch that no side has crossed.
    void touch_anchors(const Box<Point>& box) {
        patch_.for_each_base(box, [&](Id base) {
            for (const Id anchor : patch_.anchors[base]) {
                if (mesh_.vertices[anchor].edge != none && contains(box, mesh_.point(anchor)))
                    painter_.touch(anchor);
            }
        });
    }

    // A side that reaches only a few steps into the patch may be missed, so it is traced from its corner too.
    void draw(const Outline& outline, bool is_pinned) {
        const std::size_t count = outline.points.size();
        std::vector<Ends> ends;
        for (std::size_t i = 0; i < count; ++i) ends.push_back(draw(edge(outline, i), is_pinned));
        for (std::size_t i = 0; i < count; ++i) {
            const Id arriving = ends[(i + count - 1) % count].to;
            const Id leaving = ends[i].from;
            if (arriving == none && leaving != none)
                trace(leaving, outline.points[(i + count - 1) % count], is_pinned);
            if (arriving != none && leaving == none)
                trace(arriving, outline.points[(i + 1) % count], is_pinned);
        }
    }

    // Locks the parts of a line that are on the patch into the mesh. Stitching may have moved the patch's
    // border a little off its base faces, so those only say where to look.
    Ends draw(const Segment<Point>& side, bool is_pinned) {
        constexpr int most_tries = 16;  // in one base face; only slivers could take more than a few
        const double length = distance_between(side.from, side.to);
        const double margin = 4 * patch_.patch->tolerance.across;
        const auto share_at = [&](Id vertex) { return share_along(side.from, side.to, mesh_.point(vertex)); };
        drawn_.clear();
        Ends ends;
        if (is_at(last_, side.from)) {
            ends.from = last_;
            last_ = trace(last_, side.to, is_pinned);
            if (is_at(last_, side.to)) return {ends.from, last_};
            drawn_.push_back({0, share_at(last_)});
        }
        patch_.search(length, BoxRay<Point>(side.from, unit(side.to - side.from), margin), [&](Id base) {
            Interval rest = part_inside(patch_.corners(base), side, margin);
            for (int tries = 0; tries < most_tries && mesh_.afford(8 + drawn_.size()); ++tries) {
                const Interval gap = first_gap(rest);
                if (gap.from >= gap.to) return;
                const auto [face, part] = find_face_on(side, gap, base, margin);
                if (face == none) {
                    rest.from = gap.to;
                    continue;
                }
                const Id seed = painter_.add_corner(point_at(side, (part.from + part.to) / 2), face, false);
                const Id first = trace(seed, side.from, is_pinned);
                last_ = trace(seed, side.to, is_pinned);
                drawn_.push_back({lesser(share_at(first), part.from), greater(share_at(last_), part.to)});
                if (is_at(first, side.from)) ends.from = first;
                if (is_at(last_, side.to)) ends.to = last_;
            }
        });
        return ends;
    }

    static Point point_at(const Segment<Point>& side, double share) {
        return side.from + (side.to - side.from) * share;
    }

    // The first stretch of a part that has not been drawn.
    [[nodiscard]] Interval first_gap(Interval part) {
        std::sort(drawn_.begin(), drawn_.end(), [](Interval a, Interval b) { return a.from < b.from; });
        for (const Interval drawn : drawn_) {
            if (drawn.from > part.from) return {part.from, lesser(part.to, drawn.from)};
            part.from = greater(part.from, drawn.to);
        }
        return part;
    }

    // A face of the patch that a stretch of a side near a base face runs through, and the part that is in it.
    std::pair<Id, Interval> find_face_on(const Segment<Point>& side, Interval stretch, Id base,
                                         double margin) {
        const Point from = point_at(side, stretch.from);
        const Point to = point_at(side, stretch.to);
        const double length = distance_between(side.from, side.to);
        const Strip strip{from, unit(to - from), distance_between(from, to), 2 * margin};
        if (strip.length <= snap_distance) return {none, {}};
        std::vector<Id> faces{face_at(base, nearest_in(patch_.corners(base), (from + to) / 2.0))};
        for (std::size_t done = 0; done < faces.size() && mesh_.afford(4 + faces.size()); ++done) {
            const Interval inside = part_inside(mesh_.corners(faces[done]), side);
            const Interval part{greater(inside.from, stretch.from), lesser(inside.to, stretch.to)};
            if (mesh_.label(faces[done]).patch == id_ && (part.to - part.from) * length > snap_distance &&
                !is_on_border(faces[done], point_at(side, (part.from + part.to) / 2)))
                return {faces[done], part};
            for (const Id edge : edges_of(faces[done])) {
                const Id beyond = face_of(mesh_.twin(edge));
                if (!mesh_.is_patch_border(edge) && strip.may_touch(mesh_.segment(edge)) &&
                    !is_among(beyond, faces))
                    faces.push_back(beyond);
            }
        }
        return {none, {}};
    }

    // A side that runs along the patch's border would only cut slivers.
    [[nodiscard]] bool is_on_border(Id face, Point point) const {
        const auto is_beside_it = [&](Id edge) {
            const Segment<Point> side = mesh_.segment(edge);
            return mesh_.is_patch_border(edge) &&
                   Editor::is_beside({side.from, side.to}, point, snap_distance);
        };
        return any_of(edges_of(face), [&](Id corner) {
            return mesh_.find_around(mesh_.origin(corner), [&](Id edge) {
                return is_beside_it(edge) || is_beside_it(previous(edge));
            }) != none;
        });
    }

    [[nodiscard]] bool is_at(Id vertex, Point point) const {
        return vertex != none && distance_between(mesh_.point(vertex), point) <= snap_distance;
    }

    // The last line is often nearer than any anchor.
    [[nodiscard]] Id face_at(Id base, Point point) const {
        const auto is_nearer = [&](Point corner) {
            return squared(mesh_.point(last_) - point) < squared(corner - point);
        };
        const Id first = last_ != none && all_of(patch_.corners(base), is_nearer)
                             ? face_toward(mesh_, last_, point, id_)
                             : none;
        const WalkEnd end =
            first != none ? walk_in_patch(mesh_, {first, mesh_.point(last_)}, point) : WalkEnd{};
        return first != none && end.edge == none ? end.spot.face : surface_.face_in(id_, base, point);
    }

    // Locks a line from a vertex toward a point, as far as the patch goes. Returns the vertex where it ends.
    Id trace(Id from, Point to, bool is_pinned) {
        const Id first = is_at(from, to) ? none : face_toward(mesh_, from, to, id_);
        if (first == none) return from;
        const auto [spot, exit] = walk_in_patch(mesh_, {first, mesh_.point(from)}, to);
        const Id last = exit == none ? painter_.add_corner(to, spot.face, is_pinned)
                                     : painter_.add_corner_on(exit, spot.point);
        painter_.connect(from, last);
        return last;
    }

    const Surface& surface_;
    const Triangulation& mesh_;
    Painter& painter_;
    Id id_;
    const PlacedPatch& patch_;
    Id last_ = none;               // the vertex where the last line ended
    std::vector<Interval> drawn_;  // the parts of a side
};

}  // namespace steer::detail::inline STEER_ISA::mesh
