#pragma once

// Callbacks that do not allocate, and the hook through which a step runs on your job system.

#include <concepts>
#include <cstddef>
#include <type_traits>

#include <steer/core/detail/isa.hpp>

namespace steer {

/// A reference to a callable with the given signature, like C++26's std::function_ref.
template <class Signature>
class Callback;

/// Borrows a lambda or function object for the length of one call, without allocating. Do not store one: it
/// does not keep the callable alive.
template <class Result, class... Args>
class Callback<Result(Args...)> {
public:
    /// An empty callback, which must not be called.
    Callback() = default;

    /// Borrows `function`, whose call operator must be const.
    template <class F>
    requires(!std::same_as<F, Callback> && std::is_class_v<F> &&
             std::is_invocable_r_v<Result, const F&, Args...>) Callback(const F& function)
        : function_(&function), call_(&call<F>) {}

    /// False if the callback is empty.
    explicit operator bool() const { return call_ != nullptr; }
    /// Calls the borrowed callable.
    Result operator()(Args... args) const { return call_(function_, args...); }

private:
    template <class F>
    static Result call(const void* function, Args... args) {
        return (*static_cast<const F*>(function))(args...);
    }

    const void* function_ = nullptr;
    Result (*call_)(const void*, Args...) = nullptr;
};

/// A part of a step: it processes the items from `begin` up to, but not including, `end`.
using Work = Callback<void(std::size_t begin, std::size_t end)>;

/// Your job system. It must split 0..count into any ranges, give each to `work` on any thread, and return
/// when all are done. Results do not depend on the split.
using ParallelFor = Callback<void(std::size_t count, Work work)>;

namespace detail::inline STEER_ISA {

// Does the work on the job system, or on this thread if there is none.
inline void run(ParallelFor parallel_for, std::size_t count, Work work) {
    if (count == 0) return;
    if (parallel_for) return parallel_for(count, work);
    work(0, count);
}

// The same, but no group of this many items is split: a thread takes the groups that start in its range.
inline void run_in_groups(ParallelFor parallel_for, std::size_t count, std::size_t group, Work work) {
    const auto boundary_from = [&](std::size_t at) {
        const std::size_t boundary = (at + group - 1) / group * group;
        return boundary < count ? boundary : count;
    };
    run(parallel_for, count,
        [&](std::size_t begin, std::size_t end) { work(boundary_from(begin), boundary_from(end)); });
}

// Calls visit(index) for each index up to the count, on any thread.
template <std::invocable<std::size_t> Visit>
void for_each_index(ParallelFor parallel_for, std::size_t count, const Visit& visit) {
    run(parallel_for, count, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) visit(i);
    });
}

}  // namespace detail::inline STEER_ISA
}  // namespace steer
