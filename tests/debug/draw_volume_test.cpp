#include <steer/debug/draw_volume.hpp>

#include "tests/support/common.hpp"

namespace {

struct VolumeInk {
    double length = 0;
    steer::Box<glm::vec3> bounds{glm::vec3(100), glm::vec3(-100)};

    void line(glm::vec3 from, glm::vec3 to, steer::DebugRole /*role*/) {
        length += static_cast<double>(glm::distance(from, to));
        bounds = steer::merged(bounds, {glm::min(from, to), glm::max(from, to)});
    }
    void circle(glm::vec3 /*center*/, float /*radius*/, steer::DebugRole /*role*/) {}
    void text(glm::vec3 /*at*/, std::string_view /*words*/, steer::DebugRole /*role*/) {}
};

}  // namespace

TEST_CASE("a volume shows the edges of its voxels and triangles, where they are after a shift") {
    steer::NavVolume<glm::vec3> volume;
    const steer::PartHandle gone = volume.add({.cells = {{9, 9, 9}}}).part;
    volume.add({.cells = {{0, 0, 0}, {1, 0, 0}}});
    volume.add(std::array<glm::vec3, 3>{{{0, 0, 5}, {3, 0, 5}, {0, 4, 5}}},
               std::array<std::uint32_t, 3>{0, 1, 2});
    volume.remove(gone);
    volume.shift_origin({1, 0, 0});

    VolumeInk ink;
    steer::draw_volume(ink, volume);
    CHECK(ink.length == 4 * (2 + 1 + 1) + 3 + 4 + 5);
    CHECK((ink.bounds.min == glm::vec3(-1, 0, 0) && ink.bounds.max == glm::vec3(2, 4, 5)));
}
