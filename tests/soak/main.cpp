// Plays random games with a crowd, and prints the seed of each that goes wrong. Arguments: the first seed,
// the number of games, and the simulated minutes of each.

#include <cstdio>
#include <cstdlib>

#include "tests/soak/soak.hpp"

int main(int argc, char** argv) {
    const auto argument = [&](int index) { return argc == 4 ? std::strtoull(argv[index], nullptr, 10) : 0; };
    const std::uint64_t first = argument(1);
    const std::uint64_t count = argument(2);
    if (count == 0 || argument(3) == 0) {
        std::fputs("usage: soak_test FIRST_SEED COUNT MINUTES\n", stderr);
        return 2;
    }
    soak::Record record;
    unsigned failures = 0;
    for (std::uint64_t seed = first; seed < first + count; ++seed) {
        soak::Game game(seed);
        try {
            soak::play(game, 60 * static_cast<float>(argument(3)), record, [] {});
        } catch (const soak::Fault& fault) {
            ++failures;
            std::printf("seed %llu, at %.2f s, agent in slot %u: %s\n", static_cast<unsigned long long>(seed),
                        static_cast<double>(game.time), fault.agent.slot, fault.what());
        }
    }
    std::printf("%u of %llu games failed; the longest calm took %.0f s, and the most work was %llu\n",
                failures, static_cast<unsigned long long>(count), static_cast<double>(record.longest_calm),
                static_cast<unsigned long long>(record.most_work));
    return failures == 0 ? 0 : 1;
}
