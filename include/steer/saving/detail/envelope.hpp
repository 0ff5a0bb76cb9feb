#pragma once

// The header and the checksum around the two parts of a save.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <steer/saving/detail/reader.hpp>
#include <steer/saving/detail/writer.hpp>
#include <steer/saving/load_result.hpp>
#include <steer/version.hpp>

namespace steer::detail::inline STEER_ISA {

inline constexpr std::array<char, 8> signature{'s', 't', 'e', 'e', 'r', 's', 'a', 'v'};
inline constexpr std::uint32_t format_version = 2;
inline constexpr std::size_t header_size = 20;  // the signature, the format's version and the whole size
inline constexpr std::size_t checksum_size = 8;

// These numbers are part of the format.
enum class SavedClass {
    obstacles = 1,
    tile_grid,
    waypoint_graph,
    mesh,
    route,
    flock,
    crowd,
    squad,
    bake,
    volume
};

struct SavedType {
    SavedClass kind{};
    std::uint8_t dimensions = 0;
    std::uint8_t number_size = 0;  // in bytes

    bool operator==(const SavedType&) const = default;
};

template <Vector V>
constexpr SavedType saved_type(SavedClass kind) {
    return {kind, dimensions<V>, sizeof(Scalar<V>)};
}

struct Contents {
    SavedType type{};
    std::span<const std::byte> lasting{};
    std::span<const std::byte> working_state{};  // empty if it was left out, or is another release's
};

// `LoadOptions::work_limit` states these numbers.
inline std::uint64_t default_work_limit(std::uint64_t size) {
    return lesser(20'000'000 + 1000 * size, 500'000'000);
}

// 64-bit FNV-1a.
inline std::uint64_t checksum_of(std::span<const std::byte> bytes) {
    std::uint64_t hash = 0xcbf29ce484222325;
    for (const std::byte byte : bytes) hash = (hash ^ static_cast<std::uint64_t>(byte)) * 0x100000001b3;
    return hash;
}

inline std::vector<std::byte> seal(const Contents& contents) {
    Writer body;
    body.write(contents.type);
    body.write(std::uint32_t{STEER_VERSION});
    body.write(contents.lasting.size());
    body.write(contents.working_state.size());
    const std::size_t size = header_size + body.bytes.size() + contents.lasting.size() +
                             contents.working_state.size() + checksum_size;
    Writer whole;
    whole.bytes.reserve(size);
    for (const char letter : signature) whole.bytes.push_back(static_cast<std::byte>(letter));
    whole.write_fixed(format_version);
    whole.write_fixed(std::uint64_t{size});
    for (const std::span<const std::byte> part :
         {std::span<const std::byte>(body.bytes), contents.lasting, contents.working_state})
        whole.bytes.insert(whole.bytes.end(), part.begin(), part.end());
    whole.write_fixed(checksum_of(whole.bytes));
    return std::move(whole.bytes);
}

// Allocates nothing. The contents point into the bytes.
inline LoadStatus unseal(std::span<const std::byte> bytes, Contents& contents) {
    const auto start = bytes.first(lesser(bytes.size(), signature.size()));
    const auto is_letter = [](std::byte byte, char letter) { return byte == static_cast<std::byte>(letter); };
    if (!std::equal(start.begin(), start.end(), signature.begin(), is_letter)) return LoadStatus::not_a_save;
    if (bytes.size() < header_size + checksum_size) return LoadStatus::cut_short;

    const auto checked = bytes.first(bytes.size() - checksum_size);
    WorkMeter no_work;
    Reader reader(checked.subspan(signature.size()), no_work);
    const auto version = reader.read_fixed<std::uint32_t>();
    const auto size = reader.read_fixed<std::uint64_t>();
    if (version > format_version) return LoadStatus::newer_version;
    if (size > bytes.size()) return LoadStatus::cut_short;
    if (version == 0 || size < bytes.size() ||
        Reader(bytes.last(checksum_size), no_work).read_fixed<std::uint64_t>() != checksum_of(checked))
        return LoadStatus::damaged;

    reader.read(contents.type);
    const std::size_t release = reader.read_whole();
    const std::size_t lasting_size = reader.read_whole();
    const std::size_t working_size = reader.read_whole();
    contents.lasting = reader.take(lasting_size);
    contents.working_state = reader.take(working_size);
    if (release != STEER_VERSION) contents.working_state = {};
    return reader.is_done() ? LoadStatus::ok : LoadStatus::damaged;
}

}  // namespace steer::detail::inline STEER_ISA
