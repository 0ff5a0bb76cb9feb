#pragma once

// The crowd's tuned constants. `./run bench variations` judges them, and `./run bench tune` searches for
// better ones.
//
// Each is relative to the agent's own size and speed, so they serve any units. Times are in radius times: a
// radius time is how long the agent takes to move by its own radius at full speed.

#include <steer/core/detail/isa.hpp>

// The tuner defines this, to make variables of them.
#ifndef STEER_TUNED
#define STEER_TUNED inline constexpr
#endif

namespace steer::detail::inline STEER_ISA::tuning {

// Times.
STEER_TUNED float reaction_time = 0.1F;  // to take up a new velocity, intent or veer
STEER_TUNED float closing_time = 0.5F;   // to close up in a queue, or to widen a corner offset
STEER_TUNED float rethink_time = 4.0F;   // between looks for another door, and for a corner offset to narrow
STEER_TUNED float wedge_time = 24.0F;    // of being stuck with the right of way, before giving that up
STEER_TUNED float starving_time = 100.0F;    // of queuing on the way to one goal, before going first
STEER_TUNED float standstill_time = 100.0F;  // of getting nowhere, before the others have to back off

// Avoidance. Departing from the preferred velocity has a weight of 1.
STEER_TUNED float horizon = 3.1F;           // the time that it looks ahead, beyond that to stop
STEER_TUNED float wall_horizon = 0.18F;     // the share of that which applies to walls
STEER_TUNED float target_crowding = 1.9F;   // sight adapts until the neighbors' nearness adds up to this
STEER_TUNED float most_sight = 3.75F;       // times the distance covered at full speed in the horizon
STEER_TUNED float neighbor_weight = 10.0F;  // of a neighbor that touches the agent
STEER_TUNED float moving_weight = 12.0F;    // what that gains while both are under way
STEER_TUNED float far_to_go = 32.0F;  // radii from its stop within which an agent dodges ever later and less
STEER_TUNED float firm_weight = 30.0F;   // of a wall, or of a neighbor that will not dodge
STEER_TUNED float padding = 0.14F;       // the room that it likes to keep, as a share of the two radii
STEER_TUNED float ship_padding = 0.1F;   // what a ship adds to that, as a share of its way during a flip
STEER_TUNED float plane_padding = 1.0F;  // and a plane, as a share of its turning radius

// Veering. A veer is the tangent of an angle to the right.
STEER_TUNED float dense = 0.022F;      // the crowding per squared radius from which agents veer
STEER_TUNED float keep_right = 4.0F;   // the veer for each oncoming neighbor
STEER_TUNED float most_veer = 1.4F;    // and the limit to that
STEER_TUNED float pass_behind = 0.1F;  // the veer toward the back of one who crosses
STEER_TUNED float imitation = 0.8F;    // the share of its leader's veer that an agent takes on

// Right of way.
STEER_TUNED float yield_gap = 0.45F;     // radii within which agents yield, and that they leave in a queue
STEER_TUNED float yield_margin = 0.11F;  // radii left free for one who pushes through
STEER_TUNED float sidestep = 0.5F;       // speed to the side, for each unit of speed backward
STEER_TUNED float moving_speed = 0.2F;   // the share of top speed from which a neighbor is on the move
STEER_TUNED float blocked = 0.5F;        // the share of its progress that a blocked agent loses
STEER_TUNED float larger = 1.4F;         // the ratio of radii from which the larger body goes first
STEER_TUNED float most_hops = 12.0F;     // right of way is passed on through fewer agents than this
STEER_TUNED float queue_cost = 0.9F;     // widths of walking that one agent costs at a door of its own width

// Soft agents. A depth is the share of two cushions that is pressed in.
STEER_TUNED float cushion_steps = 1.5F;   // that a cushion is deep at least
STEER_TUNED float firmness = 12.0F;       // times the squared depth
STEER_TUNED float core_firmness = 35.0F;  // what that gains at the core
STEER_TUNED float parting_speed = 0.3F;   // the share of top speed, at the core
STEER_TUNED float regard_ahead = 0.2F;    // the firmness that one who is right in the way gains
STEER_TUNED float pushed_speed = 1.4F;    // times its top speed, unless something faster pushes it
STEER_TUNED float hard_yield = 6.0F;      // how much a hard agent's wish gives way to a push
STEER_TUNED float grip = 0.0625F;  // the push that one who stands withstands, in top speeds a radius time

// Coming to rest. An agent's destination is the point in the world where its wish stops.
STEER_TUNED float packing = 0.67F;             // the share of the ground that a gathering covers
STEER_TUNED float air_packing = 0.4F;          // and the share of the space in the air
STEER_TUNED float give_up = 4.0F;              // radians around a gathering that it looks for room
STEER_TUNED float arrival_tolerance = 0.125F;  // radii from its destination that count as there
STEER_TUNED float rest_speed = 0.001F;         // a speed under this share of the top speed is rounded to zero
STEER_TUNED float ignored_overlap = 0.005F;    // a share of the radii; less would keep a pack restless

}  // namespace steer::detail::inline STEER_ISA::tuning
