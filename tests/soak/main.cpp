// Plays random games with a crowd, and prints the seed of each that goes wrong. Arguments: the kind of game,
// the first seed, the number of games, and the simulated minutes of each.

#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "tests/soak/soak.hpp"

namespace {

template <class Game>
int play_games(std::uint64_t first, std::uint64_t count, float seconds) {
    soak::Record record;
    unsigned failures = 0;
    for (std::uint64_t seed = first; seed < first + count; ++seed) {
        Game game(seed);
        try {
            soak::play(game, seconds, record, [] {});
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

}  // namespace

int main(int argc, char** argv) {
    const auto argument = [&](int index) { return argc == 5 ? std::strtoull(argv[index], nullptr, 10) : 0; };
    const std::string_view kind = argc == 5 ? argv[1] : "";
    if ((kind != "orders" && kind != "traffic" && kind != "hordes" && kind != "air") || argument(3) == 0 ||
        argument(4) == 0) {
        std::fputs("usage: soak_test orders|traffic|hordes|air FIRST_SEED COUNT MINUTES\n", stderr);
        return 2;
    }
    const auto play = kind == "orders"    ? play_games<soak::Game>
                      : kind == "traffic" ? play_games<soak::Traffic>
                      : kind == "hordes"  ? play_games<soak::Hordes>
                                          : play_games<soak::Air>;
    return play(argument(2), argument(3), 60 * static_cast<float>(argument(4)));
}
