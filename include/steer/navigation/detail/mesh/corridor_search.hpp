#pragma once

// A* over the mesh's edges, for the corridor of faces that a route runs through. As in Triangulation A*
// (Demyen and Buro, 2006), each node carries its corridor's funnel, so its cost is a true length and not a
// sum between midpoints. aim.hpp has the estimate. Unlike that search, it drops a node unless that is the
// cheapest way to one of its edge's ends. That is much quicker, and nearly always the shortest.
//
// It runs backward, from the goal to the start. So it can be aimed at another start and go on with all that
// it has found, and many agents with one goal share it. With no start, it spreads over all the ground.

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include <steer/core/detail/inlining.hpp>
#include <steer/core/detail/prefetch.hpp>
#include <steer/navigation/detail/budget.hpp>
#include <steer/navigation/detail/mesh/aim.hpp>
#include <steer/navigation/detail/mesh/climbs.hpp>
#include <steer/navigation/detail/mesh/dead_ends.hpp>
#include <steer/navigation/detail/mesh/edge_test.hpp>
#include <steer/navigation/detail/mesh/face_set.hpp>

namespace steer::detail::inline STEER_ISA::mesh {

// One step of a corridor, from the start on: across an edge of the face that is being left, or into a link.
struct Passage {
    Id edge = none;
    Id link_end = none;
};

class CorridorSearch {
public:
    std::vector<Toll<Point>> tolls;  // set them before `begin`

    // To count what hills add, it has to fix each way at a point of each edge, which is slower and less
    // exact.
    void begin(const Walker& walker, const Spot& goal, const Spot& start, bool counts_climbs = false) {
        const std::size_t face_count = walker.mesh.faces.size();
        goal_ = goal;
        first_link_slot_ = first_edge(static_cast<Id>(face_count));
        resize_with_room(node_at_, first_link_slot_ + 2 * walker.level.links.size() + 1);
        nodes_.clear();
        open_.clear();
        sources_.clear();
        tree_.corners.clear();
        tolls.reserve(most_tolls);
        reserve_for_search(nodes_, open_, sources_, tree_.corners);
        body_radius_ = walker.body_radius;
        edges_.restart(walker, true);
        counts_climbs_ = counts_climbs;
        is_uniform_ = walker.is_uniform();
        has_even_costs_ = walker.has_even_costs();
        wanted_.restart(face_count);
        for (const auto& [face, end] : walker.level.link_ends) want(walker.mesh, face);
        aim_ = {};
        if (start.face != none) aim_at(walker, start);
        add_source(walker, goal, 0, static_cast<Id>(node_at_.size() - 1), none);
    }

    // For the ways from all the ground, as far as they cost less than a limit.
    void begin_everywhere(const Walker& walker, const Spot& goal, double most_cost) {
        begin(walker, goal, {});
        best_ = entry_of(most_cost, none);
    }

    [[nodiscard]] bool is_exhausted() const { return open_.empty(); }

    // The first leg of a point's way to the goal.
    struct Way {
        Point bend;  // where it ends: at a corner, at the start of a link, or at the goal
        int side;    // 1 for a corner on the left, -1 for one on the right, and else 0
        bool is_at_goal;
        double cost;  // of the whole way
    };

    // Nothing if the search has not come to the spot.
    [[nodiscard]] std::optional<Way> way_from(const Walker& walker, const Spot& spot) const {
        Id first = none;
        double least = unlimited<double>;
        const auto consider = [&](const Node& node) {
            const Id corner =
                is_source(node) ? node.funnel.apex : tree_.tangent(node.funnel, spot.point).corner;
            const double cost = tree_.cost_to(corner, spot.point, rate_of(walker, spot.face));
            if (cost < least) first = corner;
            least = lesser(least, cost);
        };
        for (const Id edge : edges_of(spot.face)) {
            for (Id node = node_at(edge); node != none; node = nodes_[node].rival) consider(nodes_[node]);
        }
        for (std::size_t i = 0; i < sources_.size() && (i == 0 || wanted_.contains(spot.face)); ++i) {
            if (nodes_[sources_[i]].face == spot.face) consider(nodes_[sources_[i]]);
        }
        if (first == none) return std::nullopt;
        const auto [point, cost, parent] = tree_.corners[first];
        const int side = parent == none                                             ? 0
                         : turn(spot.point, point, tree_.corners[parent].point) > 0 ? 1
                                                                                    : -1;
        return Way{point, side, first == 0, least};
    }

    // Calls visit(vertex, cost) for the ways that it has found, perhaps several to one vertex.
    template <std::invocable<Id, double> Visit>
    void for_each_vertex(const Walker& walker, const Visit& visit) const {
        const auto reach = [&](const Node& node, Id vertex) {
            visit(vertex, cost_to(walker, node, walker.mesh.point(vertex)));
        };
        for (const Node& node : nodes_) {
            if (!is_source(node)) reach(node, walker.mesh.apex(node.slot));
        }
        for (const Id source : sources_) {
            for (const Id edge : edges_of(nodes_[source].face))
                reach(nodes_[source], walker.mesh.origin(edge));
        }
    }

    // Whether the search so far also serves a body of another radius, with a goal close to the first one.
    bool adopt(const Walker& walker, const Spot& goal) {
        const auto tells_them_apart = [&](const Link& link) {
            return (walker.body_radius <= link.max_radius) != (body_radius_ <= link.max_radius);
        };
        return !nodes_.empty() && !counts_climbs_ && goal.face == goal_.face &&
               !any_of(walker.level.links, tells_them_apart) &&
               distance_between(goal.point, goal_.point) <= 4 * walker.body_radius && edges_.adopt(walker);
    }

    // Turns the search toward a start. Returns the work that this took.
    Budget aim_at(const Walker& walker, const Spot& start) {
        aim_ = {walker, start, has_even_costs_};
        best_ = ~Entry{0};
        for (const Id source : sources_) try_to_finish(walker, source);
        for (const Id edge : edges_of(start.face)) {
            for (Id node = node_at(edge); node != none; node = nodes_[node].rival)
                try_to_finish(walker, node);
        }
        want(walker.mesh, start.face);
        for (Entry& entry : open_) entry = key_of(walker, node_of(entry));
        std::make_heap(open_.begin(), open_.end(), std::greater{});
        return std::ssize(open_) / 2;
    }

    // Expands nodes until the search ends or the budget does. True in the first case.
    STEER_KERNEL bool run(const Walker& walker, Budget& budget) {
        const Budget node_work = counts_climbs_ ? 24 : 1;
        while (!open_.empty() && open_.front() < best_) {
            if (budget <= 0) return false;
            std::pop_heap(open_.begin(), open_.end(), std::greater{});
            Id node = node_of(open_.back());
            open_.pop_back();
            if (nodes_[node].is_beaten) continue;
            for (; node != none; budget -= node_work + edges_.take_work()) node = expand(walker, node);
        }
        return true;
    }

    [[nodiscard]] bool has_found() const { return node_of(best_) != none; }

    // That of the corridor which it has found.
    [[nodiscard]] double cost() const {
        return static_cast<double>(detail::bit_cast<float>(static_cast<std::uint32_t>(best_ >> 32)));
    }

    void trace(std::vector<Passage>& corridor) const {
        corridor.clear();
        for (Id id = node_of(best_); nodes_[id].parent != none; id = nodes_[id].parent) {
            const Id slot = nodes_[id].slot;
            corridor.push_back(slot < first_link_slot_ ? Passage{.edge = slot}
                                                       : Passage{.link_end = slot - first_link_slot_});
        }
    }

private:
    // A way from the goal into a face. A source has no portal: it is the goal itself, or a link's end.
    struct Node {
        Id slot;  // the edge by which it enters the face, or for a source an id beyond those of the edges
        Id face;
        Id parent;
        Funnel funnel;
        Id rival = none;  // the node that came to this slot before
        bool is_beaten = false;
    };

    // A cost above a node's id, which breaks ties alike on every platform. Positive floats sort as their bits
    // do, and the heap compares one integer without a branch.
    using Entry = std::uint64_t;

    static Entry entry_of(double cost, Id node) {
        return Entry{detail::bit_cast<std::uint32_t>(static_cast<float>(lesser(cost, 1e38)))} << 32 | node;
    }
    static Id node_of(Entry entry) { return static_cast<Id>(entry); }

    [[nodiscard]] static bool is_source(const Node& node) { return !node.funnel.has_portal(); }

    // `node_at_` is never cleared, so an entry counts only if its node agrees.
    [[nodiscard]] Id node_at(Id slot) const {
        const Id node = node_at_[slot];
        return node < nodes_.size() && nodes_[node].slot == slot ? node : none;
    }

    [[nodiscard]] double cost_to(const Walker& walker, const Node& node, Point point) const {
        const Id corner = is_source(node) ? node.funnel.apex : tree_.tangent(node.funnel, point).corner;
        const double cost = tree_.cost_to(corner, point, rate_of(walker, node.face));
        return counts_climbs_ ? cost + climbs(walker, node.face, point, corner) : cost;
    }

    // The search runs backward, so the body goes from the point to the corner.
    [[nodiscard]] STEER_RARE double climbs(const Walker& walker, Id face, Point point, Id corner) const {
        constexpr double samples = 6;
        const Point end = tree_.corners[corner].point;
        return greater(cost_within(walker, face, point, end, distance_between(point, end) / samples).climbs,
                       0);
    }

    [[nodiscard]] Entry key_of(const Walker& walker, Id id) const {
        const Node& node = nodes_[id];
        return entry_of(aim_.least_cost(walker, tree_, node.funnel, node.slot, rate_of(walker, node.face)),
                        id);
    }

    void try_to_finish(const Walker& walker, Id node) {
        if (nodes_[node].face == aim_.start().face)
            best_ = lesser(best_, entry_of(cost_to(walker, nodes_[node], aim_.start().point), node));
    }

    // Lets the search into the dead end that holds a face. It goes back to the nodes that passed the way in,
    // and `aim_at` gives them their costs.
    void want(const Triangulation& mesh, Id face) {
        for (bool is_new = true; face != none && is_new; face = way_out(mesh, face)) {
            is_new = wanted_.insert(face);
            for (const Id edge : edges_of(face)) {
                for (Id node = node_at(edge); node != none; node = nodes_[node].rival) open_.push_back(node);
            }
            for (const Id source : sources_) {
                if (nodes_[source].face == face) open_.push_back(source);
            }
        }
    }

    // Costs within this ratio count as equal. By the straight line, the best way mostly comes first. By
    // landmarks it may not, so a later one is then dropped with more care.
    [[nodiscard]] double tie() const { return aim_.has_landmarks() ? 1.0001 : 1.001; }

    [[nodiscard]] STEER_RARE bool is_beaten_midway(const Funnel& funnel, Id rival, Id oncoming) const {
        const Point middle = (tree_.corners[funnel.left].point + tree_.corners[funnel.right].point) / 2.0;
        const auto cost_of = [&](const Funnel& each) {
            return tree_.cost_to(tree_.tangent(each, middle).corner, middle, 1);
        };
        const double own = cost_of(funnel) * tie();
        for (const Id first : {rival, oncoming}) {
            for (Id other = first; other != none; other = nodes_[other].rival) {
                if (!(cost_of(nodes_[other].funnel) > own)) return true;
            }
        }
        return false;
    }

    // Whether earlier nodes are as cheap at both ends of a funnel's portal. If not, it marks those that it
    // beats. `rival` has crossed the portal the same way, and `oncoming` the other way.
    bool is_beaten(const Funnel& funnel, Id rival, Id oncoming) {
        const Point own = tree_.end_costs(funnel);
        Point least(unlimited<double>);
        for (Id other = rival; other != none; other = nodes_[other].rival)
            least = (glm::min)(least, tree_.end_costs(nodes_[other].funnel));
        for (Id other = oncoming; other != none; other = nodes_[other].rival) {
            const Point theirs = tree_.end_costs(nodes_[other].funnel);
            least = (glm::min)(least, Point(theirs.y, theirs.x));
        }
        // A cost that has overflowed to NaN is beaten too, or the search would go around and around.
        if (!(least.x > own.x * tie()) && !(least.y > own.y * tie()))
            return !aim_.has_landmarks() || is_beaten_midway(funnel, rival, oncoming);
        for (Id other = rival; other != none; other = nodes_[other].rival) {
            const Point theirs = tree_.end_costs(nodes_[other].funnel);
            if (own.x <= theirs.x && own.y <= theirs.y) nodes_[other].is_beaten = true;
        }
        return false;
    }

    // Keeps a node unless it is beaten, and returns its id or none.
    Id add(const Walker& walker, Id slot, Id face, Id parent, const Funnel& funnel, Id oncoming) {
        const Id rival = node_at(slot);
        if ((rival & oncoming) != none && is_beaten(funnel, rival, oncoming)) return none;
        const auto id = static_cast<Id>(nodes_.size());
        nodes_.emplace_back() = {slot, face, parent, funnel,
                                 rival};  // in place, which is quicker than a copy
        node_at_[slot] = id;
        try_to_finish(walker, id);
        return id;
    }

    void queue(const Walker& walker, Id node) {
        if (node == none) return;
        open_.push_back(key_of(walker, node));
        std::push_heap(open_.begin(), open_.end(), std::greater{});
    }

    void add_source(const Walker& walker, const Spot& spot, double cost, Id slot, Id parent) {
        const Id node = add(walker, slot, spot.face, parent, {tree_.add_root(spot.point, cost)}, none);
        if (node != none) sources_.push_back(node);
        queue(walker, node);
    }

    [[nodiscard]] double rate_of(const Walker& walker, Id face) const {
        return has_even_costs_ ? 1 : walker.cost(face);
    }

    [[nodiscard]] bool is_worth_crossing(const Walker& walker, Id edge, bool is_wanted) {
        const Triangulation& mesh = walker.mesh;
        const auto is_wanted_dead_end = [&] {
            if (!aim_.has_start()) return !walker.is_closed(edge);
            return is_wanted && !walker.is_closed(edge) && wanted_.contains(face_of(mesh.twin(edge)));
        };
        if (!is_way_on(mesh, edge) && !is_wanted_dead_end()) return false;
        return (is_uniform_ || !walker.is_closed(edge)) && edges_.passes(walker, edge);
    }

    // Where the cost changes, the way is fixed at one point of the edge, and a new funnel starts there.
    STEER_RARE Funnel refracted(const Walker& walker, Id face, const Funnel& funnel, double next_rate,
                                double toll) {
        const Point aim = aim_.through(tree_, funnel);
        const Id corner = tree_.tangent(funnel, aim).corner;
        const Id apex = tree_.add(corner, tree_.crossing(funnel, corner, aim), rate_of(walker, face));
        tree_.corners[apex].cost +=
            toll + (counts_climbs_ ? climbs(walker, face, tree_.corners[apex].point, corner) : 0);
        return tree_.open(apex, tree_.corners[funnel.left].point, tree_.corners[funnel.right].point,
                          next_rate);
    }

    // Goes on across an edge of a node's face, with the funnel that leads to it. Returns the new node, or
    // none.
    Id cross(const Walker& walker, Id parent, Id edge, const Funnel& funnel) {
        const Id entry = walker.mesh.twin(edge);
        const double rate = rate_of(walker, face_of(edge));
        const double next_rate = rate_of(walker, face_of(entry));
        const double toll = tolls.empty() ? 0 : toll_at(tolls, walker.mesh.segment(edge));
        return add(walker, entry, face_of(entry), parent,
                   next_rate == rate && toll == 0 && !counts_climbs_
                       ? funnel
                       : refracted(walker, face_of(edge), funnel, next_rate, toll),
                   node_at(edge));
    }

    STEER_RARE void take_links(const Walker& walker, Id id) {
        walker.level.for_each_link_end(nodes_[id].face, [&](Id exit) {
            const Id entry = exit ^ 1;
            const Spot& from = walker.level.link_end(entry);
            if (!walker.may_enter(entry) || !walker.is_open(from.face)) return;
            const Point to = walker.level.link_end(exit).point;
            const double cost =
                cost_to(walker, nodes_[id], to) + walker.link_cost(entry) + toll_at(tolls, {from.point, to});
            add_source(walker, from, cost, first_link_slot_ + entry, id);
        });
    }

    STEER_RARE void expand_source(const Walker& walker, Id id, bool is_wanted) {
        const Id face = nodes_[id].face;
        for (const Id edge : edges_of(face)) {
            if (!is_worth_crossing(walker, edge, is_wanted)) continue;
            const auto [right, left, radius] = walker.mesh.segment(edge);
            const Funnel funnel = tree_.open(nodes_[id].funnel.apex, left, right, rate_of(walker, face));
            queue(walker, cross(walker, id, edge, funnel));
        }
    }

    // Queues the node's successors. An only successor is returned instead, since a passage with no fork is
    // quicker to follow at once.
    Id expand(const Walker& walker, Id id) {
        const Id entry = nodes_[id].slot;
        const Id face = nodes_[id].face;
        const bool is_wanted = wanted_.contains(face);
        if (is_wanted) take_links(walker, id);
        if (is_source(nodes_[id])) {
            expand_source(walker, id, is_wanted);
            return none;
        }
        for (const Id twin : {walker.mesh.twin(previous(entry)), walker.mesh.twin(next(entry))}) {
            if (twin == none) continue;
            prefetch(walker.mesh.half_edge(twin));
            prefetch(node_at_[twin]);
        }
        const bool goes_left = is_worth_crossing(walker, previous(entry), is_wanted);
        const bool goes_right = is_worth_crossing(walker, next(entry), is_wanted);
        if (!goes_left && !goes_right) return none;
        const Point far_vertex = walker.mesh.point(walker.mesh.apex(entry));
        const auto [left, right] = tree_.fork(nodes_[id].funnel, far_vertex, rate_of(walker, face));
        const Id first =
            cross(walker, id, goes_left ? previous(entry) : next(entry), goes_left ? left : right);
        if (goes_left != goes_right && face != aim_.start().face) return first;
        queue(walker, first);
        if (goes_left && goes_right) queue(walker, cross(walker, id, next(entry), right));
        return none;
    }

    Spot goal_;
    Aim aim_;
    double body_radius_ = 0;  // of the first body that it served
    EdgeTest edges_;
    bool counts_climbs_ = false;
    bool is_uniform_ = true;
    bool has_even_costs_ = true;
    Entry best_ = none;  // the cheapest node in the start's face, with the cost of its whole route
    Id first_link_slot_ = 0;
    FaceSet wanted_;  // the faces of the starts and the links, and those on the way out from them
    FunnelTree tree_;
    std::vector<Node> nodes_;
    std::vector<Id> node_at_;  // by slot
    std::vector<Id> sources_;
    std::vector<Entry> open_;  // a heap
};

}  // namespace steer::detail::inline STEER_ISA::mesh
