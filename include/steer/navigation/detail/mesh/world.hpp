#pragma once

// A level together with all that it is made from. It keeps the two in step, and translates between the game's
// coordinates and the lattice. Its callers check their arguments. Include world_edits.hpp to change it.

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <steer/core/detail/internals.hpp>
#include <steer/core/detail/journal.hpp>
#include <steer/navigation/detail/mesh/area_layer.hpp>
#include <steer/navigation/detail/mesh/chunk_layer.hpp>
#include <steer/navigation/detail/mesh/link_layer.hpp>
#include <steer/navigation/detail/mesh/obstacle_layer.hpp>
#include <steer/navigation/detail/mesh/tiles.hpp>

namespace steer::detail::inline STEER_ISA::mesh {

template <Vector2 V>
class View;

// What a `Bake` hands to a mesh.
template <Vector2 V>
struct BakedLevel {
    std::vector<Chunk<Scalar<V>>> chunks{};
    std::vector<GivenLink<V>> links{};
};

template <Vector2 V>
class World {
public:
    using T = Scalar<V>;

    // These are defined in world_edits.hpp.
    World();
    explicit World(Ground ground);
    World(const World& other);
    World(World&& other) noexcept;
    World& operator=(const World& other);
    World& operator=(World&& other) noexcept;
    ~World();
    void update(const Obstacles<V>& obstacles);
    void update(const TileGrid& grid, const GridLayout<Point>& layout);
    AreaHandle add_area(Area<V> area);
    bool remove_area(AreaHandle handle);
    void set_area_cost(std::size_t area, float cost);
    STEER_RARE LinkHandle add_link(GivenLink<V> link);
    bool remove_link(LinkHandle handle);
    void shift_origin(V origin);

    // And these in world_chunks.hpp.
    MeshResult set_polygons(const MeshPolygons<T>& polygons);
    ChunkHandle add_chunk(const Chunk<T>& chunk, Point offset);
    bool remove_chunk(ChunkHandle handle);
    bool update(const BakedLevel<V>& baked, Point offset);

    [[nodiscard]] const Level& level() const { return level_; }
    [[nodiscard]] const Lattice& lattice() const { return level_.surface.lattice; }
    [[nodiscard]] const Obstacles<V>& obstacles() const { return obstacles_.obstacles(); }
    [[nodiscard]] std::span<const GivenLink<V>> links() const { return links_.links; }
    [[nodiscard]] LinkHandle link_at(Id index) const { return links_.handles.handle_at(index); }
    [[nodiscard]] const GivenLink<V>* find_link(LinkHandle handle) const {
        const auto index = links_.handles.index_of(handle);
        return index ? &links_.links[*index] : nullptr;
    }
    [[nodiscard]] Ground ground() const { return ground_; }

    // Whether the obstacles are its only walls.
    [[nodiscard]] bool is_open_ground() const { return kind_ == Kind::open_ground; }

    // Whether it has no faces yet, which stands for open ground with nothing on it.
    [[nodiscard]] bool is_blank() const { return level_.surface.is_empty(); }

    // The first changes with anything that a search reads. The second leaves out the obstacles, whose set has
    // a journal of its own.
    [[nodiscard]] std::uint64_t fingerprint() const { return history_.value(); }
    [[nodiscard]] std::uint64_t ground_fingerprint() const { return ground_history_.value(); }
    [[nodiscard]] const auto& ground_changes() const { return ground_changes_; }

    // It changes with the faces and the links. No save holds it, so unlike a fingerprint it cannot be forged.
    [[nodiscard]] std::uint64_t edition() const { return edition_; }

    [[nodiscard]] double to_steps(T distance) const { return static_cast<double>(distance) / lattice().step; }
    [[nodiscard]] T to_distance(double steps) const { return static_cast<T>(steps * lattice().step); }

    [[nodiscard]] Walker walker(T radius, const AreaFilter& filter, T height = 0) const {
        return {level_, filter, to_steps(radius), to_steps(height)};
    }

    [[nodiscard]] Spot spot_at(const Place<V>& place) const {
        return mesh::spot_at(level_, lattice().from_world(place.point), to_steps(place.elevation));
    }

    // The same, which is quick if a face that is given still holds the place.
    [[nodiscard]] Spot spot_at(const Place<V>& place, Id face) const {
        const Spot spot{face, lattice().from_world(place.point)};
        const Surface& surface = level_.surface;
        const bool is_there =
            surface.mesh.is_alive(face) && is_inside(surface.mesh.corners(face), spot.point) &&
            (!surface.has_floors() ||
             std::abs(surface.height(spot) - to_steps(place.elevation)) <= 4 * level_.rounding);
        return is_there ? spot : spot_at(place);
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
    Place<V> walk(Spot& spot, V to, const Walker& point, int most_slides = usual_slides) const {
        const Point target = lattice().from_world(to);
        const bool leaves_lattice = is_open_ground() && !contains(whole_lattice, target);
        spot = leaves_lattice ? spot_at(to) : slide(point, spot, target, most_slides);
        const Place<V> end = place_at(spot);
        return {leaves_lattice || spot.point == target ? to : end.point, end.elevation};
    }

    static void visit_fields(auto& self, const auto& visit) {
        visit(self.level_, self.kind_, self.ground_, self.base_, self.chunks_, self.ground_areas_,
              self.tiles_, self.obstacles_, self.areas_, self.links_, self.survey_, self.edits_until_survey_,
              self.history_, self.ground_history_, self.ground_changes_);
    }

private:
    template <class Class>
    friend struct detail::Saving;
    friend class View<V>;

    enum class Kind { open_ground, tiles, chunks };

    void take_over(const ObstacleSource<V>& source, const std::vector<ObstacleHandle>& edited);
    void take_over(const TileGrid& grid, const std::vector<Cell>& edited);
    void set_links(const LinkLayer<V>& links);
    void rebuild_open_ground();
    void renew_landmarks();
    [[nodiscard]] Survey survey(std::vector<Box<Point>> boxes = {}) const;
    void follow(const Survey& found);
    void drop_ground(Kind kind, std::uint64_t base);
    void finish(Canvas& canvas);

    [[nodiscard]] bool accepts(const PlacedChunk<T>& placed) const;
    ChunkHandle add_prepared(Chunk<T> chunk, Point offset);
    void put_in(std::size_t slot, const PlacedChunk<T>& added);
    void take_out(std::size_t slot);
    void rebuild_chunks(const Lattice& lattice, T baked_radius);

    [[nodiscard]] bool has_patches() const { return level_.surface.has_patches(); }

    static Box<V> to_game(const Box<Point>& box) { return {V(box.min), V(box.max)}; }

    // A view has the changes of its original, and not those by which it took them over.
    void share_history(const World& original) {
        if (ground_fingerprint() == original.ground_fingerprint()) return;
        ground_history_ = original.ground_history_;
        ground_changes_ = original.ground_changes_;
    }

    // A plane stands for its nearest point to the middle of the rest.
    static Box<Point> content_of(const Shape<V>& shape, Point middle) {
        Box<V> box = bounds(shape);
        if (std::holds_alternative<Plane<V>>(shape)) box.min = box.max = nearest(shape, V(middle)).point;
        return {Point(box.min), Point(box.max)};
    }

    // In the world.
    [[nodiscard]] Box<Point> content() const { return lattice().to_world(level_.content); }

    // Takes note of a shape that is about to be painted. False if open ground must be built again for it. Its
    // lattice must reach well past a shape, so that agents can go around.
    bool make_room_for(const Shape<V>& shape);

    bool make_room_for(const GivenLink<V>& link) {
        return make_room_for(Segment<V>{link.ends[0].point, link.ends[1].point});
    }

    // Starts the level afresh, with nothing on its ground.
    void start(Surface surface) {
        surface.mesh.work = level_.surface.mesh.work;
        level_ = {.surface = std::move(surface),
                  .area_costs = level_.area_costs,
                  .has_closed_areas = level_.has_closed_areas,
                  .is_streamed = level_.is_streamed};
    }

    // The frame lies this many times the content's width away from it.
    void start_flat(const Lattice& lattice, const Box<Point>& content, double frame, const Label& label) {
        start(Surface::flat(lattice, label, frame * 2 * reach_of(lattice.from_world(content))));
        level_.set_content<T>(content);
    }

    void paint_layers(Canvas& canvas) const {
        obstacles_.paint_all(canvas);
        areas_.paint_all(canvas, whole_lattice);
    }

    void note_tile_costs() {
        level_.has_tile_costs = !tiles_.grid.is_uniform();
        level_.least_tile_cost = tiles_.grid.least_cost();
    }

    // Takes note of any change but to the obstacles. `cause` must tell it from all other changes.
    template <class... Cause>
    void record(const LevelChange<V>& change, const Cause&... cause) {
        ground_changes_.record(ground_history_.value(), change);
        ground_history_.mix(cause...);
        history_.mix(ground_history_.value());
        ++edition_;
    }

    Level level_;
    ResetOnMove<Kind> kind_;
    Ground ground_ = Ground::xz;
    ResetOnMove<std::uint64_t> base_;  // a hash of the first chunk, or of the tiles' layout
    ChunkLayer<T> chunks_;
    std::uint64_t ground_areas_ = 1;  // a bit for each area that lies under the areas' shapes
    TileLayer tiles_;
    ObstacleLayer<V> obstacles_;
    AreaLayer<V> areas_;
    LinkLayer<V> links_;

    Survey survey_;
    std::int64_t edits_until_survey_ = 0;
    Fingerprint history_;
    Fingerprint ground_history_;
    Journal<LevelChange<V>, 512> ground_changes_;
    std::uint64_t edition_ = 0;
};

}  // namespace steer::detail::inline STEER_ISA::mesh
