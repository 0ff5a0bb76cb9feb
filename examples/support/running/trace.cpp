#include "examples/support/running/trace.hpp"

#include <ostream>

#include "examples/support/running/text.hpp"

namespace sim {

void write_trace(std::ostream& out, std::int64_t step, std::span<const Agent> agents, bool in_3d) {
    if (step == 0) out << (in_3d ? "step,agent,x,y,z\n" : "step,agent,x,y\n");
    for (const Agent& each : agents) {
        out << step << ',' << each.id;
        for (int axis = 0; axis < (in_3d ? 3 : 2); ++axis) out << ',' << significant(each.position[axis], 9);
        out << '\n';
    }
}

}  // namespace sim
