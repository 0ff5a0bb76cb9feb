#pragma once

// The arguments `[COUNT] [SCENE...]` of the programs that play many scenes.

#include <algorithm>
#include <cctype>
#include <charconv>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "examples/support/readers/crowd_plan.hpp"

namespace support {

struct SceneArguments {
    int count = 0;
    std::vector<std::pair<std::string, sim::CrowdPlan>> scenes{};  // with their names
};

// Without scenes, it gives all the flat ones that are built in.
inline sim::Result<SceneArguments> read_scene_arguments(std::span<char*> words, int default_count) {
    SceneArguments arguments{default_count};
    if (!words.empty()) {
        const std::string_view word = words[0];
        int count = 0;
        if (std::from_chars(word.data(), word.data() + word.size(), count).ptr == word.data() + word.size()) {
            if (count < 1 || count > 100'000) return sim::Error{"the count must be from 1 to 100,000"};
            arguments.count = count;
            words = words.subspan(1);
        }
    }
    for (const std::string& name :
         words.empty() ? sim::built_in_plans() : std::vector<std::string>(words.begin(), words.end())) {
        const auto plan = sim::read_plan(name);
        if (!plan) return sim::Error{plan.error()};
        if (plan->has_floors()) return sim::Error{"a scene on a mesh cannot be varied"};
        // A name goes into CSV, so it keeps only plain characters.
        std::string plain = name;
        std::replace_if(
            plain.begin(), plain.end(),
            [](unsigned char c) { return std::isalnum(c) == 0 && c != '.' && c != '/'; }, '_');
        arguments.scenes.emplace_back(plain, *plan);
    }
    return arguments;
}

}  // namespace support
