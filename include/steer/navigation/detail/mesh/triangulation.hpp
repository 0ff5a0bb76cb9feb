#pragma once

// Triangles joined by half-edges, and the four local changes that all edits are made of. Nothing here needs
// the surface to be flat as a whole, so it can have floors above one another.
//
// Faces run counterclockwise. An edge's id is 4 * its face + 0, 1 or 2, and its face is on its left.

#include <algorithm>
#include <array>
#include <concepts>
#include <cstdint>
#include <utility>
#include <vector>

#include <steer/core/detail/work_meter.hpp>
#include <steer/navigation/detail/mesh/lattice.hpp>

namespace steer::detail::inline STEER_ISA::mesh {

// What a face is. An edge between two faces with different labels is a constraint: it is never flipped.
struct Label {
    static constexpr std::uint8_t tile = 1;  // a blocked one
    static constexpr std::uint8_t obstacle = 2;
    static constexpr std::uint8_t open_sky = 255;

    Id patch = 0;  // see ground/patch.hpp; 0 on flat ground
    float tile_cost = 1;
    std::uint8_t area = 0;
    std::uint8_t ground_area = 0;      // the one that lies under the areas' shapes
    std::uint8_t solids = 0;           // a bit for each of the two that it is in
    std::uint8_t headroom = open_sky;  // in multiples of the level's `headroom_step`

    bool operator==(const Label&) const = default;
    [[nodiscard]] bool is_solid() const { return solids != 0; }
    [[nodiscard]] bool is_tile() const { return (solids & tile) != 0; }

    void set(std::uint8_t solid, bool is_in_it) {
        solids = static_cast<std::uint8_t>(is_in_it ? solids | solid : solids & ~solid);
    }
};

struct HalfEdge {
    static constexpr std::uint8_t any_depth = 255;

    Id origin = none;
    Id twin = none;           // none on the boundary
    float gap = 0;            // if the edge is part of a line across a gap, that gap's width; see gaps.hpp
    bool is_locked = false;   // a constraint until the outline that is being inserted has been filled
    std::uint8_t trails = 0;  // a bit for each way in which searches for gaps came to it; see trails.hpp
    std::uint8_t trail_depth = 0;  // the most faces that any of them had crossed

    static void visit_fields(auto& self, const auto& visit) {
        visit(self.origin, self.twin, self.gap, self.trails, self.trail_depth);
    }
};

// The mark of an edge that is part of two gaps: the narrower, and one between walls before one between areas.
inline float joint_gap(float a, float b) {
    if (a == 0 || b == 0) return a + b;
    return a > 0 && b > 0 ? lesser(a, b) : greater(a, b);
}

struct Face {
    static constexpr std::uint8_t no_way_out = 3;

    std::array<HalfEdge, 3> edges{};
    Label label{};
    std::uint8_t way_out = no_way_out;  // in a dead end, the edge that leads out; see dead_ends.hpp
    std::uint8_t ways_on = 0;           // a bit for each edge that is no wall, and leads into no dead end
    bool is_changed = false;            // listed in `changed_faces`
    bool is_visited = false;            // set only during a fill

    static void visit_fields(auto& self, const auto& visit) { visit(self.edges, self.label, self.way_out); }
};

struct Vertex {
    Point at{0};
    Id edge = none;  // any that starts here; none once the vertex is removed
    bool is_on_wall = false;
    bool is_on_area = false;   // on the border between two
    bool is_pinned = false;    // kept even where its border runs straight through it
    bool is_anchor = false;    // kept in any case; see ground/patch.hpp
    bool is_measured = false;  // from the landmarks; see landmarks.hpp
    bool is_touched = false;   // set only while the painter lists it

    static void visit_fields(auto& self, const auto& visit) {
        visit(self.at, self.edge, self.is_on_wall, self.is_on_area, self.is_pinned, self.is_anchor,
              self.is_measured);
    }
};

inline Id face_of(Id edge) { return edge >> 2; }
inline Id first_edge(Id face) { return face << 2; }
inline Id next(Id edge) { return (edge & 3) == 2 ? edge - 2 : edge + 1; }
inline Id previous(Id edge) { return (edge & 3) == 0 ? edge + 2 : edge - 1; }
inline std::array<Id, 3> edges_of(Id face) { return {face << 2, (face << 2) + 1, (face << 2) + 2}; }

// Visits the edges of a list of faces, to which `visit` may add more. That makes a breadth-first search.
template <std::invocable<Id> Visit>
void for_each_edge(const std::vector<Id>& faces, const Visit& visit) {
    for (std::size_t done = 0; done < faces.size();) {
        for (const Id edge : edges_of(faces[done++])) visit(edge);
    }
}

class Triangulation {
public:
    std::vector<Vertex> vertices;
    std::vector<Face> faces;
    std::vector<Id> changed_faces;      // since `take_changes`; some may have been removed
    bool has_walls_around = false;      // whether the boundary is a wall, and not just the end of the lattice
    double widest_gap = lattice_limit;  // wider ones need not be found, which keeps changes local
    WorkMeter* work = nullptr;          // set only during a load

    // Counts a load's work. False once that is over its limit. An edit then stops wherever the faces are
    // whole, and the load drops the mesh.
    bool afford(std::uint64_t units) const {
        if (!work) [[likely]]
            return true;
        return work->afford(units);
    }

    [[nodiscard]] HalfEdge& half_edge(Id edge) { return faces[face_of(edge)].edges[edge & 3]; }
    [[nodiscard]] const HalfEdge& half_edge(Id edge) const { return faces[face_of(edge)].edges[edge & 3]; }
    [[nodiscard]] Id twin(Id edge) const { return half_edge(edge).twin; }
    [[nodiscard]] const Label& label(Id face) const { return faces[face].label; }
    [[nodiscard]] bool is_alive(Id face) const {
        return face < faces.size() && faces[face].edges[0].origin != none;
    }
    [[nodiscard]] std::size_t face_count() const { return faces.size() - free_faces_.size(); }

    // The mesh must have one.
    [[nodiscard]] Id any_face() const {
        const auto is_used = [](const Vertex& vertex) { return vertex.edge != none; };
        return face_of(std::find_if(vertices.begin(), vertices.end(), is_used)->edge);
    }

    // An edge runs from its origin to its target. The apex is the third vertex of its face.
    [[nodiscard]] Id origin(Id edge) const { return half_edge(edge).origin; }
    [[nodiscard]] Id target(Id edge) const { return origin(next(edge)); }
    [[nodiscard]] Id apex(Id edge) const { return origin(previous(edge)); }

    [[nodiscard]] Point point(Id vertex) const { return vertices[vertex].at; }
    [[nodiscard]] Segment<Point> segment(Id edge) const { return {point(origin(edge)), point(target(edge))}; }
    [[nodiscard]] std::array<Point, 3> corners(Id face) const {
        const auto& edges = faces[face].edges;
        return {point(edges[0].origin), point(edges[1].origin), point(edges[2].origin)};
    }
    [[nodiscard]] Point centroid(Id face) const {
        const auto [a, b, c] = corners(face);
        return (a + b + c) / 3.0;
    }

    [[nodiscard]] bool is_border(Id edge) const {
        return twin(edge) == none || label(face_of(edge)) != label(face_of(twin(edge)));
    }

    [[nodiscard]] bool is_patch_border(Id edge) const {
        return twin(edge) == none || label(face_of(edge)).patch != label(face_of(twin(edge))).patch;
    }

    [[nodiscard]] bool is_constraint(Id edge) const {
        return half_edge(edge).is_locked || half_edge(edge).gap != 0 || is_border(edge);
    }

    // Whether what lies beyond the edge is solid.
    [[nodiscard]] bool is_wall(Id edge) const {
        return twin(edge) == none ? has_walls_around : label(face_of(twin(edge))).is_solid();
    }

    // Whether open ground meets at the edge that differs in its area or its headroom. Either may be closed to
    // a body.
    [[nodiscard]] bool is_area_border(Id edge) const {
        if (twin(edge) == none) return false;
        const Label& here = label(face_of(edge));
        const Label& beyond = label(face_of(twin(edge)));
        return (here.area != beyond.area || here.headroom != beyond.headroom) && !here.is_solid() &&
               !beyond.is_solid();
    }

    // The first edge that starts at the vertex and passes the test, or none. There is one such edge in each
    // of the vertex's faces.
    template <std::predicate<Id> Test>
    Id find_around(Id vertex, const Test& test) const {
        const Id first = vertices[vertex].edge;
        for (Id edge = first; edge != none;) {
            afford(1);
            if (test(edge)) return edge;
            edge = twin(previous(edge));
            if (edge == first) return none;
        }
        // The boundary stopped the turn, so the rest lies the other way around.
        for (Id edge = first; twin(edge) != none;) {
            afford(1);
            edge = next(twin(edge));
            if (test(edge)) return edge;
        }
        return none;
    }

    template <std::invocable<Id> Visit>
    void for_each_around(Id vertex, const Visit& visit) const {
        find_around(vertex, [&](Id edge) {
            visit(edge);
            return false;
        });
    }

    // Calls visit(edge, neighbor) once for each neighboring vertex. On the boundary, one edge ends at the
    // vertex.
    template <std::invocable<Id, Id> Visit>
    void for_each_neighbor(Id vertex, const Visit& visit) const {
        for_each_around(vertex, [&](Id edge) {
            visit(edge, target(edge));
            if (twin(previous(edge)) == none) visit(previous(edge), apex(edge));
        });
    }

    // An edge between two vertices, or none. On the boundary it may run from b to a, unless it is a slit,
    // which has an edge each way.
    [[nodiscard]] Id edge_between(Id a, Id b) const {
        Id backward = none;
        const Id edge = find_around(a, [&](Id each) {
            if (apex(each) == b && twin(previous(each)) == none) backward = previous(each);
            return target(each) == b;
        });
        return edge == none ? backward : edge;
    }

    // Changes the marks on both halves of an edge.
    template <std::invocable<HalfEdge&> Change>
    void mark(Id edge, const Change& change) {
        change(half_edge(edge));
        if (twin(edge) != none) change(half_edge(twin(edge)));
    }

    void note_change(Id face) {
        constexpr std::uint64_t repair_work = 8;
        if (std::exchange(faces[face].is_changed, true)) return;
        changed_faces.push_back(face);
        afford(repair_work);
    }

    // Returns the changed faces, and starts a new list.
    std::vector<Id> take_changes() {
        for (const Id face : changed_faces) faces[face].is_changed = false;
        return std::exchange(changed_faces, {});
    }

    // Leaves room to grow by an eighth, where doubling may have left far more, or none.
    void fit_capacity() {
        const auto fit = [](auto& items) {
            const auto old = std::exchange(items, {});
            items.reserve(old.size() + old.size() / 8);
            items.assign(old.begin(), old.end());
        };
        fit(vertices);
        fit(faces);
    }

    Id add_vertex(Point position) { return add(vertices, free_vertices_, Vertex{position}); }

    // A face whose edges are not yet joined to any other.
    Id add_face(const std::array<Id, 3>& corners, const Label& label) {
        const Id face = new_face(label);
        for (const Id edge : edges_of(face)) put(edge, {corners[edge & 3]});
        return face;
    }

    void join(Id edge, Id other) {
        if (edge != none) half_edge(edge).twin = other;
        if (other != none) half_edge(other).twin = edge;
    }

    // Makes three faces of one, around a new vertex inside it.
    void split_face(Id face, Id vertex) {
        const Face old = faces[face];
        const std::array parts{face, new_face(old.label), new_face(old.label)};
        for (std::size_t i = 0; i < 3; ++i)
            set_face(parts[i], old.edges[i], {old.edges[(i + 1) % 3].origin}, {vertex});
        for (std::size_t i = 0; i < 3; ++i)
            join(first_edge(parts[i]) + 1, first_edge(parts[(i + 1) % 3]) + 2);
    }

    // Makes two edges of one, at a new vertex. Both keep its marks.
    void split_edge(Id edge, Id vertex) {
        const Id other = twin(edge);
        const auto [start, end] = split_half_edge(edge, vertex);
        if (other == none) return;
        const auto [other_start, other_end] = split_half_edge(other, vertex);
        join(start, other_end);
        join(end, other_start);
    }

    // Replaces an edge by the other diagonal of its two faces, which must form a convex quad. Returns the new
    // edge.
    Id flip(Id edge) {
        const Id other = twin(edge);
        const std::array outer{half_edge(previous(edge)), half_edge(next(other)), half_edge(previous(other)),
                               half_edge(next(edge))};
        set_face(face_of(edge), outer[0], outer[1], {outer[2].origin});
        set_face(face_of(other), outer[2], outer[3], {outer[0].origin});
        join(first_edge(face_of(edge)) + 2, first_edge(face_of(other)) + 2);
        return first_edge(face_of(edge)) + 2;
    }

    // Removes a vertex by moving it onto the other end of one of its edges. That edge's faces vanish.
    void collapse(Id vertex, Id edge) {
        const Id kept = origin(edge) == vertex ? target(edge) : origin(edge);
        const Id other = twin(edge);
        hand_over_faces(vertex, kept);
        remove_flat_face(edge);
        if (other != none) remove_flat_face(other);
    }

    // Removes a vertex, and gives its faces to another in the same place. The caller joins the two fans.
    void merge(Id vertex, Id kept) {
        vertices[kept].is_pinned = vertices[kept].is_pinned || vertices[vertex].is_pinned;
        vertices[kept].is_on_wall = true;  // so that a repair looks at it
        hand_over_faces(vertex, kept);
    }

    // Makes a vertex the origin of an edge, and of all others in that edge's fan.
    void give_fan(Id edge, Id vertex) {
        vertices[vertex].edge = edge;
        for_each_around(vertex, [&](Id around) { half_edge(around).origin = vertex; });
    }

    // Gives each fan a vertex of its own, where faces meet at one without sharing an edge.
    void split_fans() {
        const std::vector<Vertex> shared = std::exchange(vertices, {});
        std::vector<bool> is_done(4 * faces.size());
        for (Id face = 0; face < faces.size(); ++face) {
            for (const Id edge : edges_of(face)) {
                if (is_done[edge]) continue;
                const Id vertex = add_vertex(shared[origin(edge)].at);
                give_fan(edge, vertex);
                for_each_around(vertex, [&](Id around) { is_done[around] = true; });
            }
        }
    }

    // Adds a copy of a mesh that has no unused faces or vertices. Returns the ids that its vertices have
    // here.
    template <std::invocable<Label&> Relabel>
    std::vector<Id> append(const Triangulation& other, Point offset, const Relabel& relabel) {
        std::vector<Id> new_vertices;
        std::vector<Id> new_faces;
        for (const Vertex& vertex : other.vertices) {
            new_vertices.push_back(add(vertices, free_vertices_, vertex));
            vertices[new_vertices.back()].at += offset;
        }
        for (const Face& face : other.faces) {
            new_faces.push_back(add(faces, free_faces_, face));
            relabel(faces[new_faces.back()].label);
        }
        afford(memory_work * new_faces.size());
        renumber(new_vertices, new_faces);
        return new_vertices;
    }

    // Leaves a hole. Where that parts the faces around a vertex, one part gets a copy of it, and this calls
    // on_split(vertex, copy). Returns the vertices on the hole's edge.
    template <std::invocable<Id, Id> OnSplit>
    std::vector<Id> remove_faces(const std::vector<Id>& removed, const OnSplit& on_split) {
        std::vector<Id> exposed;
        std::vector<Id> orphans;
        for_each_edge(removed, [&](Id edge) {
            if (std::exchange(vertices[origin(edge)].edge, none) != none) orphans.push_back(origin(edge));
            if (twin(edge) != none) exposed.push_back(twin(edge));
        });
        for (const Id face : removed) remove_face(face);
        std::erase_if(exposed, [&](Id edge) { return !is_alive(face_of(edge)); });
        for (const Id edge : exposed) half_edge(edge).twin = none;
        std::vector<Id> on_edge;
        for (const Id edge : exposed) {
            note_change(face_of(edge));
            for (const Id corner : {edge, next(edge)}) {
                const Id vertex = origin(corner);
                if (vertices[vertex].edge == none) vertices[vertex].edge = corner;
                if (find_around(vertex, [&](Id around) { return around == corner; }) == none) {
                    give_fan(corner, add(vertices, free_vertices_, Vertex(vertices[vertex])));
                    on_split(vertex, origin(corner));
                }
                on_edge.push_back(origin(corner));
            }
        }
        for (const Id vertex : orphans) {
            if (vertices[vertex].edge == none) free_vertices_.push_back(vertex);
        }
        return on_edge;
    }

    [[nodiscard]] bool is_mostly_unused() const { return free_faces_.size() > 2 * face_count(); }

    // Drops the unused faces and vertices, and keeps the order of the rest. Returns the new id of each
    // vertex. No face may be listed as changed.
    std::vector<Id> compact() {
        const auto keep = [](auto& items, const auto& is_used) {
            std::vector<Id> ids;
            std::remove_reference_t<decltype(items)> kept;
            kept.reserve(static_cast<std::size_t>(std::count_if(items.begin(), items.end(), is_used)));
            for (const auto& item : items) {
                ids.push_back(is_used(item) ? static_cast<Id>(kept.size()) : none);
                if (is_used(item)) kept.push_back(item);
            }
            items = std::move(kept);
            return ids;
        };
        std::vector<Id> new_vertices =
            keep(vertices, [](const Vertex& vertex) { return vertex.edge != none; });
        renumber(new_vertices, keep(faces, [](const Face& face) { return face.edges[0].origin != none; }));
        free_vertices_ = std::vector<Id>();
        free_faces_ = std::vector<Id>();
        return new_vertices;
    }

    static void visit_fields(auto& self, const auto& visit) {
        visit(self.vertices, self.faces, self.has_walls_around, self.widest_gap, self.free_vertices_,
              self.free_faces_);
    }

    // Edits and queries count on counterclockwise faces, twins that agree and one fan around each vertex.
    // Wrong marks only give wrong routes.
    [[nodiscard]] bool finish_loading() const {
        for (Id vertex = 0; vertex < vertices.size(); ++vertex) {
            const Id edge = vertices[vertex].edge;
            if (snapped(point(vertex)) != point(vertex)) return false;
            if (edge != none && !(is_edge(edge) && origin(edge) == vertex)) return false;
        }
        for (Id face = 0; face < faces.size(); ++face) {
            if (is_alive(face) && !is_whole(face)) return false;
        }
        std::size_t corner_count = 0;
        for (Id vertex = 0; vertex < vertices.size(); ++vertex) {
            if (vertices[vertex].edge != none) for_each_around(vertex, [&](Id) { ++corner_count; });
        }
        return lists_all(free_vertices_, vertices.size(), [&](Id id) { return vertices[id].edge == none; }) &&
               lists_all(free_faces_, faces.size(), [&](Id id) { return !is_alive(id); }) &&
               corner_count == 3 * face_count() && widest_gap > 0;
    }

private:
    static constexpr std::uint64_t memory_work =
        64;  // for a face, so that a limit on work is one on memory too

    [[nodiscard]] bool is_edge(Id edge) const { return (edge & 3) < 3 && is_alive(face_of(edge)); }

    [[nodiscard]] bool is_whole(Id face) const {
        for (const Id edge : edges_of(face)) {
            const Id other = twin(edge);
            if (origin(edge) >= vertices.size()) return false;
            if (other != none && !(is_edge(other) && twin(other) == edge && origin(other) == target(edge)))
                return false;
        }
        const auto& [a, b, c] = faces[face].edges;
        return exact_turn(point(a.origin), point(b.origin), point(c.origin)) > 0;
    }

    // Whether a list holds just those ids under `count` that are free, each once.
    template <class IsFree>
    static bool lists_all(const std::vector<Id>& list, std::size_t count, const IsFree& is_free) {
        std::vector<bool> is_listed(count);
        for (const Id id : list) {
            if (id >= count || is_listed[id]) return false;
            is_listed[id] = true;
        }
        for (Id id = 0; id < count; ++id) {
            if (is_listed[id] != is_free(id)) return false;
        }
        return true;
    }

    template <class Item>
    static Id add(std::vector<Item>& items, std::vector<Id>& free, const Item& item) {
        if (free.empty()) {
            items.push_back(item);
            return static_cast<Id>(items.size() - 1);
        }
        const Id id = free.back();
        free.pop_back();
        items[id] = item;
        return id;
    }

    Id new_face(Label label) {
        if (free_faces_.empty()) afford(memory_work);
        // A face that was removed is still listed as changed, if it was before.
        const bool is_listed = !free_faces_.empty() && faces[free_faces_.back()].is_changed;
        const Id face = add(faces, free_faces_, Face{.label = label, .is_changed = is_listed});
        note_change(face);
        return face;
    }

    // Stores a half-edge under a new id, and points its twin and its origin there.
    void put(Id edge, const HalfEdge& value) {
        half_edge(edge) = value;
        if (value.twin != none) half_edge(value.twin).twin = edge;
        vertices[value.origin].edge = edge;
    }

    void set_face(Id face, const HalfEdge& a, const HalfEdge& b, const HalfEdge& c) {
        put(first_edge(face), a);
        put(first_edge(face) + 1, b);
        put(first_edge(face) + 2, c);
        note_change(face);
    }

    // Splits the edge's own face. Returns the edge's two parts, which are left without twins.
    std::array<Id, 2> split_half_edge(Id edge, Id vertex) {
        HalfEdge start = half_edge(edge);
        start.twin = none;
        HalfEdge end = start;
        end.origin = vertex;
        const HalfEdge after = half_edge(next(edge));
        const HalfEdge before = half_edge(previous(edge));
        const Id first = face_of(edge);
        const Id second = new_face(label(first));
        set_face(first, start, {vertex}, before);
        set_face(second, end, after, {before.origin});
        join(first_edge(first) + 1, first_edge(second) + 2);
        return {first_edge(first), first_edge(second)};
    }

    // Removes the face of an edge that has shrunk to a point, and joins its two neighbors.
    void remove_flat_face(Id edge) {
        const HalfEdge outward = half_edge(next(edge));
        const HalfEdge inward = half_edge(previous(edge));
        join(outward.twin, inward.twin);
        for (const Id side : {outward.twin, inward.twin}) {
            if (side == none) continue;
            half_edge(side).gap = joint_gap(outward.gap, inward.gap);
            vertices[origin(side)].edge = side;
            vertices[target(side)].edge = next(side);
            note_change(face_of(side));
        }
        remove_face(face_of(edge));
    }

    void remove_face(Id face) {
        faces[face].edges = {};
        free_faces_.push_back(face);
        note_change(face);
    }

    void hand_over_faces(Id removed, Id kept) {
        for_each_around(removed, [&](Id around) {
            half_edge(around).origin = kept;
            note_change(face_of(around));
        });
        vertices[removed].edge = none;
        free_vertices_.push_back(removed);
    }

    // Some vertices and faces have been moved here, and still name each other by their old ids. The lists
    // have the new id for each old one, or none.
    void renumber(const std::vector<Id>& new_vertices, const std::vector<Id>& new_faces) {
        const auto renamed = [&](Id edge) {
            return edge == none ? none : first_edge(new_faces[face_of(edge)]) | (edge & 3);
        };
        for (const Id vertex : new_vertices) {
            if (vertex != none) vertices[vertex].edge = renamed(vertices[vertex].edge);
        }
        for (const Id face : new_faces) {
            if (face == none) continue;
            for (HalfEdge& half : faces[face].edges) {
                half.origin = new_vertices[half.origin];
                half.twin = renamed(half.twin);
            }
        }
    }

    std::vector<Id> free_vertices_;
    std::vector<Id> free_faces_;
};

inline Box<Point> box_around(const std::array<Point, 3>& corners) {
    const auto [a, b, c] = corners;
    return merged(merged(Box<Point>{a, a}, {b, b}), {c, c});
}

// Its border counts.
inline bool is_inside(const std::array<Point, 3>& corners, Point point) {
    const auto [a, b, c] = corners;
    return lesser(lesser(turn(a, b, point), turn(b, c, point)), turn(c, a, point)) >= 0;
}

// The point of a face that is nearest to a given one.
inline Point nearest_in(const std::array<Point, 3>& corners, Point point) {
    Point best = point;
    double least = unlimited<double>;
    for (std::size_t i = 0; i < 3; ++i) {
        const Point from = corners[i];
        const Point to = corners[(i + 1) % 3];
        if (turn(from, to, point) >= 0) continue;
        const Point candidate = nearest_on(from, to, point);
        if (squared(candidate - point) >= least) continue;
        least = squared(candidate - point);
        best = candidate;
    }
    return best;
}

}  // namespace steer::detail::inline STEER_ISA::mesh
