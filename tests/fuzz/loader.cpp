// A libFuzzer target for `steer::load`. `.ci/matrix fuzz_loader` builds and runs it.
//
// Each input gets a right checksum, and what is loaded from it is edited, queried, stepped and saved. Half of
// the changes are to bytes. The others are to the values of an input that loads, or of a new, honest save.

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "tests/support/forger.hpp"
#include "tests/support/loaded_games.hpp"
#include "tests/support/resealed.hpp"

namespace {

using Bytes = std::vector<std::byte>;

const support::LoadedGames& games() {
    static const support::LoadedGames honest;
    return honest;
}

Bytes sealed(const std::uint8_t* data, std::size_t size) {
    const auto input = std::as_bytes(std::span(data, size));
    Bytes bytes(input.begin(), input.end());
    return size < 28 ? bytes : support::resealed(bytes);
}

// Calls visit(object) with a new object of the class that the bytes name, as a load for each class would
// spend most of the time on checksums. It returns whether it has loaded them, and else must have changed
// nothing.
void with_named_class(const Bytes& bytes, const auto& visit) {
    constexpr std::size_t class_offset = 21;
    games().for_each_class([&]<class Object>(const std::vector<Object>&) {
        static const Bytes empty = steer::save(Object());
        const auto differs = [&](std::size_t at) { return bytes.size() > at && bytes[at] != empty[at]; };
        if (differs(class_offset) || differs(class_offset + 1)) return;  // the second is the dimensions
        if (Object object; !visit(object) && steer::save(object) != empty) std::abort();
    });
}

// Empty if the bytes do not load.
Bytes forged_further(const Bytes& bytes, steer::Random& random) {
    Bytes result;
    with_named_class(bytes, [&](auto& object) {
        if (steer::load(bytes, object).status == steer::LoadStatus::ok)
            result = support::forged(object, random);
        return !result.empty();
    });
    return result;
}

Bytes forged_anew(steer::Random& random) {
    Bytes result;
    std::size_t count = 0;
    games().for_each_class([&](const auto& objects) { count += objects.size(); });
    std::size_t left = support::Forger{random}.below(count);
    games().for_each_class([&](const auto& objects) {
        for (const auto& object : objects) {
            if (left-- == 0) result = support::forged(object, random);
        }
    });
    return result;
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t most,
                                               unsigned seed) {
    steer::Random random{seed};
    Bytes bytes;
    if (seed % 4 == 0) bytes = forged_anew(random);
    if (seed % 4 == 1) bytes = forged_further(sealed(data, size), random);
    if (bytes.empty() || bytes.size() > most) return LLVMFuzzerMutate(data, size, most);
    std::copy(bytes.begin(), bytes.end(), std::as_writable_bytes(std::span(data, most)).begin());
    return bytes.size();
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const Bytes bytes = sealed(data, size);
    with_named_class(bytes, [&](auto& object) {
        return games().load_and_play(bytes, object).status == steer::LoadStatus::ok;
    });
    return 0;
}
// NOLINTEND(readability-identifier-naming)
