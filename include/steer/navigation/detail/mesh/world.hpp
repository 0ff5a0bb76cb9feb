#pragma once

// A level together with all that it is made from. It keeps the two in step, and translates between the game's
// coordinates and the lattice. Its callers check their arguments.

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include <steer/core/detail/compiled.hpp>
#include <steer/core/detail/internals.hpp>
#include <steer/core/detail/journal.hpp>
#include <steer/navigation/detail/mesh/area_layer.hpp>
#include <steer/navigation/detail/mesh/import.hpp>
#include <steer/navigation/detail/mesh/obstacle_layer.hpp>
#include <steer/navigation/detail/mesh/tiles.hpp>
#include <steer/navigation/detail/mesh/walk.hpp>

namespace steer::detail::inline STEER_ISA::mesh {

template <Vector2 V>
class World {
public:
    using T = Scalar<V>;

    // A link as the game gave it.
    struct GivenLink {
        std::array<Place<V>, 2> ends;
        T cost;
        std::uint8_t area;
        bool is_one_way;
    };

    World() = default;
    explicit World(Ground ground) : ground_(ground) {}

    void update(const Obstacles<V>& obstacles) {
        if (obstacles_.follows(obstacles)) return;
        const auto edited = obstacles_.edited(obstacles);
        const auto outgrows = [&](ObstacleHandle handle) {
            const auto index = obstacles.index_of(handle);
            return index && !has_room_for(obstacles.shapes()[*index]);
        };
        const bool is_mostly_new = 2 * edited.size() > obstacles.shapes().size();
        std::optional<Box<Point>> changed = whole_lattice;
        if (is_open_ground() && (is_mostly_new || std::any_of(edited.begin(), edited.end(), outgrows))) {
            obstacles_.copy(obstacles);
            rebuild_open_ground();
        } else {
            Canvas canvas(level_);
            obstacles_.update(obstacles, edited, canvas);
            changed = finish(canvas);
        }
        note_wall_change(changed, obstacles.fingerprint());
    }

    void update(const TileGrid& grid, const GridLayout<Point>& layout) {
        const bool is_same_layout =
            kind_ == Kind::tiles && layout.cell_size == layout_.cell_size && layout.origin == layout_.origin;
        if (is_same_layout && grid.fingerprint() == grid_fingerprint_) return;
        std::vector<Cell> edited;
        const bool is_local =
            is_same_layout && Internals::journal(grid).for_each_since(
                                  grid_fingerprint_, [&](Cell cell) { edited.push_back(cell); });
        if (!is_local)
            start_flat({layout.origin, layout.to_world(Point(grid.width(), grid.height()))}, 2,
                       {.is_tile = true});
        if (!grid.is_uniform() || level_.has_tile_costs) ways_.mix(grid.fingerprint());
        kind_ = Kind::tiles;
        polygons_ = {};
        layout_ = layout;
        grid_size_ = {grid.width(), grid.height()};
        grid_fingerprint_ = grid.fingerprint();
        level_.has_tile_costs = !grid.is_uniform();
        level_.least_tile_cost = grid.least_cost();

        Canvas canvas(level_);
        if (is_local) {
            std::vector<Box<V>> tiles;
            for (const Cell cell : edited) {
                paint_tiles(canvas, grid, layout, cell, cell + 1);
                tiles.push_back({V(layout.to_world(Point(cell))), V(layout.to_world(Point(cell + 1)))});
            }
            obstacles_.face_tiles(tiles, canvas);
        } else {
            paint_open_tiles(canvas, grid, layout);
            paint_layers(canvas);
        }
        const auto changed = finish(canvas);
        note_wall_change(is_local ? changed : whole_lattice, grid.fingerprint(), layout.cell_size,
                         layout.origin);
    }

    MeshResult set_polygons(const MeshPolygons<T>& polygons) {
        Level level{.area_costs = level_.area_costs};
        level.surface.mesh.work = level_.surface.mesh.work;
        Fingerprint fingerprint;
        const MeshResult result = import_polygons(polygons, level, fingerprint);
        if (result.status != MeshStatus::ok) return result;
        level_ = std::move(level);
        kind_ = Kind::polygons;
        ground_ = polygons.ground;
        polygons_ = polygons;
        Canvas canvas(level_);
        paint_layers(canvas);
        finish(canvas);
        note_wall_change(whole_lattice, fingerprint.value());
        ways_.mix(fingerprint.value());
        return result;
    }

    AreaHandle add_area(typename AreaLayer<V>::Area area) {
        mix_shape<V>(ways_, area.shape);
        ways_.mix(area.id, area.elevations.low, area.elevations.high);
        const AreaHandle handle = areas_.add(std::move(area));
        if (!has_room_for(areas_.areas().back().shape)) {
            rebuild_open_ground();
        } else {
            Canvas canvas(level_);
            areas_.paint(canvas, areas_.areas().back(), whole_lattice);
            finish(canvas);
        }
        return handle;
    }

    bool remove_area(AreaHandle handle) {
        if (!areas_.contains(handle)) return false;
        ways_.mix(handle.slot, handle.generation);
        Canvas canvas(level_);
        areas_.remove(handle, level_.surface, canvas);
        finish(canvas);
        return true;
    }

    void set_area_cost(std::size_t area, float cost) {
        if (std::exchange(level_.area_costs[area], cost) != cost) ways_.mix(area, cost);
    }

    LinkHandle add_link(const GivenLink& link) {
        for (const Place<V>& end : link.ends) ways_.mix(end.point, end.elevation);
        ways_.mix(link.cost, link.area, link.is_one_way);
        links_.push_back(link);
        if (has_room_for(Segment<V>{link.ends[0].point, link.ends[1].point})) {
            level_.links.push_back(placed(link));
            index_links();
        } else {
            rebuild_open_ground();
        }
        return link_handles_.add();
    }

    bool remove_link(LinkHandle handle) {
        if (!link_handles_.remove(handle, links_, level_.links)) return false;
        ways_.mix(handle.generation, handle.slot);
        index_links();
        return true;
    }

    [[nodiscard]] const Level& level() const { return level_; }
    [[nodiscard]] const Lattice& lattice() const { return level_.surface.lattice; }
    [[nodiscard]] const Obstacles<V>& obstacles() const { return obstacles_.obstacles(); }
    [[nodiscard]] Ground ground() const { return ground_; }
    [[nodiscard]] LinkHandle link_at(Id index) const { return link_handles_.handle_at(index); }

    // Whether the obstacles are its only walls.
    [[nodiscard]] bool is_open_ground() const { return kind_ == Kind::open_ground; }

    // Whether it has no faces yet, which stands for open ground with nothing on it.
    [[nodiscard]] bool is_blank() const { return level_.surface.is_empty(); }

    // One fingerprint covers where agents can walk. The other covers areas, costs and links.
    [[nodiscard]] std::uint64_t walls_fingerprint() const { return walls_.value(); }
    [[nodiscard]] std::uint64_t ways_fingerprint() const { return ways_.value(); }
    [[nodiscard]] std::uint64_t fingerprint() const { return walls_.value() ^ (ways_.value() << 1); }

    // This one covers all but the obstacles.
    [[nodiscard]] std::uint64_t ground_fingerprint() const {
        Fingerprint ground = ways_;
        ground.mix(kind_ == Kind::tiles, grid_fingerprint_, layout_.cell_size, layout_.origin);
        return ground.value();
    }

    // A box around all walls that have changed since they had this fingerprint.
    [[nodiscard]] Box<V> changed_since(std::uint64_t walls) const {
        Box<V> box = nowhere<V>();
        return wall_changes_.for_each_since(walls, [&](const Box<V>& change) { box = merged(box, change); })
                   ? box
                   : everywhere<V>();
    }

    [[nodiscard]] double to_steps(T distance) const { return static_cast<double>(distance) / lattice().step; }
    [[nodiscard]] T to_distance(double steps) const { return static_cast<T>(steps * lattice().step); }

    [[nodiscard]] Walker walker(T radius, const Costs& filter) const {
        return {level_, filter, to_steps(radius)};
    }

    [[nodiscard]] Spot spot_at(const Place<V>& place) const {
        return mesh::spot_at(level_, lattice().from_world(place.point), to_steps(place.elevation));
    }

    // The spot right above or below a place, unless there is no floor or an obstacle is on it.
    [[nodiscard]] std::optional<Spot> open_spot_at(const Place<V>& place) const {
        const Spot spot = spot_at(place);
        const bool is_off = !is_open_ground() &&
                            magnitude(spot.point - lattice().from_world(place.point)) > 2 * level_.rounding;
        if (is_off || level_.surface.mesh.label(spot.face).is_solid()) return std::nullopt;
        return spot;
    }

    [[nodiscard]] Place<V> place_at(Point point, double height) const {
        return {V(lattice().to_world(point)), to_distance(height)};
    }
    [[nodiscard]] Place<V> place_at(const Spot& spot) const {
        return place_at(spot.point, level_.surface.height(spot));
    }

    // Slides a spot toward a point, and returns where it ends. That is exactly the point, if it gets there.
    Place<V> walk(Spot& spot, V to, const Costs& filter) const {
        const Point target = lattice().from_world(to);
        const bool leaves_lattice = is_open_ground() && !contains(whole_lattice, target);
        spot = leaves_lattice ? spot_at(to) : slide(walker(0, filter), spot, target);
        const Place<V> end = place_at(spot);
        return {leaves_lattice || spot.point == target ? to : end.point, end.elevation};
    }

    static void visit_fields(auto& self, const auto& visit) {
        visit(self.level_, self.kind_, self.ground_, self.polygons_, self.layout_, self.grid_size_,
              self.grid_fingerprint_, self.obstacles_, self.areas_, self.link_handles_, self.links_,
              self.walls_, self.ways_, self.wall_changes_);
    }

private:
    template <class Class>
    friend struct detail::Saving;

    enum class Kind { open_ground, tiles, polygons };

    // What a shape adds to the content. A plane adds its nearest point to the middle of the rest.
    static Box<Point> content_of(const Shape<V>& shape, Point middle) {
        Box<V> box = bounds(shape);
        if (std::holds_alternative<Plane<V>>(shape)) box.min = box.max = nearest(shape, V(middle)).point;
        return {Point(box.min), Point(box.max)};
    }

    // Only open ground grows. Its lattice must reach well past a shape, so that agents can go around.
    [[nodiscard]] bool has_room_for(const Shape<V>& shape) const {
        if (!is_open_ground()) return true;
        const Box<Point> box = lattice().from_world(content_of(shape, lattice().origin));
        return !is_blank() &&
               greater(largest_component(box.min), largest_component(box.max)) < lattice_limit / 2 &&
               !(level_.is_open_outside && std::holds_alternative<Plane<V>>(shape));
    }

    // The lattice reaches `room` times the size of the content. More room puts off a rebuild, but is coarser.
    void start_flat(const Box<Point>& content, double room, const Label& label) {
        const double size = largest_component(content.max - content.min);
        WorkMeter* const work = level_.surface.mesh.work;
        level_ = {.area_costs = level_.area_costs};
        level_.surface = Surface::flat(Lattice::around(center(content), room * (size > 0 ? size : 1)), label);
        level_.surface.mesh.work = work;
        level_.set_content<T>(content);
    }

    void rebuild_open_ground() {
        std::optional<Box<Point>> content;
        bool has_planes = false;
        for (const bool planes : {false, true}) {
            const auto add = [&](const Shape<V>& shape) {
                if (std::holds_alternative<Plane<V>>(shape) != planes) return;
                const Box<Point> box = content_of(shape, center(content.value_or(Box<Point>{})));
                content = merged(content.value_or(box), box);
                has_planes = planes;
            };
            for (const Shape<V>& shape : obstacles().shapes()) add(shape);
            for (const auto& area : areas_.areas()) add(area.shape);
            for (const GivenLink& link : links_) add(Segment<V>{link.ends[0].point, link.ends[1].point});
        }
        const double room = has_planes ? 256 : 16;  // with planes, routes cannot leave the lattice
        start_flat(content.value_or(Box<Point>{}), room, {});
        level_.is_open_outside = !has_planes;
        Canvas canvas(level_);
        paint_layers(canvas);
        finish(canvas);
    }

    void paint_layers(Canvas& canvas) const {
        obstacles_.paint_all(canvas);
        areas_.paint_all(canvas, whole_lattice);
    }

    std::optional<Box<Point>> finish(Canvas& canvas) {
        const Changes changes = canvas.finish();
        std::vector<std::size_t> moved;  // the links that a new level lacks, and those on changed faces
        for (std::size_t link = level_.links.size(); link < links_.size(); ++link) moved.push_back(link);
        for (const Id face : changes.faces)
            level_.for_each_link_end(face, [&](Id end) { moved.push_back(end / 2); });
        level_.links.resize(links_.size());
        for (const std::size_t link : moved) level_.links[link] = placed(links_[link]);
        if (!moved.empty()) index_links();
        return changes.painted;
    }

    [[nodiscard]] Link placed(const GivenLink& link) const {
        return {
            {spot_at(link.ends[0]), spot_at(link.ends[1])}, to_steps(link.cost), link.area, link.is_one_way};
    }

    void index_links() {
        level_.link_ends.clear();
        for (Id end = 0; end < 2 * level_.links.size(); ++end)
            level_.link_ends.emplace_back(level_.link_end(end).face, end);
        std::sort(level_.link_ends.begin(), level_.link_ends.end());
        level_.has_shortcuts = std::any_of(level_.links.begin(), level_.links.end(), [&](const Link& link) {
            return link.cost + 2 * level_.rounding < distance_between(link.ends[0].point, link.ends[1].point);
        });
    }

    template <class... Cause>
    void note_wall_change(const std::optional<Box<Point>>& changed, const Cause&... cause) {
        const Box<Point> box = lattice().to_world(expanded(changed.value_or(Box<Point>{}), level_.rounding));
        const bool is_all = changed && changed->min == whole_lattice.min;
        wall_changes_.record(walls_.value(), is_all ? everywhere<V>() : Box<V>{V(box.min), V(box.max)});
        walls_.mix(cause...);
    }

    Level level_;
    ResetOnMove<Kind> kind_;
    Ground ground_ = Ground::xz;
    MeshPolygons<T> polygons_;  // as the game gave them, for a save
    GridLayout<Point> layout_;
    Cell grid_size_{0};
    std::uint64_t grid_fingerprint_ = 0;
    ObstacleLayer<V> obstacles_;
    AreaLayer<V> areas_;
    HandleTable<LinkHandle> link_handles_;
    std::vector<GivenLink> links_;
    Fingerprint walls_;
    Fingerprint ways_;
    Journal<Box<V>, 64> wall_changes_;
};

}  // namespace steer::detail::inline STEER_ISA::mesh

#if defined(STEER_COMPILED)
extern template class steer::detail::mesh::World<glm::vec2>;
#endif
