#include "examples/support/running/trace.hpp"

#include <cmath>
#include <ostream>

#include "examples/support/running/text.hpp"

namespace sim {

void write_trace(std::ostream& out, std::int64_t step, std::span<const Agent> agents, bool in_3d,
                 bool has_headings) {
    if (step == 0) out << "step,agent,x,y" << (in_3d ? ",z" : "") << (has_headings ? ",heading\n" : "\n");
    for (const Agent& each : agents) {
        out << step << ',' << each.id;
        for (int axis = 0; axis < (in_3d ? 3 : 2); ++axis) out << ',' << significant(each.position[axis], 9);
        if (has_headings) out << ',' << significant(std::atan2(each.heading.y, each.heading.x), 9);
        out << '\n';
    }
}

}  // namespace sim
