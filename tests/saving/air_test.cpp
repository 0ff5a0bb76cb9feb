#include "tests/saving/reloaded.hpp"
#include "tests/support/air_scene.hpp"

TEST_CASE("a crowd in the air goes on with the same bits when it is loaded before every step") {
    auto crowd = support::air_scene();
    auto loaded = crowd;
    for (int step = 0; step < 160; ++step) {
        loaded = saving::reloaded(loaded);
        for (auto* each : {&crowd, &loaded}) {
            if (step == 30) each->shift_origin({64, 0, -8});
            each->step(0.05F);
            if (step < 60) each->obstacles.step(0.05F);
        }
        REQUIRE(steer::save(loaded) == steer::save(crowd));
    }
}

TEST_CASE("what lasts of a volume has its parts, their handles and its obstacles") {
    using glm::vec3;
    auto crowd = support::air_scene();
    crowd.step(0.05F);
    crowd.shift_origin({1, 0, 0});
    steer::NavVolume<vec3> volume = saving::reloaded(crowd.volume, false);
    steer::Random random{1};
    for (int i = 0; i < 100; ++i) {
        const vec3 point = random.uniform(vec3(-20), vec3(20));
        CHECK(steer::nearest(volume, point)->distance == steer::nearest(crowd.volume, point)->distance);
    }
    CHECK((!volume.remove({0, 1}) && volume.remove({0, 2}) && volume.remove({1, 1})));
}
