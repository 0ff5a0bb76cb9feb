// Routes through voxel maps against a plain A* over 26 neighbors, on the maps given as --voxels MAP (queries
// in MAP.3dscen) or on a generated one. With no map, it also times 10,000 fliers against 10,000 walkers.

#include <cmath>
#include <cstdlib>
#include <filesystem>
#include <queue>

#include <steer/navigation/volume_search.hpp>

#include "examples/support/worlds/voxel_volume.hpp"
#include "tests/memory/allocations.hpp"
#include "tests/support/crowd_scenes.hpp"
#include "tests/support/race.hpp"

namespace {

[[noreturn]] void give_up(const std::string& message) {
    std::fprintf(stderr, "air: %s\n", message.c_str());
    std::exit(1);
}

// Flat arrays with a solid border, a binary heap, the octile heuristic, and no cutting of corners.
class VoxelAStar {
public:
    explicit VoxelAStar(const sim::VoxelMap& map) : size_(map.size + 2), nodes_(index(size_ - 2) + 1) {
        for (std::size_t i = 0; i < nodes_.size(); ++i)
            nodes_[i].is_solid = glm::clamp(cell(i), glm::ivec3(0), map.size - 1) != cell(i);
        for (const glm::ivec3& voxel : map.blocked.cells) nodes_[index(voxel)].is_solid = true;
        for (int i = 0; i < 27; ++i) {
            const glm::ivec3 step = step_of(i);
            moves_[static_cast<std::size_t>(i)] = {step, index(step) - index({0, 0, 0}),
                                                   glm::length(glm::vec3(step)), 0};
            for (int k = 0; k < 27; ++k) {
                if (step_of(k) * step_of(k) == step_of(k) * step)
                    moves_[static_cast<std::size_t>(i)].needs |= 1U << k;
            }
        }
    }

    // Negative if there is no route.
    float length(glm::ivec3 start, glm::ivec3 goal) {
        mark_ += 2;
        open_ = {};
        reach(index(start), 0, goal - start);
        while (!open_.empty()) {
            const std::size_t at = open_.top().node;
            open_.pop();
            if (std::exchange(nodes_[at].mark, static_cast<std::uint16_t>(mark_ + 1)) != mark_) continue;
            if (at == index(goal)) return nodes_[at].cost;
            expand(at, goal - cell(at));
        }
        return -1;
    }

private:
    struct Node {
        float cost = 0;
        std::uint16_t mark = 0;
        bool is_solid = false;
    };

    struct Move {
        glm::ivec3 step;
        std::size_t stride;
        float length;
        unsigned needs;  // a bit for each neighbor that must be open
    };

    struct Entry {
        float estimate;
        float cost;
        std::uint32_t node;

        bool operator<(const Entry& other) const {
            return estimate != other.estimate ? estimate > other.estimate : cost < other.cost;
        }
    };

    static glm::ivec3 step_of(int number) { return glm::ivec3(number % 3, number / 3 % 3, number / 9) - 1; }

    [[nodiscard]] std::size_t index(glm::ivec3 voxel) const {
        const glm::vec<3, std::size_t> at(voxel + 1);
        return at.x + static_cast<std::size_t>(size_.x) * (at.y + static_cast<std::size_t>(size_.y) * at.z);
    }

    [[nodiscard]] glm::ivec3 cell(std::size_t node) const {
        const auto at = static_cast<int>(node);
        return glm::ivec3(at % size_.x, at / size_.x % size_.y, at / size_.x / size_.y) - 1;
    }

    void expand(std::size_t at, glm::ivec3 left) {
        unsigned solid = 0;
        for (std::size_t i = 0; i < moves_.size(); ++i)
            solid |= static_cast<unsigned>(nodes_[at + moves_[i].stride].is_solid) << i;
        for (const Move& move : moves_) {
            const Node& next = nodes_[at + move.stride];
            const float cost = nodes_[at].cost + move.length;
            if ((solid & move.needs) == 0 && (next.mark < mark_ || (next.mark == mark_ && cost < next.cost)))
                reach(at + move.stride, cost, left - move.step);
        }
    }

    void reach(std::size_t node, float cost, glm::ivec3 left) {
        const glm::vec3 way(glm::abs(left));
        const float most = std::max({way.x, way.y, way.z});
        const float least = std::min({way.x, way.y, way.z});
        const float middle = way.x + way.y + way.z - most - least;
        nodes_[node].cost = cost;
        nodes_[node].mark = mark_;
        open_.push({cost + most + 0.41421356F * middle + 0.31783725F * least, cost,
                    static_cast<std::uint32_t>(node)});
    }

    glm::ivec3 size_;
    std::vector<Node> nodes_;
    std::array<Move, 27> moves_{};
    std::priority_queue<Entry> open_;
    std::uint16_t mark_ = 0;
};

// The engines take turns query by query, in one round. So steer's search starts with nothing measured.
void race_routes(const std::string& name, const sim::VoxelMap& map,
                 const std::vector<sim::VoxelQuery>& queries) {
    const glm::dvec3 size(map.size + 2);
    if (size.x * size.y * size.z > 5e8 || queries.size() > 30'000)
        give_up(name + " is too large for the plain A*");
    steer::NavVolume<glm::vec3> volume;
    steer::VolumeSearch<glm::vec3> search;
    VoxelAStar rival(map);
    const double preparation = support::nanoseconds([&] { volume = sim::volume_of(map); });
    std::array<double, 2> sums{};
    std::array<double, 2> worsts{};
    for (const sim::VoxelQuery& query : queries) {
        float length = 0;
        steer::RouteStatus status{};
        const std::array times{support::nanoseconds([&] {
                                   status = search.find(volume, sim::middle_of(query.start),
                                                        sim::middle_of(query.goal),
                                                        {.radius = sim::voxel_ball_radius});
                               }),
                               support::nanoseconds([&] { length = rival.length(query.start, query.goal); })};
        if ((status == steer::RouteStatus::found) != (length >= 0))
            give_up("the engines disagree on " + name);
        if (query.length > 0 && std::abs(static_cast<double>(length) / query.length - 1) > 1e-4)
            give_up("A* misses a published length on " + name);
        for (std::size_t i = 0; i < 2; ++i) {
            sums[i] += times[i] / static_cast<double>(queries.size());
            worsts[i] = std::max(worsts[i], times[i]);
        }
    }
    const std::size_t bytes = support::allocations().live_bytes;
    search = {};
    volume = {};
    std::fprintf(stderr, "%s: prepared in %.1f ms; %.1f MB after all queries\n", name.c_str(),
                 preparation / 1e6, static_cast<double>(bytes - support::allocations().live_bytes) / 1e6);
    support::race("route_" + name, 1,
                  {{"steer", [&] { return sums[0]; }}, {"astar", [&] { return sums[1]; }}});
    support::race("worst_" + name, 1,
                  {{"steer", [&] { return worsts[0]; }}, {"astar", [&] { return worsts[1]; }}});
}

// Hollow boxes, each with one side open. The queries lead from within one to within another.
void race_generated() {
    steer::Random random{1};
    sim::VoxelMap map{glm::ivec3(200)};
    std::vector<glm::ivec3> middles;
    for (int box = 0; box < 27; ++box) {
        const glm::ivec3 middle = glm::ivec3(box % 3, box / 3 % 3, box / 9) * 64 + 36;
        const glm::ivec3 half(random.uniform(glm::vec3(8), glm::vec3(28)));
        const glm::ivec3 size = half * 2 + 1;
        for (int i = 0; i < size.x * size.y * size.z; ++i) {
            const glm::ivec3 offset = glm::ivec3(i % size.x, i / size.x % size.y, i / size.x / size.y) - half;
            if (glm::any(glm::equal(glm::abs(offset), half)) && offset[box % 3] != half[box % 3])
                map.blocked.cells.push_back(middle + offset);
        }
        middles.push_back(middle);
    }
    std::vector<sim::VoxelQuery> queries;
    while (queries.size() < 50) queries.push_back({middles[random.next() % 27], middles[random.next() % 27]});
    race_routes("boxes_200", map, queries);
}

// The walkers are those of `crowd_10k`. The fliers have the same bodies, and fill a cube as densely: a tenth
// of it.
void race_crowds() {
    constexpr int side = 29;  // of a lattice, on some of whose points they start and end
    constexpr std::size_t count = 10'000;
    const float spacing = std::cbrt(count * steer::pi<float> / 6 / 0.1F) / side;
    steer::Random random{1};
    const auto spaced_points = [&] {
        std::vector<glm::vec3> points;
        points.reserve(std::size_t{side} * side * side);
        for (int i = 0; i < side * side * side; ++i)
            points.push_back(glm::vec3(glm::ivec3(i % side, i / side % side, i / side / side)) * spacing +
                             random.uniform(glm::vec3(0), glm::vec3(spacing - 1.1F)));
        for (std::size_t i = 0; i < count; ++i)
            std::swap(points[i], points[i + random.next() % (points.size() - i)]);
        return points;
    };
    const auto starts = spaced_points();
    const auto goals = spaced_points();
    steer::Crowd<glm::vec3> fliers;
    for (std::size_t i = 0; i < count; ++i)
        fliers.set_goal(fliers.add({{.position = starts[i], .max_speed = 1.5F}}), goals[i]);
    auto walkers = support::crowd_of(support::random_trips(count));
    const auto engine = [](const std::string& name, auto& crowd) {
        for (int i = 0; i < 20; ++i) crowd.step(0.1F);
        return support::Engine{name,
                               [&crowd] { return support::nanoseconds([&] { crowd.step(0.1F); }) / count; }};
    };
    support::race("fliers_10k", 40, {engine("steer", fliers), engine("walkers", walkers)});
}

}  // namespace

int main(int argc, char** argv) {
    for (int i = 1; i < argc; i += 2) {
        if (std::string(argv[i]) != "--voxels" || i + 1 == argc)
            give_up("the only flag is --voxels MAP, any number of times");
        const std::string path = argv[i + 1];
        const auto map = sim::read_voxel_map(path);
        if (!map) give_up(map.error());
        const auto queries = sim::read_voxel_queries(path + ".3dscen", map->size);
        if (!queries) give_up(queries.error());
        race_routes(std::filesystem::path(path).stem().string(), *map, *queries);
    }
    if (argc > 1) return 0;
    race_generated();
    race_crowds();
}
