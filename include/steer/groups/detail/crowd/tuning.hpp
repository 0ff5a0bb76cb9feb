#pragma once

// The crowd's tuned constants. docs/design.md says how they were found.
//
// Each is relative to the agent's own size and speed, so they serve any units. Times are in radius times: a
// radius time is how long the agent takes to move by its own radius at full speed.

namespace steer::detail::tuning {

// The time horizon is how far ahead an agent predicts collisions. A longer one dodges earlier, and more often
// for nothing.
inline constexpr float horizon = 2.0F;            // radius times
inline constexpr float horizon_braking = 0.7F;    // plus this share of the time to brake from full speed
inline constexpr float horizon_aligned = 1.1F;    // divided by 1 plus this for a neighbor going the same way
inline constexpr float horizon_near_stop = 1.2F;  // at most this many times the time left to the stop
inline constexpr float least_horizon = 0.29F;     // radius times

// Sight is the gap within which an agent heeds its neighbors.
inline constexpr float most_sight = 3.0F;       // times the distance covered at full speed in the horizon
inline constexpr float target_crowding = 1.9F;  // sight adapts until the neighbors' nearness adds up to this

// The weights of the soft constraints. Departing from the preferred velocity has a weight of 1.
inline constexpr float neighbor_weight = 5.0F;        // a neighbor that touches the agent
inline constexpr float non_reciprocal_factor = 8.0F;  // times this for a neighbor that will not dodge
inline constexpr float wall_weight = 24.0F;           // any wall within the wall horizon
inline constexpr float speed_weight = 0.73F;  // added along the heading: a sidestep beats slowing down

// Padding is the free room that an agent prefers around its body.
inline constexpr float padding = 0.24F;          // a share of the two radii
inline constexpr float padding_opposed = 0.41F;  // this share more if head on, and less if going the same way
inline constexpr float repulsion = 0.7F;         // the share of missing padding that the agent backs off for
inline constexpr float wall_padding = 0.049F;    // radii
inline constexpr float wall_horizon = 0.3F;      // the share of the time horizon that applies to walls

// Veering turns the preferred velocity to the right. These four are tangents of the angle.
inline constexpr float veer_oncoming = 1.1F;     // right of oncoming traffic
inline constexpr float veer_blocked = 0.39F;     // right when blocked
inline constexpr float veer_aside = 0.64F;       // away from an oncoming agent that is off center
inline constexpr float veer_crossing = 0.34F;    // behind an agent that crosses
inline constexpr float veer_jitter = 0.12F;      // the share by which agents differ in the first two
inline constexpr float veer_time = 0.27F;        // radius times for the veer to follow the traffic
inline constexpr float veer_fade = 3.0F;         // the veer fades out over this many radii before the stop
inline constexpr float oncoming_cosine = 0.68F;  // headings more opposed than this cosine are oncoming
inline constexpr float oncoming_gain = 15.0F;    // higher makes thinner oncoming traffic count in full
inline constexpr float oncoming_width = 4.2F;    // sums of radii to the side, beyond which nobody is oncoming
inline constexpr float blockage_time = 0.93F;    // radius times over which lost progress is averaged

// Yielding to an agent that has the right of way.
inline constexpr float yield_gap = 0.5F;          // radii: agents yield to each other within this gap
inline constexpr float yield_gap_blocked = 0.6F;  // radii more for an agent that is fully blocked
inline constexpr double blocked_from = 0.3;       // the blockage from which an agent counts as blocked
inline constexpr float queuing_from = 0.5F;       // the blockage from which it is reported as queuing
inline constexpr float yield_gap_steps = 2.0F;    // and at least this many steps at full speed
inline constexpr float yield_margin = 0.074F;     // radii left free for the other agent
inline constexpr float yield_time = 0.1F;         // radius times to open that margin
inline constexpr float yield_gain = 1.1F;         // backs off at this many times the other's intended speed
inline constexpr float yield_in_full = 0.16F;  // the share of top speed from which an approach counts in full
inline constexpr float yield_around = 1.6F;    // the weight of the other's speed in any direction
inline constexpr float sidestep = 0.71F;       // speed to the side, for each unit of speed backward
inline constexpr float intent_time = 0.25F;    // radius times over which intent and yielding are smoothed
inline constexpr int most_hops = 12;           // right of way is passed on through fewer agents than this

// Coming to rest. An agent's destination is the point in the world where its wish stops.
inline constexpr float arrival_tolerance = 0.125F;  // radii from its destination that count as there
inline constexpr float displaced = 0.7F;  // radii off its destination, from which others yield to its return
inline constexpr float return_rate = 1.5F;  // the share of the way back that it covers in a radius time
inline constexpr float rim_tangent = 1.0F;  // the tangent of the angle at which it slides around a gathering
inline constexpr float give_up = 1.8F;  // it queues for the time to walk this many times its distance left
inline constexpr float least_response_time = 0.24F;  // radius times
inline constexpr float rest_speed = 0.001F;  // a speed under this share of the top speed is rounded to zero
inline constexpr float ignored_overlap = 0.005F;  // a share of the radii; less would keep a pack restless

}  // namespace steer::detail::tuning
