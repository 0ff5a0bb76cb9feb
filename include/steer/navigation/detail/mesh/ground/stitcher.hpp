#pragma once

// Closes a seam like a zipper. It goes along the two boundaries, gives each a vertex wherever the other has
// one, moves the left one's onto the right one's, and joins the edges between them. So the ground on the
// right, which may have been painted already, stays where it is.

#include <utility>

#include <steer/navigation/detail/mesh/ground/seams.hpp>

namespace steer::detail::inline STEER_ISA::mesh {

class Stitcher {
public:
    Stitcher(Surface& surface, const Seam& seam)
        : surface_(surface),
          mesh_(surface.mesh),
          editor_(mesh_),
          seam_(seam),
          along_(unit(seam.to - seam.from)),
          length_(distance_between(seam.from, seam.to)),
          tolerance_(seam.tolerance.across) {}

    // It does nothing if either side has been joined to something else. It starts from the middle, and a wall
    // that just reaches across the seam stops it. So it then goes on with what is left at each end.
    void stitch(int most_splits = 4) {
        constexpr int most_jams = 16;
        if (first_vertex(Side::left) == none) return;
        for (const Side side : {Side::left, Side::right}) drop_tiny_edges(side);
        Pair tips{first_vertex(Side::left), first_vertex(Side::right)};
        if (tips.left == none || tips.right == none) return;
        if (tips.left != tips.right) {
            const double start = greater(greater(position(tips.left), position(tips.right)), 0);
            tips = {vertex_near(tips.left, Side::left, start), vertex_near(tips.right, Side::right, start)};
        }
        const double first = position(tips.right);
        for (int jams_left = most_jams; mesh_.afford(32) && bring_together(tips);) {
            const Pair ends = next_pair(tips);
            if (ends.left != none && bring_together(ends)) {
                join(tips, ends);
                tips = {ends.right, ends.right};
            } else if (position(tips.right) >= length_ - tolerance_ || --jams_left < 0 ||
                       !(clear_jam(tips, Side::right) || clear_jam(tips, Side::left))) {
                break;
            }
        }
        const double last = position(tips.right);
        editor_.restore_delaunay();
        for (const auto& [from, to] : {std::pair(0.0, first), std::pair(last, length_)}) {
            if (most_splits == 0 || to - from <= 8 * tolerance_) continue;
            Seam rest = seam_;
            rest.from = seam_.from + along_ * from;
            rest.to = seam_.from + along_ * to;
            Stitcher(surface_, rest).stitch(most_splits - 1);
        }
    }

private:
    enum class Side { left, right };

    struct Pair {
        Id left = none;
        Id right = none;
    };

    static Side opposite(Side side) { return side == Side::left ? Side::right : Side::left; }

    // How far along the seam a vertex is.
    [[nodiscard]] double position(Id vertex) const {
        return detail::dot(mesh_.point(vertex) - seam_.from, along_);
    }

    // The boundary edge that leads on along the seam. On the left it starts at the vertex, and on the right
    // it ends there. So with the opposite side, it is the one that leads back.
    [[nodiscard]] Id edge_after(Id vertex, Side side) const {
        const auto own = [&](Id edge) { return side == Side::left ? edge : previous(edge); };
        const Id edge = mesh_.find_around(vertex, [&](Id each) { return mesh_.twin(own(each)) == none; });
        return edge == none ? none : own(edge);
    }

    [[nodiscard]] Id vertex_after(Id vertex, Side side) const {
        const Id edge = edge_after(vertex, side);
        if (edge == none) return none;
        return side == Side::left ? mesh_.target(edge) : mesh_.origin(edge);
    }

    // The point of the line between two vertices that is at a position, or else its nearer end.
    [[nodiscard]] Point point_between(Id from, Id to, double at) const {
        const double part = within((at - position(from)) / (position(to) - position(from)), 0, 1);
        return mesh_.point(from) + (mesh_.point(to) - mesh_.point(from)) * part;
    }

    // Whether a boundary edge runs along the seam, for as far as both go.
    [[nodiscard]] bool runs_along(Id from, Id to) const {
        const auto is_near = [&](double at) {
            return std::abs(wedge(along_, point_between(from, to, at) - seam_.from)) <= 3 * tolerance_;
        };
        return from != none && to != none && position(from) < position(to) && is_near(-tolerance_) &&
               is_near(length_ + tolerance_);
    }

    // The vertex where one side's boundary starts to run along the seam, or one before the seam. It is none
    // if that side is no boundary.
    [[nodiscard]] Id first_vertex(Side side) const {
        const Point inward = perpendicular(along_) * (side == Side::left ? tolerance_ : -tolerance_);
        const Point middle = (seam_.from + seam_.to) / 2.0;
        const Id patch = side == Side::left ? seam_.left : seam_.right;
        const Id face = surface_.face_in(patch, middle + 2.0 * inward);
        const Spot inside{face, nearest_in(mesh_.corners(face), middle + 2.0 * inward)};
        const Id edge = walk_in_patch(mesh_, inside, middle - 3.0 * inward).edge;
        if (edge == none || mesh_.twin(edge) != none) return none;
        Id vertex = side == Side::left ? mesh_.origin(edge) : mesh_.target(edge);
        if (!runs_along(vertex, vertex_after(vertex, side))) return none;
        while (position(vertex) > -2 * tolerance_ && runs_along(vertex_after(vertex, opposite(side)), vertex))
            vertex = vertex_after(vertex, opposite(side));
        return vertex;
    }

    [[nodiscard]] bool is_tiny(Id from, Id to) const {
        return from != none && to != none &&
               distance_between(mesh_.point(from), mesh_.point(to)) <= tolerance_;
    }

    // Edges within the tolerance may point anywhere, so they would jam the zipper.
    void drop_tiny_edges(Side side) {
        Id vertex = first_vertex(side);
        if (vertex != none && is_tiny(vertex_after(vertex, opposite(side)), vertex))
            vertex = vertex_after(vertex, opposite(side));
        for (std::size_t steps_left = mesh_.vertices.size();
             vertex != none && steps_left > 0 && mesh_.afford(8); --steps_left) {
            const Id after = vertex_after(vertex, side);
            if (!is_tiny(vertex, after)) {
                vertex = runs_along(vertex, after) && position(vertex) < length_ ? after : none;
            } else if (!is_spare(after) || !drop(after, vertex)) {
                if (is_spare(vertex)) drop(vertex, after);
                vertex = position(after) < length_ + 2 * tolerance_ ? after : none;
            }
        }
    }

    // Whether it is a corner neither of the ground nor of any paint.
    [[nodiscard]] bool is_spare(Id vertex) const {
        const auto is_inner_border = [&](Id edge) {
            return mesh_.twin(edge) != none && mesh_.is_border(edge);
        };
        return !mesh_.vertices[vertex].is_anchor && mesh_.find_around(vertex, is_inner_border) == none;
    }

    // Welds a vertex onto its neighbor, if that folds no face.
    bool drop(Id vertex, Id kept) {
        editor_.remove(vertex, {kept, kept});
        if (mesh_.vertices[vertex].edge != none) return false;
        move_anchors(vertex, kept);
        return true;
    }

    // Drops even a corner that is on one of the next two edges, if that is tiny. A wall that has moved by the
    // tolerance does less harm than an open seam.
    bool clear_jam(Pair& tips, Side side) {
        const Id tip = side == Side::left ? tips.left : tips.right;
        const Id first = vertex_after(tip, side);
        const Id second = first == none ? none : vertex_after(first, side);
        if (!is_tiny(tip, first)) return is_tiny(first, second) && drop(first, second);
        if (drop(first, tip)) return true;

        // A corner with only one face cannot go, so the tips give way to it.
        if (tips.left != tips.right || !drop(tip, first)) return false;
        tips = {first, first};
        return true;
    }

    // The vertex that is nearest to a position, from one before that. It is added if none is near enough.
    Id vertex_near(Id vertex, Side side, double at) {
        const auto miss = [&](Id each) { return std::abs(position(each) - at); };
        Id after = vertex_after(vertex, side);
        for (; runs_along(vertex, after) && position(after) <= at; after = vertex_after(vertex, side))
            vertex = after;
        if (!runs_along(vertex, after)) return vertex;
        const Id nearer = miss(vertex) <= miss(after) ? vertex : after;
        return miss(nearer) <= tolerance_ ? nearer : cut(vertex, side, at);
    }

    // Adds a vertex at a position on the edge after another.
    Id cut(Id vertex, Side side, double at) {
        return editor_.vertex_on(edge_after(vertex, side),
                                 point_between(vertex, vertex_after(vertex, side), at));
    }

    // Whether the vertex after this one is at least as near to one on the other side.
    [[nodiscard]] bool has_rival(Id vertex, Side side, Id other) const {
        const Id after = vertex_after(vertex, side);
        return runs_along(vertex, after) &&
               std::abs(position(after) - position(other)) < std::abs(position(vertex) - position(other));
    }

    // The next two vertices that are to become one, or none where the seam ends.
    Pair next_pair(const Pair& tips) {
        Pair ends{vertex_after(tips.left, Side::left), vertex_after(tips.right, Side::right)};
        if (!runs_along(tips.left, ends.left) || !runs_along(tips.right, ends.right)) return {};
        if (lesser(position(ends.left), position(ends.right)) > length_ + tolerance_) {
            if (position(tips.right) >= length_ - tolerance_) return {};
            ends.right = cut(tips.right, Side::right, length_);
        }
        const double lead = position(ends.left) - position(ends.right);
        const bool are_partners = std::abs(lead) <= tolerance_ &&
                                  !has_rival(ends.left, Side::left, ends.right) &&
                                  !has_rival(ends.right, Side::right, ends.left);
        if (!are_partners && lead > 0) ends.left = cut(tips.left, Side::left, position(ends.right));
        if (!are_partners && lead < 0) ends.right = cut(tips.right, Side::right, position(ends.left));
        return ends.left == tips.left || ends.right == tips.right ? Pair{} : ends;
    }

    bool bring_together(const Pair& pair) {
        const Point left = mesh_.point(pair.left);
        const Point right = mesh_.point(pair.right);
        return distance_between(left, right) <= 8 * tolerance_ &&
               (editor_.move(pair.left, right) || editor_.move(pair.right, left));
    }

    void join(const Pair& tips, const Pair& ends) {
        const Id left = edge_after(tips.left, Side::left);
        const Id right = edge_after(tips.right, Side::right);
        for (const Pair& pair : {tips, ends}) {
            if (pair.left == pair.right) continue;
            move_anchors(pair.left, pair.right);
            mesh_.merge(pair.left, pair.right);
        }
        mesh_.join(left, right);
        mesh_.mark(left, [](HalfEdge& half) { half.gap = 0; });
        mesh_.note_change(face_of(left));
        mesh_.note_change(face_of(right));
        editor_.check_edge(left);
    }

    void move_anchors(Id from, Id to) {
        if (!mesh_.vertices[from].is_anchor) return;
        mesh_.vertices[to].is_anchor = true;
        surface_.for_each_anchor(from, tolerance_, [&](Id& anchor, Id, Id) { anchor = to; });
    }

    Surface& surface_;
    Triangulation& mesh_;
    Editor editor_;
    Seam seam_;
    Point along_;
    double length_;
    double tolerance_;
};

// Joins a patch to those that pass a test, wherever they touch.
template <std::predicate<Id> IsPartner>
void stitch(Surface& surface, Id patch, double rounding, const IsPartner& is_partner) {
    for (const Seam& seam : SeamFinder(surface, rounding).find(patch, is_partner))
        Stitcher(surface, seam).stitch();
}

}  // namespace steer::detail::inline STEER_ISA::mesh
