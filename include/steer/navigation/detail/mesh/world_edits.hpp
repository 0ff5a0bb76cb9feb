#pragma once

// The edits of a `World`. Each paints only what it changes, and notes that change for the routes.

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include <steer/core/detail/compiled.hpp>
#include <steer/core/detail/lists.hpp>
#include <steer/navigation/detail/mesh/world.hpp>

namespace steer::detail::inline STEER_ISA::mesh {

// These are long, so they are not inline either.
// clang-format off
template <Vector2 V> World<V>::World() = default;
template <Vector2 V> World<V>::World(Ground ground) : ground_(ground) {}
template <Vector2 V> World<V>::World(const World& other) = default;
template <Vector2 V> World<V>::World(World&& other) noexcept = default;
template <Vector2 V> World<V>& World<V>::operator=(const World& other) = default;
template <Vector2 V> World<V>& World<V>::operator=(World&& other) noexcept = default;
template <Vector2 V> World<V>::~World() = default;
// clang-format on

template <Vector2 V>
void World<V>::update(const Obstacles<V>& obstacles) {
    if (!obstacles_.follows(obstacles)) take_over({obstacles}, obstacles_.list_edits({obstacles}));
}

template <Vector2 V>
void World<V>::take_over(const ObstacleSource<V>& source, const std::vector<ObstacleHandle>& edited) {
    if (edited.empty()) return;
    const auto outgrows = [&](ObstacleHandle handle) {
        const auto index = source.index_of(handle);
        return index && !has_room_for(source.set.shapes()[*index]);
    };
    const bool is_mostly_new =
        is_blank() || 2 * edited.size() > greater(source.set.shapes().size(), obstacles().shapes().size());
    if (is_open_ground() && (is_mostly_new || any_of(edited, outgrows))) {
        obstacles_.take_over(source, edited);
        rebuild_open_ground();
    } else {
        Canvas canvas(level_);
        obstacles_.take_over(source, edited, canvas);
        finish(canvas);
    }
    history_.mix(obstacles().fingerprint());
}

template <Vector2 V>
void World<V>::update(const TileGrid& grid, const GridLayout<Point>& layout) {
    Fingerprint base;
    base.mix(grid.width(), grid.height(), layout.cell_size, layout.origin);
    if (const auto edited = base.value() == base_ ? tiles_.list_edits(grid) : std::nullopt)
        return take_over(grid, *edited);

    kind_ = Kind::tiles;
    base_ = base.value();
    polygons_ = {};
    ground_areas_ = area_bit(0);
    tiles_ = {grid, layout, grid.fingerprint()};
    start_flat({layout.origin, layout.to_world(Point(grid.width(), grid.height()))}, 2, {.is_tile = true});
    note_tile_costs();
    Canvas canvas(level_);
    paint_open_tiles(canvas, grid, layout);
    paint_layers(canvas);
    finish(canvas);
    record(any_change<V>(), base.value(), grid.fingerprint());
}

template <Vector2 V>
void World<V>::take_over(const TileGrid& grid, const std::vector<Cell>& edited) {
    if (edited.empty()) return;
    Canvas canvas(level_);
    std::vector<Box<V>> boxes;
    for (const Cell cell : edited) {
        const LevelChange<V> change = tiles_.take_over<V>(grid, cell, canvas);
        boxes.push_back(change.box);
        record(change, tiles_.grid.fingerprint());
    }
    note_tile_costs();
    obstacles_.face_tiles(boxes, canvas);
    finish(canvas);
}

template <Vector2 V>
MeshResult World<V>::set_polygons(const MeshPolygons<T>& polygons) {
    Level level{.area_costs = level_.area_costs};
    level.surface.mesh.work = level_.surface.mesh.work;
    Fingerprint base;
    const MeshResult result = import_polygons(polygons, level, base);
    if (result.status != MeshStatus::ok) return result;
    level_ = std::move(level);
    kind_ = Kind::polygons;
    base_ = base.value();
    ground_ = polygons.ground;
    polygons_ = polygons;
    ground_areas_ = area_bit(0);
    for (const std::uint8_t area : polygons.areas) ground_areas_ |= area_bit(area);
    tiles_ = {};
    Canvas canvas(level_);
    paint_layers(canvas);
    finish(canvas);
    record(any_change<V>(), base.value());
    return result;
}

template <Vector2 V>
AreaHandle World<V>::add_area(Area<V> area) {
    const Box<V> box = bounds(area.shape);
    const std::uint64_t covered = ground_areas_ | areas_.areas_in(box);
    const Area<V>& added = areas_.add(std::move(area));
    if (has_room_for(added.shape)) {
        Canvas canvas(level_);
        areas_.paint(canvas, added, whole_lattice);
        finish(canvas);
    } else {
        rebuild_open_ground();
    }
    record({.box = box, .covered_areas = covered, .area = added.id}, added.fingerprint);
    return added.handle;
}

template <Vector2 V>
bool World<V>::remove_area(AreaHandle handle) {
    const std::optional<Area<V>> removed = areas_.remove(handle);
    if (!removed) return false;
    Canvas canvas(level_);
    areas_.erase(canvas, *removed, level_.surface);
    finish(canvas);
    // What the area cost is not known, as that may change again before a route hears of this.
    record({.box = bounds(removed->shape), .raises_cost = true, .lowers_cost = true}, handle.slot,
           handle.generation);
    return true;
}

template <Vector2 V>
void World<V>::set_area_cost(std::size_t area, float cost) {
    const float before = std::exchange(level_.area_costs[area], cost);
    if (cost == before) return;
    Box<V> box = (ground_areas_ & area_bit(area)) != 0 ? everywhere<V>() : nowhere<V>();
    for (const Area<V>& each : areas_.areas()) {
        if (each.id == area) box = merged(box, bounds(each.shape));
    }
    for (const GivenLink<V>& link : links()) {
        if (link.options.area == area)
            box = merged(box, bounds(Segment<V>{link.ends[0].point, link.ends[1].point}));
    }
    const bool is_used = box.min.x <= box.max.x;
    record({.box = box, .raises_cost = is_used && cost > before, .lowers_cost = is_used && cost < before},
           area, cost);
}

template <Vector2 V>
LinkHandle World<V>::add_link(const GivenLink<V>& link) {
    const auto& [from, to] = link.ends;
    links_.links.push_back(link);
    has_room_for(link) ? links_.place(level_) : rebuild_open_ground();
    record({.box = {from.point, from.point},
            .far_end = {to.point, to.point},
            .link_cost = link.cost(),
            .lowers_cost = true},
           from.point, from.elevation, to.point, to.elevation, link.cost(), link.options.area,
           link.options.one_way, link.options.max_radius);
    return links_.handles.add();
}

// A route that takes a link has points across from both its ends, so either tells whom this concerns.
template <Vector2 V>
bool World<V>::remove_link(LinkHandle handle) {
    const auto index = links_.handles.index_of(handle);
    if (!index) return false;
    const V end = links()[*index].ends[0].point;
    const Box<V> box = expanded(Box<V>{end, end}, links()[*index].options.width / 2);
    links_.handles.remove(handle, links_.links, level_.links);
    links_.index_links(level_);
    record({.box = box, .raises_cost = true}, handle.generation, handle.slot);
    return true;
}

template <Vector2 V>
void World<V>::set_links(const LinkLayer<V>& links) {
    const bool are_same = links.links == links_.links;
    links_ = links;
    if (are_same) return;
    level_.links.clear();
    links_.index_links(level_);
    const auto fits = [&](const GivenLink<V>& link) { return has_room_for(link); };
    all_of(links.links, fits) ? links_.place(level_) : rebuild_open_ground();
    history_.mix(links.links.size());
    ++edition_;
}

template <Vector2 V>
void World<V>::rebuild_open_ground() {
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
        for (const Area<V>& area : areas_.areas()) add(area.shape);
        for (const GivenLink<V>& link : links()) add(Segment<V>{link.ends[0].point, link.ends[1].point});
    }
    const double room = has_planes ? 256 : 16;  // with planes, routes cannot leave the lattice
    start_flat(content.value_or(Box<Point>{}), room, {});
    level_.is_open_outside = !has_planes;
    Canvas canvas(level_);
    paint_layers(canvas);
    finish(canvas);
}

}  // namespace steer::detail::inline STEER_ISA::mesh

#if defined(STEER_COMPILED)
extern template class steer::detail::mesh::World<glm::vec2>;
#endif
