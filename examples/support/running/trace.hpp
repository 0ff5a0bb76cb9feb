// A trace is CSV: step,agent,x,y and in 3D z, with a row per agent per step.
#pragma once

#include <cstdint>
#include <iosfwd>
#include <span>

#include "examples/support/running/agent.hpp"

namespace sim {

/// Writes one step's rows, with 9 significant digits. Step 0, the start, also writes the header.
void write_trace(std::ostream& out, std::int64_t step, std::span<const Agent> agents, bool in_3d,
                 bool has_headings);

}  // namespace sim
