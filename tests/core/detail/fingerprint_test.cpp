#include <cstdint>

#include <doctest/doctest.h>

#include <steer/core/detail/fingerprint.hpp>

namespace {

template <class... Values>
std::uint64_t fingerprint_of(const Values&... values) {
    steer::detail::Fingerprint fingerprint;
    fingerprint.mix(values...);
    return fingerprint.value();
}

}  // namespace

TEST_CASE("a fingerprint depends on its values and their order, but not on the width of an integer") {
    CHECK(fingerprint_of(0) == 0xe220a8397b1dcdaf);  // SplitMix64's first number from seed 0
    CHECK(fingerprint_of(0) != fingerprint_of(0, 0));
    CHECK(fingerprint_of(1, 2) != fingerprint_of(2, 1));
    CHECK(fingerprint_of(std::uint32_t{7}) == fingerprint_of(std::uint64_t{7}));
    CHECK(fingerprint_of(1.0F) == fingerprint_of(0x3f800000));
    CHECK(fingerprint_of(glm::dvec3(1, 2, 3)) == fingerprint_of(1.0, 2.0, 3.0));
}
