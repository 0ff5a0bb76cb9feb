#pragma once

// Forges saves that get far into a load: it changes a few values, and keeps the layout and the checksum
// right.

#include <array>
#include <concepts>
#include <cstddef>
#include <limits>
#include <optional>
#include <variant>
#include <vector>

#include <steer/core/random.hpp>
#include <steer/saving/save.hpp>

namespace support {

// Each call changes one value. It picks a field at each level, so a lone flag is hit as often as a long list.
struct Forger {
    steer::Random& random;

    [[nodiscard]] std::size_t below(std::size_t count) const {
        return static_cast<std::size_t>(random.next() % count);
    }

    static void change(bool& flag) { flag = !flag; }

    template <std::integral Whole>
    void change(Whole& value) const {
        const auto bits = static_cast<std::uint64_t>(+value);  // + widens a byte first
        const std::array<std::uint64_t, 8> choices{0,
                                                   bits + 1,
                                                   bits - 1,
                                                   bits + 4,
                                                   random.next() % 64,
                                                   random.next(),
                                                   ~std::uint64_t{0},
                                                   bits ^ std::uint64_t{1} << below(8 * sizeof(Whole))};
        value = static_cast<Whole>(choices[below(choices.size())]);
    }

    template <class Enum>
    requires std::is_enum_v<Enum>
    void change(Enum& value) const { value = static_cast<Enum>(below(12)); }

    template <std::floating_point T>
    void change(T& value) const {
        using Limits = std::numeric_limits<T>;
        const int exponent = static_cast<int>(below(2 * Limits::max_exponent)) - Limits::max_exponent;
        const std::array<T, 9> choices{0,
                                       value,
                                       random.uniform(T(0), T(30)),
                                       std::ldexp(T(1), exponent),
                                       std::ldexp(T(1), exponent % 64),
                                       Limits::max(),
                                       Limits::denorm_min(),
                                       Limits::infinity(),
                                       Limits::quiet_NaN()};
        value = choices[below(choices.size())];
        if (below(3) == 0) value = -value;
    }

    template <glm::length_t Length, class Number, glm::qualifier Qualifier>
    void change(glm::vec<Length, Number, Qualifier>& vector) const {
        change(vector[static_cast<glm::length_t>(below(Length))]);
    }

    template <class Item, std::size_t Size>
    void change(std::array<Item, Size>& items) const {
        change(items[below(Size)]);
    }

    template <class Item>
    void change(std::vector<Item>& items) const {
        if (items.empty()) return items.resize(1);
        const std::size_t at = below(items.size());
        switch (below(16)) {
            case 0:
                return items.resize(at);
            case 1:
                return items.push_back(Item(items[at]));
            case 2:
                return std::swap(items[at], items[below(items.size())]);
            default:
                return change(items[at]);
        }
    }

    template <class Item>
    void change(std::optional<Item>& item) const {
        if (item && below(8) == 0) return item.reset();
        change(item ? *item : item.emplace(Item()));
    }

    template <class Item>
    void change(std::shared_ptr<const Item>& item) const {
        std::optional<Item> value = item ? std::optional(*item) : std::nullopt;
        change(value);
        item = value ? std::make_shared<const Item>(std::move(*value)) : nullptr;
    }

    template <class... Items>
    void change(std::variant<Items...>& choice) const {
        if (below(8) == 0) choice = std::array{std::variant<Items...>(Items())...}[below(sizeof...(Items))];
        std::visit([this](auto& item) { this->change(item); }, choice);
    }

    template <class Record>
    requires std::is_class_v<Record>
    void change(Record& record) const {
        steer::detail::visit_record(record, [&](auto&... fields) {
            if constexpr (sizeof...(fields) > 0) {
                std::size_t left = this->below(sizeof...(fields));
                ((left-- == 0 ? this->change(fields) : void()), ...);
            }
        });
    }
};

// A save of the object that holds only a working state or only a lasting part, with up to three changes.
template <steer::Saveable Object>
std::vector<std::byte> forged(const Object& object, steer::Random& random) {
    using Saving = steer::detail::Saving<Object>;
    const Forger forger{random};
    const auto changed = [&](auto record) {
        for (std::size_t left = 1 + forger.below(3); left > 0; --left) forger.change(record);
        return steer::detail::encoded(record);
    };
    if constexpr (!steer::detail::AllLasting<Object>) {
        if (forger.below(3) > 0) return steer::detail::seal({Saving::type, {}, changed(object)});
    }
    return steer::detail::seal({Saving::type, changed(Saving::lasting(object)), {}});
}

}  // namespace support
