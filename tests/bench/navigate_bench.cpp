// GridSearch against Boost.Graph's A*, on the maps given as --map MAP (queries in MAP.scen) or on generated
// ones.

#include <cmath>
#include <cstdlib>
#include <filesystem>

#include <boost/graph/astar_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>

#include <steer/navigation/detail/grid/steps.hpp>
#include <steer/navigation/grid_search.hpp>

#include "examples/support/readers/moving_ai.hpp"
#include "tests/support/generated_maps.hpp"
#include "tests/support/race.hpp"

namespace {

using Queries = std::vector<sim::Query>;

[[noreturn]] void give_up(const std::string& message) {
    std::fprintf(stderr, "navigate: %s\n", message.c_str());
    std::exit(1);
}

// Only open cells are vertices, and the search's arrays are kept from one query to the next.
class BoostSearch {
public:
    explicit BoostSearch(const steer::TileGrid& grid) : grid_(grid), vertex_of_(grid.cell_count()) {
        for (std::uint32_t i = 0; i < grid.cell_count(); ++i) {
            vertex_of_[i] = static_cast<Vertex>(cells_.size());
            if (grid.is_open(grid.cell_at(i))) cells_.push_back(grid.cell_at(i));
        }
        std::vector<std::pair<Vertex, Vertex>> edges;
        std::vector<Edge> lengths;
        for (const steer::Cell cell : cells_) {
            steer::detail::for_each_step(grid, cell, 1, [&](steer::Cell next, double length) {
                edges.emplace_back(vertex(cell), vertex(next));
                lengths.push_back({length});
            });
        }
        graph_ = Graph(boost::edges_are_sorted, edges.begin(), edges.end(), lengths.begin(),
                       static_cast<Vertex>(cells_.size()));
        parents_.resize(cells_.size());
        costs_.resize(cells_.size());
        ranks_.resize(cells_.size());
        colors_.resize(cells_.size());
    }

    double length(const sim::Query& query) {
        const auto octile = [&](Vertex from) {
            const steer::Cell span = glm::abs(cells_[from] - query.goal);
            return std::max(span.x, span.y) + (steer::detail::diagonal_step - 1) * std::min(span.x, span.y);
        };
        try {
            boost::astar_search(graph_, vertex(query.start), octile, StopAt(vertex(query.goal)),
                                parents_.data(), ranks_.data(), costs_.data(),
                                boost::get(&Edge::length, graph_), boost::get(boost::vertex_index, graph_),
                                colors_.data(), std::less<>(), std::plus<>(), HUGE_VAL, 0.0);
        } catch (const StopAt&) {
            return costs_[vertex(query.goal)];
        }
        return HUGE_VAL;
    }

private:
    using Vertex = std::uint32_t;

    struct Edge {
        double length;
    };

    using Graph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Edge,
                                                     boost::no_property, Vertex, Vertex>;

    // Throwing is how Boost documents ending a search.
    struct StopAt : boost::default_astar_visitor {
        Vertex goal;

        explicit StopAt(Vertex at) : goal(at) {}

        void examine_vertex(Vertex at, const Graph& /*graph*/) const {
            if (at == goal) throw StopAt(goal);
        }
    };

    [[nodiscard]] Vertex vertex(steer::Cell cell) const { return vertex_of_[grid_.index(cell)]; }

    const steer::TileGrid& grid_;
    std::vector<Vertex> vertex_of_;
    std::vector<steer::Cell> cells_;
    Graph graph_;
    std::vector<Vertex> parents_;
    std::vector<double> costs_;
    std::vector<double> ranks_;
    std::vector<boost::default_color_type> colors_;
};

// On about 150 queries spread over the list. The two must find the same lengths.
void race(const std::string& workload, const steer::TileGrid& grid, const Queries& all) {
    Queries queries;
    for (std::size_t i = 0; i < all.size(); i += 1 + all.size() / 150) {
        if (grid.is_open(all[i].start) && grid.is_open(all[i].goal)) queries.push_back(all[i]);
    }
    if (queries.empty()) give_up(workload + " has no query between open cells");
    steer::GridSearch ours;
    BoostSearch theirs(grid);
    const auto our_length = [&](const sim::Query& query) {
        ours.find(grid, query.start, query.goal);
        return ours.cost();
    };
    const auto time = [&](const auto& length, std::vector<double>& lengths) {
        lengths.clear();
        const double total = support::nanoseconds([&] {
            for (const sim::Query& query : queries) lengths.push_back(length(query));
        });
        return total / static_cast<double>(queries.size());
    };
    std::vector<double> our_lengths;
    std::vector<double> their_lengths;
    support::race(workload, 3,
                  {{"steer", [&] { return time(our_length, our_lengths); }},
                   {"boost", [&] {
                        return time([&](const sim::Query& query) { return theirs.length(query); },
                                    their_lengths);
                    }}});
    if (our_lengths != their_lengths) give_up("the engines disagree on " + workload);
}

void race_generated(const std::string& workload, const steer::TileGrid& grid) {
    steer::Random random{2};
    const auto any_cell = [&] {
        return grid.cell_at(static_cast<std::uint32_t>(random.next() % grid.cell_count()));
    };
    Queries queries;
    while (queries.size() < 100) {
        const sim::Query query{any_cell(), any_cell()};
        if (grid.connects(query.start, query.goal)) queries.push_back(query);
    }
    race(workload, grid, queries);
}

}  // namespace

int main(int argc, char** argv) {
    for (int i = 1; i < argc; i += 2) {
        if (std::string(argv[i]) != "--map" || i + 1 == argc)
            give_up("the only flag is --map MAP, any number of times");
        const std::string path = argv[i + 1];
        const auto grid = sim::read_map(path);
        if (!grid) give_up(grid.error());
        const auto queries = sim::read_queries(path + ".scen", *grid);
        if (!queries) give_up(queries.error());
        race(std::filesystem::path(path).stem().string(), *grid, *queries);
    }
    if (argc > 1) return 0;
    race_generated("rooms_512", support::rooms_map(512));
    race_generated("blocks_512", support::blocks_map(512));
}
