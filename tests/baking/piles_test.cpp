// Bakes of random piles, against brute force.

#include "tests/baking/pile.hpp"
#include "tests/support/true_level.hpp"

namespace baking {
namespace {

// The later ones have a ledge that hangs low over a seam between chunks, walls without thickness, a roof that
// just reaches across a seam, and a gap that crosses one.
constexpr std::array<std::uint64_t, 12> pile_seeds{0, 1, 2, 3, 4, 5, 21, 89, 126, 272, 846, 2194};

// Returns its length from above.
float check_route(const support::TrueLevel& truth, const Baked& baked, float radius, float height) {
    float length = 0;
    const auto route = baked.search.route();
    glm::dvec3 feet(baked.mesh.to_position(route[0].place));
    for (std::size_t i = 1; i < route.size(); ++i) {
        const char* const fault = truth.walk(feet, glm::dvec2(route[i].place.point),
                                             static_cast<double>(radius), static_cast<double>(height));
        if (fault != nullptr) FAIL_CHECK(std::string(fault), " at ", feet.x, " ", feet.y, " ", feet.z);
        if (fault != nullptr) break;
        length += glm::distance(route[i - 1].place.point, route[i].place.point);
    }
    return length;
}

// Its largest body flies along its middle and both its sides.
void check_link(const support::TrueLevel& truth, const steer::BakedLink<vec2>& link) {
    const auto radius = static_cast<double>(link.options.max_radius);
    const auto height = static_cast<double>(std::min(link.options.max_height, 3.0F));
    const glm::dvec3 from(steer::from_ground(link.from.point, steer::Ground::xz, link.from.elevation));
    const glm::dvec3 to(steer::from_ground(link.to.point, steer::Ground::xz, link.to.elevation));
    const glm::dvec3 aside = glm::normalize(glm::cross(to - from, {0, 1, 0})) *
                             (static_cast<double>(link.options.width) / 2 - radius);
    for (const double lane : {-1, 0, 1}) {
        CHECK((truth.floor_at(from + aside * lane) && truth.floor_at(to + aside * lane)));
        bool touches = false;
        for (int i = 0; i <= 50; ++i) {
            const double share = i / 50.0;
            const double lift = 4 * static_cast<double>(*link.options.arc_height) * share * (1 - share);
            touches =
                touches || truth.touches(glm::mix(from, to, share) + aside * lane + glm::dvec3(0, lift, 0),
                                         radius, height);
        }
        CHECK_FALSE(touches);
    }
}

// Whether a wide strip between two spots is all on the top floor, and level with one or the other.
bool is_plain_ledge(Pile& pile, Pile::Spot top, Pile::Spot foot) {
    constexpr int reach = 8;
    const glm::ivec2 low = glm::min(top.column, foot.column) - reach;
    const glm::ivec2 high = glm::max(top.column, foot.column) + reach;
    for (glm::ivec2 column = low; column.y <= high.y; ++column.y) {
        for (column.x = low.x; column.x <= high.x; ++column.x) {
            const auto& floors = pile.floors(column);
            if (floors.empty() ||
                (floors.back().height != pile[top].height && floors.back().height != pile[foot].height))
                return false;
        }
    }
    return true;
}

}  // namespace

TEST_CASE("on random piles, every route can be walked, and none that a careful walker finds is missed") {
    int routes = 0;
    for (const std::uint64_t seed : pile_seeds) {
        CAPTURE(seed);
        steer::Random random{seed};
        Pile pile(random);
        const support::TrueLevel truth(pile.blocks.level);
        Baked baked(pile.blocks.level);
        const float radius = random.uniform(0.2F, 0.7F);
        const float height = random.uniform(0.9F, 2.4F);
        const std::vector<Pile::Spot> spots = pile.fit(radius, height);
        if (spots.empty()) continue;
        const Pile::Spot start = spots[random.next() % spots.size()];
        pile.walk_from(start);
        for (int trip = 0; trip < 30; ++trip) {
            CAPTURE(trip);
            const Pile::Spot goal = spots[random.next() % spots.size()];
            CHECK(baked.has_ground_at(pile.position(goal)));
            const bool is_found = baked.connects(pile.position(start), pile.position(goal), radius, height);
            const float length =
                is_found ? check_route(truth, baked, radius, height) : steer::unlimited<float>;
            CHECK(length <= pile[goal].distance * 1.02F + 0.01F);
            routes += is_found ? 1 : 0;
        }
    }
    CHECK(routes > 10 * std::ssize(pile_seeds));
}

// The first two have a seam that ends above a lower step. In the others, a wall just reaches across one.
TEST_CASE("fault: a seam between chunks or floors stays open, and is a wall on plain ground") {
    for (const std::uint64_t seed : {154U, 1192U, 2192U, 2424U}) {
        CAPTURE(seed);
        steer::Random random{seed};
        Pile pile(random);
        const Baked baked(pile.blocks.level);
        int stopped = 0;
        for (const Pile::Spot& spot : pile.fit(0.2F, 1)) {
            const auto place = baked.mesh.to_place(pile.position(spot));
            for (const vec2 stride : {vec2(Pile::spacing, 0), vec2(0, Pile::spacing)}) {
                const vec2 end = place.point + stride;
                if (glm::distance(baked.mesh.walk(place, end).point, end) > 0.001F) ++stopped;
            }
        }
        CHECK(stopped == 0);
    }
}

TEST_CASE("on random piles, every link is clear, and no plain ledge lacks one") {
    int ledges = 0;
    for (const std::uint64_t seed : pile_seeds) {
        CAPTURE(seed);
        steer::Random random{seed};
        Pile pile(random);
        const support::TrueLevel truth(pile.blocks.level);
        Baked baked(pile.blocks.level, {.max_drop = 3, .max_jump = 2, .max_climb = 1.5F});
        for (const auto& link : baked.bake.links()) check_link(truth, link);

        for (const Pile::Spot& top : pile.fit(0.3F, 1.8F)) {
            const glm::ivec2 column = top.column + Pile::directions[random.next() % 4 * 2] * 18;
            if (pile.floors(column).empty()) continue;
            const Pile::Spot foot{column, pile.floors(column).size() - 1};
            const float fall = pile[top].height - pile[foot].height;
            if (!pile[foot].has_room || fall < 0.6F || fall > 3 || !is_plain_ledge(pile, top, foot)) continue;
            ++ledges;
            CHECK(baked.connects(pile.position(top), pile.position(foot)));
            CHECK((fall > 1.5F || baked.connects(pile.position(foot), pile.position(top))));
        }
    }
    CHECK(ledges > 0);
}

}  // namespace baking
