#pragma once

// Timing for the benchmarks. Engines take turns, so that the machine's noise falls on all alike.

#include <algorithm>
#include <cctype>
#include <chrono>
#include <cstdio>
#include <functional>
#include <string>
#include <vector>

namespace support {

template <class Work>
double nanoseconds(const Work& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count();
}

struct Engine {
    std::string name;
    std::function<double()> run;  // one round, giving nanoseconds per item
};

// Prints each engine's median as a CSV row.
inline void race(std::string workload, int rounds, const std::vector<Engine>& engines) {
    // It may be a file's name, which must stay one plain field.
    for (char& letter : workload)
        letter = std::isalnum(static_cast<unsigned char>(letter)) != 0 ? letter : '_';
    std::vector<std::vector<double>> times(engines.size());
    for (int round = 0; round < rounds; ++round) {
        for (std::size_t i = 0; i < engines.size(); ++i) times[i].push_back(engines[i].run());
    }
    for (std::size_t i = 0; i < engines.size(); ++i) {
        std::sort(times[i].begin(), times[i].end());
        const double median = times[i][times[i].size() / 2];
        std::printf("%s,%s,%s,%.1f\n", workload.c_str(), STEER_BENCH_FLAGS, engines[i].name.c_str(), median);
    }
    std::fflush(stdout);
}

}  // namespace support
