#pragma once

// The edits of a `World`. Each paints only what it changes, and notes that change for the routes.

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include <steer/core/detail/compiled.hpp>
#include <steer/core/detail/lists.hpp>
#include <steer/navigation/detail/mesh/place_landmarks.hpp>
#include <steer/navigation/detail/mesh/world_chunks.hpp>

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
        return index && !make_room_for(source.set.shapes()[*index]);
    };
    edits_until_survey_ = greater(edits_until_survey_, 0) - std::ssize(edited);
    const bool is_mostly_new =
        is_blank() || 2 * edited.size() > greater(source.set.shapes().size(), obstacles().shapes().size());
    if (is_open_ground() && (is_mostly_new || any_of(edited, outgrows))) {
        obstacles_.take_over(source, edited);
        rebuild_open_ground();
    } else {
        Canvas canvas(level_);
        obstacles_.take_over(source, edited, canvas);
        if (!obstacles_.has_all_first()) level_.landmarks = {};
        finish(canvas);
    }
    history_.mix(obstacles().fingerprint());
}

template <Vector2 V>
void World<V>::update(const TileGrid& grid, const GridLayout<Point>& layout) {
    const std::uint64_t base = fingerprint_of(grid, layout);
    if (const auto edited = base == base_ ? tiles_.list_edits(grid, level_) : std::nullopt)
        return take_over(grid, *edited);

    drop_ground(Kind::tiles, base);
    tiles_ = {grid, layout, grid.fingerprint()};
    const Box<Point> box{layout.origin, layout.to_world(Point(grid.width(), grid.height()))};
    start_flat(Lattice::around(center(box), greater(width_of(box), layout.cell_size) * 0x1p-29), box, 2,
               {.solids = Label::tile});
    note_tile_costs();
    Canvas canvas(level_);
    paint_open_tiles(canvas, grid, layout);
    paint_layers(canvas);
    finish(canvas);
    renew_landmarks();
    record({.box = nowhere<V>()}, grid.fingerprint());
}

template <Vector2 V>
void World<V>::take_over(const TileGrid& grid, const std::vector<Cell>& edited) {
    if (edited.empty()) return;
    Canvas canvas(level_);
    std::vector<Box<V>> boxes;
    std::vector<LevelChange<V>> changes;
    for (const Cell cell : edited) {
        const LevelChange<V> change = tiles_.take_over<V>(grid, cell, canvas);
        boxes.push_back(change.box);
        if (change.removes_wall) level_.landmarks = {};
        // So many that they would flood the journal are merged with their neighbors.
        constexpr std::size_t few_cells = 64;
        const bool is_merged =
            edited.size() > few_cells && !changes.empty() &&
            merge(changes.back(), change, static_cast<T>(few_cells * tiles_.layout.cell_size));
        if (!is_merged) changes.push_back(change);
    }
    for (const LevelChange<V>& change : changes) record(change, tiles_.grid.fingerprint());
    note_tile_costs();
    obstacles_.face_tiles(boxes, canvas);
    finish(canvas);
}

// The caller lays new ground.
template <Vector2 V>
void World<V>::drop_ground(Kind kind, std::uint64_t base) {
    kind_ = kind;
    base_ = base;
    while (chunks_.handles.size() > 0) chunks_.handles.remove(chunks_.handles.handle_at(0));
    chunks_ = {std::move(chunks_.handles)};
    tiles_ = {};
    ground_areas_ = area_bit(0);
    edits_until_survey_ = 0;
    level_.is_streamed = false;
    start({});
    record(any_change<V>(), base);
}

template <Vector2 V>
AreaHandle World<V>::add_area(Area<V> area) {
    const Box<V> box = bounds(area.shape);
    const std::uint64_t covered = ground_areas_ | areas_.areas_in(box);
    const Area<V>& added = areas_.add(std::move(area));
    --edits_until_survey_;
    if (make_room_for(added.shape)) {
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
    --edits_until_survey_;
    Canvas canvas(level_);
    areas_.erase(canvas, *removed);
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
    level_.has_closed_areas = !all_of(level_.area_costs, [](float each) { return is_finite(each); });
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
LinkHandle World<V>::add_link(GivenLink<V> link) {
    link.options.cost = link.cost();
    if (!link.is_valid()) return {};
    const auto& [from, to] = link.ends;
    links_.links.push_back(link);
    make_room_for(link) ? links_.place(level_) : rebuild_open_ground();
    record({.box = {from.point, from.point},
            .far_end = {to.point, to.point},
            .link_cost = link.cost(),
            .lowers_cost = true},
           from.point, from.elevation, to.point, to.elevation, link.cost(), link.options.area,
           link.options.one_way, link.options.max_radius, link.options.max_height);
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

// The lattice stays where it is in the level, so no face changes.
template <Vector2 V>
void World<V>::shift_origin(V origin) {
    const Box<Point> before = content();
    level_.surface.lattice.origin -= Point(origin);
    if (!is_blank()) {
        level_.set_content<T>({before.min - Point(origin), before.max - Point(origin)});
        level_.drift = lesser(magnitude(Point(level_.drift, level_.rounding)), lattice_limit / 2);
    }
    obstacles_.shift_origin(origin);
    areas_.shift_origin(origin);
    for (GivenLink<V>& link : links_.links) {
        for (Place<V>& end : link.ends) end.point -= origin;
    }
    for (PlacedChunk<T>& placed : chunks_.by_slot) placed.offset -= Point(origin);
    tiles_.layout.origin = Point(V(tiles_.layout.origin) - origin);
    ground_changes_.change_all([&](LevelChange<V>& change) {
        detail::shift_origin(change.box, origin);
        detail::shift_origin(change.far_end, origin);
    });
    Fingerprint shifted;
    shifted.mix(static_cast<std::uint64_t>(base_), origin);
    base_ = kind_ == Kind::tiles ? fingerprint_of(tiles_.grid, tiles_.layout) : shifted.value();
    history_.mix(origin);
    ++edition_;
}

template <Vector2 V>
void World<V>::set_links(const LinkLayer<V>& links) {
    const bool are_same = links.links == links_.links;
    links_ = links;
    if (are_same) return;
    level_.links.clear();
    links_.index_links(level_);
    const auto fits = [&](const GivenLink<V>& link) { return make_room_for(link); };
    all_of(links.links, fits) ? links_.place(level_) : rebuild_open_ground();
    history_.mix(links.links.size());
    ++edition_;
}

template <Vector2 V>
bool World<V>::make_room_for(const Shape<V>& shape) {
    if (!is_open_ground()) return true;
    if (is_blank() || (level_.is_open_outside && std::holds_alternative<Plane<V>>(shape))) return false;
    const Box<Point> box = content_of(shape, center(content()));
    const Box<Point> grown = merged(content(), box);
    if (width_of(grown) <= stray_widths * width_of(content())) level_.set_content<T>(grown);
    const auto fits = [&](const Lattice& each) { return reach_of(each.from_world(box)) < lattice_limit / 2; };
    return fits(lattice()) || !fits(survey({box}).lattice());  // or it would be left out anyway
}

// It adds the level's own shapes to some boxes.
template <Vector2 V>
Survey World<V>::survey(std::vector<Box<Point>> boxes) const {
    const auto add_all = [&](bool planes, Point middle) {
        const auto add = [&](const Shape<V>& shape) {
            if (std::holds_alternative<Plane<V>>(shape) == planes) boxes.push_back(content_of(shape, middle));
        };
        for (const Shape<V>& shape : obstacles().shapes()) add(shape);
        for (const Area<V>& area : areas_.areas()) add(area.shape);
        for (const GivenLink<V>& link : links()) add(Segment<V>{link.ends[0].point, link.ends[1].point});
        return survey_of(boxes);
    };
    const std::size_t count =
        boxes.size() + obstacles().shapes().size() + areas_.areas().size() + links().size();
    level_.surface.mesh.afford(count);
    const Survey bounded = add_all(false, Point(0));
    return boxes.size() < count ? add_all(true, center(bounded.content)) : bounded;
}

// A survey takes a pass over all shapes, so a large level has one only after many edits.
template <Vector2 V>
void World<V>::follow(const Survey& found) {
    constexpr std::size_t few_shapes = 256;
    survey_ = found;
    if (is_open_ground()) level_.set_content<T>(found.content);
    edits_until_survey_ = found.count < few_shapes ? 0 : static_cast<std::int64_t>(found.count / 2);
}

template <Vector2 V>
void World<V>::finish(Canvas& canvas) {
    // No body is as wide as this many tiles or chunks.
    constexpr double most_tiles = 128;
    constexpr double most_chunks = 4;
    if (edits_until_survey_ <= 0) follow(survey());
    double widest = survey_.widest_gap(width_of(content()));
    if (kind_ == Kind::tiles) widest = lesser(widest, most_tiles * tiles_.layout.cell_size);
    if (kind_ == Kind::chunks) widest = lesser(widest, most_chunks * chunks_.widest);
    level_.surface.mesh.widest_gap = within(widest / lattice().step, 1, lattice_limit);
    links_.place(level_, canvas.finish());
    ++edition_;
}

template <Vector2 V>
void World<V>::rebuild_open_ground() {
    const Survey found = survey();
    start_flat(found.lattice(), found.content, 16, {});
    follow(found);
    const auto is_plane = [](const Shape<V>& shape) { return std::holds_alternative<Plane<V>>(shape); };
    level_.is_open_outside =
        !any_of(obstacles().shapes(), is_plane) &&
        !any_of(areas_.areas(), [&](const Area<V>& area) { return is_plane(area.shape); });
    Canvas canvas(level_);
    paint_layers(canvas);
    finish(canvas);
    renew_landmarks();
}

// It takes a few searches of the whole level, so only one that has just been built gets any.
template <Vector2 V>
void World<V>::renew_landmarks() {
    place_landmarks(level_);
    obstacles_.mark_as_first();
}

}  // namespace steer::detail::inline STEER_ISA::mesh

#if defined(STEER_COMPILED)
extern template class steer::detail::mesh::World<glm::vec2>;
#endif
