#pragma once

// The crowd's constants. A pace is the time that an agent takes to move by its radius at full speed, so they
// serve any units. docs/design.md says how they were found.

namespace steer::detail::tuning {

// Looking ahead
inline constexpr float horizon = 2.0F;          // paces
inline constexpr float horizon_braking = 0.7F;  // plus this many times its time to brake
inline constexpr float horizon_alike = 1.1F;    // shorter by this among those that head its way
inline constexpr float horizon_goal = 1.2F;     // at most this many times its time to go
inline constexpr float horizon_least = 0.29F;   // paces
inline constexpr float sight = 3.0F;      // at most this many times the way that it covers in the horizon
inline constexpr float neighbors = 1.9F;  // sight adapts until their nearness adds up to this

// Springs, against a stiffness of 1 for the wish
inline constexpr float weight = 5.0F;            // a neighbor at a touch
inline constexpr float careless_weight = 8.0F;   // times this if the neighbor will not dodge
inline constexpr float haste = 0.73F;            // more for the wish along its heading
inline constexpr float padding = 0.24F;          // the room that it likes, as a share of the two radii
inline constexpr float padding_opposed = 0.41F;  // more from opposing ones, and less from its like
inline constexpr float repulsion = 0.7F;         // the share of missing room that it backs off for
inline constexpr float wall_weight = 24.0F;
inline constexpr float wall_horizon = 0.3F;    // a share of the horizon
inline constexpr float wall_padding = 0.049F;  // radii

// Veering, as tangents of the angle
inline constexpr float veer = 1.1F;               // right of opposing traffic
inline constexpr float veer_blocked = 0.39F;      // right when held up
inline constexpr float veer_aside = 0.64F;        // away from one that opposes it off center
inline constexpr float veer_crossing = 0.34F;     // behind one that crosses
inline constexpr float temper = 0.12F;            // the share by which agents differ in the first two
inline constexpr float veer_time = 0.27F;         // paces
inline constexpr float veer_fade = 3.0F;          // radii from its stop
inline constexpr float opposing_from = 0.68F;     // the cosine past which a heading opposes
inline constexpr float opposing_gain = 15.0F;     // how soon that counts in full
inline constexpr float lane = 4.2F;               // sums of radii to the side, beyond which it does not
inline constexpr float frustration_time = 0.93F;  // paces

// Making way
inline constexpr float close = 0.5F;         // radii: the gap within which manners apply
inline constexpr float close_steps = 2.0F;   // or this many steps at full speed
inline constexpr float elbow_room = 0.074F;  // radii
inline constexpr float yield_time = 0.1F;    // paces
inline constexpr float yield_gain = 1.1F;    // times the speed at which the other means to come
inline constexpr float yield_from = 0.16F;   // the share of its top speed from which that counts in full
inline constexpr float yield_around = 1.6F;  // how much it counts in other directions too
inline constexpr float sidestep = 0.71F;     // for each unit that it backs off
inline constexpr float intent_time = 0.25F;  // paces
inline constexpr int hops = 12;              // a claim is passed on no more often than this

// Coming to rest
inline constexpr float displaced = 0.7F;          // radii off its place, from which it claims its way back
inline constexpr float return_rate = 1.5F;        // of its way back, in each pace
inline constexpr float rim = 1.0F;                // the tangent of its angle along a gathering
inline constexpr float give_up = 1.8F;            // it looks for a place over this many times its way to go
inline constexpr float smoothing = 0.24F;         // paces: the least response time
inline constexpr float creep = 0.001F;            // the share of its top speed that counts as rest
inline constexpr float overlap_allowed = 0.005F;  // of the radii; less would keep a pack astir

}  // namespace steer::detail::tuning
