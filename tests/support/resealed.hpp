#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace support {

// A save of 28 bytes or more, with the size and the checksum that docs/save_format.md asks for.
inline std::vector<std::byte> resealed(std::vector<std::byte> bytes) {
    const auto put = [&](std::size_t at, std::uint64_t word) {
        for (std::size_t i = 0; i < 8; ++i) bytes[at + i] = static_cast<std::byte>(word >> 8 * i);
    };
    put(12, bytes.size());
    std::uint64_t hash = 14'695'981'039'346'656'037U;
    for (std::size_t i = 0; i + 8 < bytes.size(); ++i)
        hash = (hash ^ static_cast<std::uint64_t>(bytes[i])) * 1'099'511'628'211U;
    put(bytes.size() - 8, hash);
    return bytes;
}

}  // namespace support
