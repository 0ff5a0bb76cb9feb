#pragma once

// Finds the fields of a record, which is any struct or class that a save holds.
//
// An aggregate's fields are found by themselves. An internal class lists its members in a static
// `visit_fields`, and a public one has that in its `Saving`. A list leaves out scratch, and whatever can be
// worked out again with the same bits.
//
// Any field may be forged. So a record's `finish_loading`, which lies beside its `visit_fields`, checks each
// index, size, enum and number that later code counts on, and works out what was left out. It runs once the
// record's fields are read and have passed their own. If it takes more than linear time, it counts its work.

#include <cstddef>
#include <type_traits>
#include <utility>

#include <steer/core/detail/internals.hpp>
#include <steer/core/detail/work_meter.hpp>

namespace steer::detail::inline STEER_ISA {

// Whether an object has no working state.
template <class Object>
concept AllLasting = Saving<Object>::is_all_lasting;

// Stands for any field in an aggregate's braces.
struct AnyField {
    template <class Field>
    operator Field() const;
};

// The most items that the aggregate's braces take.
template <class Aggregate, class... Fields>
constexpr std::size_t count_fields() {
    if constexpr (requires { Aggregate{Fields{}..., AnyField{}}; }) {
        return count_fields<Aggregate, Fields..., AnyField>();
    } else {
        return sizeof...(Fields);
    }
}

// A structured binding does not compile with the wrong number of names, so no field can be missed.
#define STEER_VISIT_IF(number, ...)      \
    if constexpr (Count == (number)) {   \
        auto& [__VA_ARGS__] = aggregate; \
        visit(__VA_ARGS__);              \
    }

template <std::size_t Count, class Aggregate, class Visit>
requires std::is_aggregate_v<Aggregate>
void visit_aggregate(Aggregate& aggregate, const Visit& visit) {
    static_assert(Count >= 1 && Count <= 19, "add a line below");
    STEER_VISIT_IF(1, a)
    STEER_VISIT_IF(2, a, b)
    STEER_VISIT_IF(3, a, b, c)
    STEER_VISIT_IF(4, a, b, c, d)
    STEER_VISIT_IF(5, a, b, c, d, e)
    STEER_VISIT_IF(6, a, b, c, d, e, f)
    STEER_VISIT_IF(7, a, b, c, d, e, f, g)
    STEER_VISIT_IF(8, a, b, c, d, e, f, g, h)
    STEER_VISIT_IF(9, a, b, c, d, e, f, g, h, i)
    STEER_VISIT_IF(10, a, b, c, d, e, f, g, h, i, j)
    STEER_VISIT_IF(11, a, b, c, d, e, f, g, h, i, j, k)
    STEER_VISIT_IF(12, a, b, c, d, e, f, g, h, i, j, k, l)
    STEER_VISIT_IF(13, a, b, c, d, e, f, g, h, i, j, k, l, m)
    STEER_VISIT_IF(14, a, b, c, d, e, f, g, h, i, j, k, l, m, n)
    STEER_VISIT_IF(15, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o)
    STEER_VISIT_IF(16, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p)
    STEER_VISIT_IF(17, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q)
    STEER_VISIT_IF(18, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r)
    STEER_VISIT_IF(19, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s)
}

#undef STEER_VISIT_IF

// Calls `visit` once, with all the fields in order. The record may be const.
template <class Record, class Visit>
requires std::is_class_v<Record>
void visit_record(Record& record, const Visit& visit) {
    using Own = Saving<std::remove_const_t<Record>>;
    if constexpr (requires { Own::visit_fields(record, visit); }) {
        Own::visit_fields(record, visit);
    } else if constexpr (requires { Record::visit_fields(record, visit); }) {
        Record::visit_fields(record, visit);
    } else {
        visit_aggregate<count_fields<std::remove_const_t<Record>>()>(record, visit);
    }
}

// The number of fields that a record had in format 1, or 0 if it has gained none since.
template <class Record>
requires std::is_class_v<Record>
constexpr std::size_t fields_in_format_1() {
    if constexpr (requires { Saving<Record>::fields_in_format_1; }) {
        return Saving<Record>::fields_in_format_1;
    } else if constexpr (requires { Record::fields_in_format_1; }) {
        return Record::fields_in_format_1;
    } else {
        return 0;
    }
}

// Sets the fields that format 1 lacked, where their defaults would not act as that release did.
template <class Record>
requires std::is_class_v<Record>
void set_format_1_defaults(Record& record) {
    if constexpr (requires { Saving<Record>::set_format_1_defaults(record); })
        Saving<Record>::set_format_1_defaults(record);
}

// Whether a record that has just been read is fit to use.
template <class Record>
requires std::is_class_v<Record>
bool finish_record(Record& record, WorkMeter& work) {
    if constexpr (requires { Saving<Record>::finish_loading(record, work); }) {
        return Saving<Record>::finish_loading(record, work);
    } else if constexpr (requires { record.finish_loading(); }) {
        return record.finish_loading();
    } else {
        return true;
    }
}

template <class First, class Second>
struct Saving<std::pair<First, Second>> {
    static void visit_fields(auto& pair, const auto& visit) { visit(pair.first, pair.second); }
};

}  // namespace steer::detail::inline STEER_ISA
