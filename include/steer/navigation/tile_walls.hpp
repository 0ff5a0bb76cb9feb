#pragma once

// The blocked cells of a tile grid as obstacles, for the behaviors that avoid things and for `collide`.

#include <optional>

#include <steer/geometry/cast.hpp>
#include <steer/navigation/detail/grid/walls.hpp>
#include <steer/navigation/grid_layout.hpp>

namespace steer {

/// A grid's blocked cells, and all that is off it, placed in the world. It only refers to the grid. With the
/// default layout, pass the grid itself.
template <Vector2 V>
struct TileWalls {
    const TileGrid& grid;    ///< The grid, which must outlive this.
    GridLayout<V> layout{};  ///< Where the grid lies.
};

/// The nearest surface of a wall, or nullopt if none is within the distance `reach` or no cell is open. Its
/// distance is negative inside a wall.
template <Vector2 V>
std::optional<Hit<V>> nearest(const TileWalls<V>& walls, Exactly<V> point,
                              Scalar<V> reach = unlimited<Scalar<V>>) {
    const auto cell_size = static_cast<double>(walls.layout.cell_size);
    const auto hit = detail::nearest_tile_edge(walls.grid, walls.layout.to_cells(point),
                                               static_cast<double>(reach) / cell_size);
    if (!hit) return std::nullopt;
    return Hit<V>{walls.layout.to_world(hit->point), V(hit->normal),
                  static_cast<Scalar<V>>(hit->distance * cell_size)};
}

/// The first place where a ray or a swept body runs into a wall, or nullopt. From inside a wall, it hits at
/// once unless it heads out.
template <Vector2 V>
std::optional<Hit<V>> cast(const TileWalls<V>& walls, const Given<Sweep<V>>& sweep) {
    const GridLayout<V>& layout = walls.layout;
    const auto cell_size = static_cast<double>(layout.cell_size);
    const auto hit =
        detail::cast_at_tiles(walls.grid, {layout.to_cells(sweep.from), layout.to_cells(sweep.to),
                                           static_cast<double>(sweep.radius) / cell_size});
    if (!hit) return std::nullopt;
    return Hit<V>{layout.to_world(hit->point), V(hit->normal),
                  static_cast<Scalar<V>>(hit->distance * cell_size)};
}

/// `nearest` for a grid whose cells are 1 wide, with its corner at the origin.
template <Vector2 V>
std::optional<Hit<V>> nearest(const TileGrid& grid, V point, Scalar<V> reach = unlimited<Scalar<V>>) {
    return nearest(TileWalls<V>{grid}, point, reach);
}

/// `cast` for a grid whose cells are 1 wide, with its corner at the origin.
template <Vector2 V>
std::optional<Hit<V>> cast(const TileGrid& grid, const Sweep<V>& sweep) {
    return cast(TileWalls<V>{grid}, sweep);
}

}  // namespace steer
