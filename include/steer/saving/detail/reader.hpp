#pragma once

// The reverse of writer.hpp, which is safe on any bytes. After a failure it reads only zeros, so a caller
// checks once, at the end.

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <variant>
#include <vector>

#include <steer/core/detail/inlining.hpp>
#include <steer/core/vector.hpp>
#include <steer/saving/detail/fields.hpp>

namespace steer::detail::inline STEER_ISA {

class Reader {
public:
    Reader(std::span<const std::byte> bytes, WorkMeter& work) : rest_(bytes), work_(work) {}

    // Whether all was well, and no byte is left over.
    [[nodiscard]] bool is_done() const { return !has_failed_ && rest_.empty(); }

    // The next bytes, or none if there are not so many.
    std::span<const std::byte> take(std::size_t count) {
        if (!expect(count <= rest_.size())) return {};
        const auto taken = rest_.first(count);
        rest_ = rest_.subspan(count);
        return taken;
    }

    template <std::unsigned_integral Word>
    STEER_RARE Word read_fixed() {
        std::uint64_t word = 0;
        for (int shift = 0; const std::byte byte : take(sizeof(Word))) {
            word |= static_cast<std::uint64_t>(byte) << shift;
            shift += 8;
        }
        return static_cast<Word>(word);
    }

    // A value too large for the type becomes its largest, as a 64-bit budget must on a 32-bit platform.
    template <std::unsigned_integral Whole = std::size_t>
    STEER_RARE Whole read_whole() {
        constexpr auto largest = static_cast<std::uint64_t>((std::numeric_limits<Whole>::max)());
        std::uint64_t value = 0;
        for (int shift = 0; expect(shift < 64); shift += 7) {
            const auto taken = take(1);
            const std::uint64_t byte = taken.empty() ? 0 : static_cast<std::uint64_t>(taken[0]);
            value |= (byte & 127) << shift;
            if (byte < 128) break;
        }
        return static_cast<Whole>(lesser(value, largest));
    }

    template <std::unsigned_integral Whole>
    void read(Whole& value) {
        value = read_whole<Whole>();
    }

    template <std::signed_integral Whole>
    void read(Whole& value) {
        const auto zigzag = read_whole<std::uint64_t>();
        value = static_cast<Whole>(zigzag % 2 == 0 ? zigzag / 2 : ~(zigzag / 2));
    }

    template <class Enum>
    requires std::is_enum_v<Enum>
    void read(Enum& value) { value = static_cast<Enum>(read_whole<std::uint8_t>()); }

    void read(float& value) { value = detail::bit_cast<float>(read_fixed<std::uint32_t>()); }
    void read(double& value) { value = detail::bit_cast<double>(read_fixed<std::uint64_t>()); }

    template <glm::length_t Length, class Number, glm::qualifier Qualifier>
    void read(glm::vec<Length, Number, Qualifier>& vector) {
        for (glm::length_t i = 0; i < Length; ++i) read(vector[i]);
    }

    template <class Item, std::size_t Size>
    void read(std::array<Item, Size>& items) {
        for (Item& item : items) read(item);
    }

    // The count is never trusted with an allocation: the vector grows only as its items are read.
    template <class Item>
    void read(std::vector<Item>& items) {
        // An empty list is one byte in a save, and a few dozen in memory.
        constexpr std::uint64_t item_work = std::is_class_v<Item> ? 32 : 0;
        items.clear();
        for (std::size_t left = read_whole(); left > 0; --left) {
            if (!expect(left <= rest_.size() && work_.afford(item_work))) return;
            items.resize(items.size() + 1);
            read(items.back());
        }
    }

    template <class Item>
    void read(std::optional<Item>& item) {
        item.reset();
        if (read_whole<bool>()) read(item.emplace(Item()));
    }

    template <class Item>
    void read(std::shared_ptr<const Item>& item) {
        std::optional<Item> value;
        read(value);
        item = value ? std::make_shared<const Item>(std::move(*value)) : nullptr;
    }

    template <class... Items>
    void read(std::variant<Items...>& choice) {
        const std::size_t index = read_whole();
        std::size_t each = 0;
        expect(index < sizeof...(Items));
        ((each++ == index ? read(choice.template emplace<Items>()) : void()), ...);
    }

    template <class Record>
    requires std::is_class_v<Record>
    void read(Record& record) {
        visit_record(record, [&, this](auto&... fields) {
            constexpr std::size_t older_count = fields_in_format_1<Record>();
            std::size_t left = read_whole();
            if constexpr (older_count == 0) {
                if (expect(left == sizeof...(fields))) (this->read(fields), ...);
            } else if (expect(left == sizeof...(fields) || left == older_count)) {
                if (left == older_count) set_format_1_defaults(record);
                static_cast<void>(
                    ((this->read(fields), --left > 0) && ...));  // those that it lacks keep their defaults
            }
        });
        if (!has_failed_) expect(finish_record(record, work_));
    }

private:
    // False once anything has failed.
    bool expect(bool condition) {
        has_failed_ = has_failed_ || !condition;
        return !has_failed_;
    }

    std::span<const std::byte> rest_;
    WorkMeter& work_;
    bool has_failed_ = false;
};

// Whether the bytes are exactly one such record, and the work was within its limit.
template <class Record>
bool decode(std::span<const std::byte> bytes, Record& record, WorkMeter& work) {
    constexpr std::uint64_t work_per_byte = 4;  // to read, check and store it
    if (!work.afford(work_per_byte * bytes.size())) return false;
    Reader reader(bytes, work);
    reader.read(record);
    return reader.is_done() && !work.is_over();
}

}  // namespace steer::detail::inline STEER_ISA
