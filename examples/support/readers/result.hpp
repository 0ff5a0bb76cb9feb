// What a file reader returns: a value, or the reason why there is none.
#pragma once

#include <optional>
#include <string>
#include <utility>

namespace sim {

struct Error {
    std::string message{};  ///< One line, as for `fail`.
};

template <class T>
class [[nodiscard]] Result {
public:
    Result(T value) : value_(std::move(value)) {}
    Result(Error error) : error_(std::move(error.message)) {}

    explicit operator bool() const { return value_.has_value(); }
    const T& operator*() const { return value_.value(); }
    const T* operator->() const { return &value_.value(); }

    /// Empty if there is a value.
    [[nodiscard]] const std::string& error() const { return error_; }

private:
    std::optional<T> value_;
    std::string error_;
};

}  // namespace sim
