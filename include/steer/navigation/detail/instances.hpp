#pragma once

// Lists the instances of the searches that steer::compiled holds. The prefix is `extern template` to declare
// them, or `template` to define them.

// NOLINTBEGIN(bugprone-macro-parentheses): these are declarations.

// These two go in the namespace `steer::detail`.
#define STEER_PLANNER_INSTANCES(prefix, V)                                                            \
    prefix struct Planner<V>;                                                                         \
    prefix RouteStatus Planner<V>::search(const Query<V>&, PlannerMemory&, std::vector<Waypoint<V>>&, \
                                          const SearchOptions<V>&) const;                             \
    prefix RouteStatus Planner<V>::search(const Query<V>&, PlannerMemory&, std::vector<V>&,           \
                                          const SearchOptions<V>&) const;

#define STEER_FOLLOWER_INSTANCES(prefix, Navigation, V)                                                 \
    prefix TravelStatus give_order<V>(const Vehicle<V>&, float, const Place<V>&, const Navigation<V>&,  \
                                      Route<V>&);                                                       \
    prefix Steering<V> navigate_at<V>(const Vehicle<V>&, float, const Navigation<V>&, Route<V>&, float, \
                                      const NavigateOptions<float>&);                                   \
    prefix TravelStatus travel_at<V>(Vehicle<V>&, float, const Navigation<V>&, Route<V>&, float);

// NOLINTEND(bugprone-macro-parentheses)
