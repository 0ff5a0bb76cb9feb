// A game that one platform saved must go on with the same bits on another. `handover write` prints saves as
// numbers, and `handover` reads them. `.ci/matrix handover` pipes one platform's into the other.

#include <cstdio>

#include <steer/saving/save.hpp>

#include "tests/support/battle.hpp"

namespace {

using Battle = support::Battle<glm::vec2>;

void play(Battle& battle, int from, int to) {
    for (int step = from; step < to; ++step) {
        battle.give_orders(step, 0.1F);
        battle.crowd.step(0.1F);
    }
}

void print(const std::vector<std::byte>& bytes) {
    for (const std::byte byte : bytes) std::printf("%d\n", static_cast<int>(byte));
    std::puts("-1");
}

std::vector<std::byte> scan() {
    std::vector<std::byte> bytes;
    for (int value = 0; std::scanf("%d", &value) == 1 && value >= 0;)
        bytes.push_back(static_cast<std::byte>(value));
    return bytes;
}

// Whether the next save on standard input goes on as this battle does.
bool goes_on_alike(Battle own, int step) {
    Battle loaded = own;
    if (!steer::load(scan(), loaded.crowd).is_exact || !steer::load(scan(), loaded.squad).is_exact)
        return false;
    play(own, step, 120);
    play(loaded, step, 120);
    return steer::save(own.crowd, {.exact = false}) == steer::save(loaded.crowd, {.exact = false});
}

}  // namespace

int main(int argc, char** /*argv*/) {
    using support::Terrain;
    int failures = 0;
    for (const Terrain terrain : support::terrains) {
        Battle battle(terrain);
        for (int step = 9; step < 50; step += 9) {
            play(battle, step - 9, step);
            if (argc > 1) {
                print(steer::save(battle.crowd));
                print(steer::save(battle.squad));
            } else if (!goes_on_alike(battle, step)) {
                ++failures;
            }
        }
    }
    if (argc == 1) std::printf("%d of 20 saves went on differently\n", failures);
    return failures == 0 ? 0 : 1;
}
