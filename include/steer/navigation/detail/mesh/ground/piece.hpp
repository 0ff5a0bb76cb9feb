#pragma once

// The heavy work on a chunk of ground, which needs no mesh. Its polygons are welded and sorted into layers,
// and their seams are closed. Then all vertices go but those of real borders, so that the edges between a
// game's polygons cost nothing. Last come its tiles, its steep ground and its gaps.

#include <cstdint>
#include <memory>
#include <numeric>
#include <utility>
#include <vector>

#include <steer/core/random.hpp>
#include <steer/navigation/detail/mesh/ground/baked_import.hpp>
#include <steer/navigation/detail/mesh/ground/detail_heights.hpp>
#include <steer/navigation/detail/mesh/ground/import.hpp>
#include <steer/navigation/detail/mesh/ground/stitcher.hpp>
#include <steer/navigation/detail/mesh/tiles.hpp>

namespace steer::detail::inline STEER_ISA::mesh {

// A chunk's ground on its own lattice, as the game gave it.
struct Blueprint {
    Lattice lattice{};
    Soup soup{};
    std::vector<Facet> detail{};
    HeightGrid height_grid{};
    std::vector<std::pair<double, std::uint8_t>> slope_areas{};  // the least rise for each step, and the area
    const TileGrid* tiles = nullptr;
    GridLayout<Point> layout{};
    const BakedTile* baked = nullptr;  // in place of the soup's faces
};

// The same, ready to be copied into a mesh. It has no patches unless its status is `ok`.
struct Piece {
    MeshResult result{MeshStatus::no_ground};
    Lattice lattice{};
    Triangulation mesh{};  // a face's patch is one more than its index in the list
    std::vector<std::shared_ptr<const Patch>> patches{};
    Box<Point> box{};
    std::uint64_t areas = 0;  // a bit for each that it has
    std::uint64_t fingerprint = 0;
    std::uint8_t least_headroom = Label::open_sky;
};

class PieceBuilder {
public:
    PieceBuilder(Blueprint blueprint, WorkMeter* work) : plan_(std::move(blueprint)) {
        surface_.lattice = plan_.lattice;
        mesh_.has_walls_around = true;
        mesh_.work = work;
    }

    Piece build() {
        if (const MeshResult result = plan_.baked ? take_baked() : take_polygons();
            result.status != MeshStatus::ok)
            return {result};
        if (plan_.soup.welds) close_seams();
        drop_inner_vertices();
        if (!mesh_.afford(1)) return {};
        paint();
        return finish();
    }

private:
    MeshResult take_polygons() {
        Importer importer(plan_.soup, mesh_);
        const MeshResult result = importer.build();
        if (result.status != MeshStatus::ok) return result;
        return {make_patches(importer.facets) ? MeshStatus::ok : MeshStatus::bad_heights};
    }

    MeshResult take_baked() {
        const BakedImport baked{*plan_.baked, plan_.lattice};
        for (const BakedLayer& layer : plan_.baked->layers) {
            std::optional<Patch> patch = baked.patch_of(layer, plan_.soup.tolerance);
            if (!patch) return {MeshStatus::no_ground};
            patches_.push_back(std::make_shared<Patch>(std::move(*patch)));
            if (!baked.add_faces(layer, surface_.add_patch(patches_.back(), Point(0)), mesh_))
                return {MeshStatus::no_ground};
        }
        mesh_.split_fans();
        return {};
    }

    // False if a height map is given for more than one floor.
    bool make_patches(const std::vector<Facet>& facets) {
        const bool has_grid = !plan_.height_grid.heights.empty();
        const Tolerance tolerance = plan_.soup.tolerance;
        const FacetTree coarse = tree_of(facets);
        const FacetTree fine = tree_of(plan_.detail);
        Tolerance for_layers = tolerance;
        if (has_grid) for_layers.height = unlimited<double>;
        const Id layers = sort_into_layers(mesh_, facets, coarse, for_layers);
        if (has_grid && layers > 1) return false;
        std::vector<std::vector<Facet>> reliefs(layers);
        std::vector<Box<Point>> boxes(layers, nowhere<Point>());
        for (Id face = 0; face < facets.size(); ++face) {
            const Id layer = mesh_.label(face).patch - 1;
            boxes[layer] = merged(boxes[layer], from_above(facets[face].box()));
            add_detail_of({facets[face], face}, coarse, fine, mesh_, reliefs[layer]);
        }
        const std::vector<std::vector<RimEdge>> rims = trace_rims(layers);
        for (Id layer = 0; layer < layers; ++layer) {
            patches_.push_back(std::make_shared<Patch>(
                Patch{.box = boxes[layer],
                      .relief = has_grid ? Relief(std::move(plan_.height_grid)) : Relief(reliefs[layer]),
                      .rim = PackedTree<Point, RimEdge>(rims[layer]),
                      .tolerance = tolerance}));
            surface_.add_patch(patches_.back(), Point(0));
        }
        return true;
    }

    // For each layer. It goes once around each loop of the boundary.
    [[nodiscard]] std::vector<std::vector<RimEdge>> trace_rims(Id layers) const {
        std::vector<std::vector<RimEdge>> rims(layers);
        std::vector<bool> is_done(mesh_.vertices.size());
        Id rank = 0;
        for (Id first = 0; first < mesh_.vertices.size(); ++first) {
            for (Id vertex = first; !is_done[vertex];) {
                is_done[vertex] = true;
                const Id edge = mesh_.find_around(vertex, [&](Id each) { return mesh_.twin(each) == none; });
                if (edge == none) break;
                const Segment<Point> side = mesh_.segment(edge);
                rims[mesh_.label(face_of(edge)).patch - 1].push_back({side.from, side.to, rank++});
                vertex = mesh_.target(edge);
            }
        }
        return rims;
    }

    // Makes the present faces the base faces, and their vertices the anchors.
    void anchor_faces() {
        std::vector<std::vector<BaseFace>> faces(patches_.size());
        for (Id face = 0; face < mesh_.faces.size(); ++face) {
            const auto& [a, b, c] = mesh_.faces[face].edges;
            faces[mesh_.label(face).patch - 1].push_back(
                {mesh_.corners(face), {a.origin, b.origin, c.origin}});
        }
        for (Vertex& vertex : mesh_.vertices) vertex.is_anchor = true;
        for (std::size_t layer = 0; layer < patches_.size(); ++layer) {
            patches_[layer]->base = PackedTree<Point, BaseFace>(faces[layer]);
            auto& anchors = surface_.patches[layer + 1].anchors;
            anchors.clear();
            for (const BaseFace& base : patches_[layer]->base.items()) anchors.push_back(base.anchors);
        }
    }

    void close_seams() {
        std::vector<Seam> seams;
        for (Id patch = 1; patch <= patches_.size(); ++patch) {
            const std::vector<Seam> found =
                SeamFinder(surface_, plan_.soup.rounding).find(patch, [](Id) { return true; });
            seams.insert(seams.end(), found.begin(), found.end());
        }
        if (!seams.empty()) anchor_faces();
        for (const Seam& seam : seams) Stitcher(surface_, seam).stitch();
    }

    // In a random order, since one after another they would leave ever larger fans.
    void drop_inner_vertices() {
        Editor editor(mesh_);
        for (Id face = 0; face < mesh_.faces.size(); ++face) editor.check_face(face);
        editor.restore_delaunay();
        std::vector<Id> order(mesh_.vertices.size());
        std::iota(order.begin(), order.end(), Id{0});
        Random random{1};
        for (std::size_t left = order.size(); left > 0; --left) {
            std::swap(order[left - 1], order[static_cast<std::size_t>(random.next() % left)]);
            mesh_.vertices[order[left - 1]].is_anchor = false;
            editor.remove_if_redundant(order[left - 1], greater(plan_.soup.rounding / 2, snap_distance));
        }
        mesh_.take_changes();
        mesh_.compact();
        anchor_faces();
    }

    void paint() {
        for (Id face = 0; face < mesh_.faces.size(); ++face) {
            mesh_.faces[face].label.set(Label::tile, plan_.tiles != nullptr);
            mesh_.note_change(face);
        }
        Canvas canvas(level_);
        if (plan_.tiles) paint_open_tiles(canvas, *plan_.tiles, plan_.layout);
        for (const auto& steep : plan_.slope_areas)
            canvas.paint_steeper_than(steep.first,
                                      [&](Label& label) { label.area = label.ground_area = steep.second; });
        canvas.finish();
    }

    // Compacting keeps the numbers of the anchors, which come first and are never removed.
    Piece finish() {
        if (!mesh_.afford(1)) return {};
        mesh_.work = nullptr;
        mesh_.compact();
        Piece piece{{.islands = count_islands()},
                    plan_.lattice,
                    {},
                    {patches_.begin(), patches_.end()},
                    surface_.bounds()};
        for (const Face& face : mesh_.faces) {
            piece.areas |= area_bit(face.label.area);
            piece.least_headroom = lesser(piece.least_headroom, face.label.headroom);
        }
        piece.mesh = std::move(mesh_);
        return piece;
    }

    [[nodiscard]] std::size_t count_islands() const {
        std::size_t count = 0;
        std::vector<bool> is_seen(mesh_.faces.size());
        std::vector<Id> faces;
        const auto reach = [&](Id face) {
            if (is_seen[face] || mesh_.label(face).is_solid()) return;
            is_seen[face] = true;
            faces.push_back(face);
        };
        for (Id first = 0; first < mesh_.faces.size(); ++first) {
            faces.clear();
            reach(first);
            count += faces.size();
            for_each_edge(faces, [&](Id edge) {
                if (mesh_.twin(edge) != none) reach(face_of(mesh_.twin(edge)));
            });
        }
        return count;
    }

    Blueprint plan_;
    Level level_;
    Surface& surface_ = level_.surface;
    Triangulation& mesh_ = surface_.mesh;
    std::vector<std::shared_ptr<Patch>> patches_;
};

}  // namespace steer::detail::inline STEER_ISA::mesh
