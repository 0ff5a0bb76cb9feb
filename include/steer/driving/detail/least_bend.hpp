#pragma once

// The line of least squared curvature through a row of gates. It takes Gauss-Newton steps on a pentadiagonal
// system, and a primal-dual interior-point method keeps the line between each gate's ends. It works in double
// throughout.

#include <array>
#include <cmath>
#include <cstddef>
#include <utility>
#include <vector>

#include <steer/core/vector.hpp>

namespace steer::detail::inline STEER_ISA {

// The line passes at center + normal * offset, with the offset between `low` and `high`.
struct Gate {
    glm::dvec2 center{0};
    glm::dvec2 normal{0};
    double low = 0;
    double high = 0;
};

// One row of a symmetric system: its diagonal, the two entries after that, and its right-hand side.
struct BandRow {
    std::array<double, 3> band{};
    double value = 0;
};

// Solves the system by Gaussian elimination, and leaves the solution in each row's value. The last two rows
// are padding and come out as zero.
inline void solve_bands(std::vector<BandRow>& rows) {
    const std::size_t n = rows.size() - 2;
    for (std::size_t i = 0; i < n; ++i) {
        for (std::size_t k = 1; k <= 2; ++k) {
            const double factor = rows[i].band[k] / rows[i].band[0];
            for (std::size_t j = k; j <= 2; ++j) rows[i + k].band[j - k] -= factor * rows[i].band[j];
            rows[i + k].value -= factor * rows[i].value;
        }
    }
    rows[n].value = rows[n + 1].value = 0;
    for (std::size_t i = n; i-- > 0;) {
        const auto& [band, value] = rows[i];
        rows[i].value = (value - band[1] * rows[i + 1].value - band[2] * rows[i + 2].value) / band[0];
    }
}

// Fits the line when it is constructed.
class LeastBend {
public:
    // Gates should be about one unit apart. An open line keeps to the middle of its first and last gate.
    LeastBend(std::vector<Gate> gates, bool closed) : gates_(std::move(gates)), closed_(closed) {
        for (Gate& gate : gates_) {
            gate.high = greater(gate.high, gate.low + min_gate_width);
            states_.push_back({(gate.low + gate.high) / 2});
        }
        if (gates_.size() < min_gates) return;
        double barrier = first_barrier;
        for (std::size_t round = 0; round < rounds; ++round) {
            // A loop is cut open at two gates that stay put. The cut moves on by 3/8 of the loop each round.
            improve(closed_ ? round * (gates_.size() * 3 / 8) : 1, barrier);
            barrier = greater(barrier * barrier_decay, last_barrier);
        }
    }

    // Where the line passes a gate, or a point that much farther along the gate.
    [[nodiscard]] glm::dvec2 point(std::size_t i, double shift = 0) const {
        i %= gates_.size();
        return gates_[i].center + gates_[i].normal * (states_[i].offset + shift);
    }

private:
    // The method needs some room inside each gate.
    static constexpr double min_gate_width = 1e-6;
    // With fewer gates, the line keeps to their middles.
    static constexpr std::size_t min_gates = 5;
    static constexpr std::size_t rounds = 120;
    // The barrier pushes the line off the gates' ends. It fades over the rounds, so that the line can touch
    // them.
    static constexpr double first_barrier = 1e-4;
    static constexpr double last_barrier = 1e-13;
    static constexpr double barrier_decay = 0.8;

    struct State {
        double offset = 0;
        // The dual variables: how hard each end of the gate pushes.
        double low_force = first_barrier;
        double high_force = first_barrier;
    };

    // The residual at the middle of three points. Its square is the integral of squared curvature around that
    // point. The tiny term keeps it finite where the points coincide.
    static double bend(const std::array<glm::dvec2, 3>& p) {
        const double turn =
            arc_tangent(wedge(p[1] - p[0], p[2] - p[1]), detail::dot(p[1] - p[0], p[2] - p[1]));
        return turn / std::sqrt((magnitude(p[1] - p[0]) + magnitude(p[2] - p[1])) / 2 + 1e-9);
    }

    // The Gauss-Newton system for all but two of the gates, from `first` on. The slopes are finite
    // differences.
    [[nodiscard]] std::vector<BandRow> linearize(std::size_t first) const {
        constexpr double nudge = 1e-6;
        const std::size_t n = gates_.size();
        std::vector<BandRow> rows(n + 2);  // They start two gates before the first.
        for (std::size_t row = closed_ ? 0 : 1; row < (closed_ ? n : n - 1); ++row) {
            const std::size_t i = first + n - 2 + row;
            const std::array points{point(i), point(i + 1), point(i + 2)};
            const double residual = bend(points);
            std::array<double, 3> slopes{};
            for (std::size_t k = 0; k < 3; ++k) {
                auto moved = points;
                moved[k] = point(i + k, nudge);
                slopes[k] = (bend(moved) - residual) / nudge;
            }
            for (std::size_t k = 0; k < 3; ++k) {
                rows[row + k].value -= slopes[k] * residual;
                for (std::size_t j = k; j < 3; ++j) rows[row + k].band[j - k] += slopes[k] * slopes[j];
            }
        }
        rows.erase(rows.begin(), rows.begin() + 2);
        return rows;
    }

    // One Newton step, with the barrier's terms added to the system.
    void improve(std::size_t first, double barrier) {
        const std::size_t n = gates_.size();
        std::vector<BandRow> rows = linearize(first);
        const auto each_gate = [&](const auto& visit) {
            for (std::size_t row = 0; row + 2 < n; ++row) {
                const std::size_t i = (first + row) % n;
                visit(rows[row], states_[i], states_[i].offset - gates_[i].low,
                      gates_[i].high - states_[i].offset);
            }
        };
        each_gate([&](BandRow& row, const State& state, double below, double above) {
            row.band[0] += state.low_force / below + state.high_force / above;
            row.value += barrier / below - barrier / above;
        });
        solve_bands(rows);

        // The step takes no point more than 90% of the way to the end of its gate.
        double step = 1;
        each_gate([&](const BandRow& row, const State&, double below, double above) {
            step = lesser(step, share(0.9 * (row.value > 0 ? above : below), std::abs(row.value)));
        });
        each_gate([&](const BandRow& row, State& state, double below, double above) {
            state.offset += step * row.value;
            state.low_force = greater((barrier - state.low_force * row.value) / below, state.low_force / 10);
            state.high_force =
                greater((barrier + state.high_force * row.value) / above, state.high_force / 10);
        });
    }

    std::vector<Gate> gates_;
    std::vector<State> states_;
    bool closed_;
};

}  // namespace steer::detail::inline STEER_ISA
