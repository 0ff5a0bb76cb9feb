#pragma once

// Turns values into bytes. Integers take as many bytes as their value needs (LEB128), so the width of a type
// such as std::size_t does not show.

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <variant>
#include <vector>

#include <steer/core/detail/inlining.hpp>
#include <steer/core/vector.hpp>
#include <steer/saving/detail/fields.hpp>

namespace steer::detail::inline STEER_ISA {

struct Writer {
    std::vector<std::byte> bytes{};

    // The lowest byte comes first.
    template <std::unsigned_integral Word>
    STEER_RARE void write_fixed(Word word) {
        for (std::size_t i = 0; i < sizeof(Word); ++i) bytes.push_back(static_cast<std::byte>(word >> 8 * i));
    }

    template <std::unsigned_integral Whole>
    STEER_RARE void write(Whole value) {
        auto rest = static_cast<std::uint64_t>(value);
        for (; rest >= 128; rest >>= 7) bytes.push_back(static_cast<std::byte>(rest | 128));
        bytes.push_back(static_cast<std::byte>(rest));
    }

    // Zigzag coding: 0, -1, 1 and -2 become 0, 1, 2 and 3.
    template <std::signed_integral Whole>
    void write(Whole value) {
        const std::uint64_t doubled = static_cast<std::uint64_t>(value) << 1;
        write(value < 0 ? ~doubled : doubled);
    }

    template <class Enum>
    requires std::is_enum_v<Enum>
    void write(Enum value) { write(static_cast<std::uint8_t>(value)); }

    void write(float value) { write_fixed(detail::bit_cast<std::uint32_t>(value)); }
    void write(double value) { write_fixed(detail::bit_cast<std::uint64_t>(value)); }

    template <glm::length_t Length, class Number, glm::qualifier Qualifier>
    void write(const glm::vec<Length, Number, Qualifier>& vector) {
        for (glm::length_t i = 0; i < Length; ++i) write(vector[i]);
    }

    template <class Item, std::size_t Size>
    void write(const std::array<Item, Size>& items) {
        for (const Item& item : items) write(item);
    }

    template <class Item>
    void write(const std::vector<Item>& items) {
        write(items.size());
        for (const Item& item : items) write(item);
    }

    template <class Item>
    void write(const std::optional<Item>& item) {
        write(item.has_value());
        if (item) write(*item);
    }

    template <class Item>
    void write(const std::shared_ptr<const Item>& item) {
        write(item != nullptr);
        if (item) write(*item);
    }

    template <class... Items>
    void write(const std::variant<Items...>& choice) {
        write(choice.index());
        std::visit([this](const auto& item) { this->write(item); }, choice);
    }

    template <class Record>
    requires std::is_class_v<Record>
    void write(const Record& record) {
        visit_record(record, [this](const auto&... fields) {
            this->write(sizeof...(fields));
            (this->write(fields), ...);
        });
    }
};

template <class Record>
std::vector<std::byte> encoded(const Record& record) {
    Writer writer;
    writer.write(record);
    return std::move(writer.bytes);
}

}  // namespace steer::detail::inline STEER_ISA
