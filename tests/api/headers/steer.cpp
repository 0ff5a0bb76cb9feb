// What steer/steer.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/steer.hpp>

#ifndef STEER_ASSERT
#error "STEER_ASSERT is missing"
#endif

// NOLINTBEGIN(misc-unused-using-decls)
// A name from each public header that it includes.
using steer::ArcadeCar;
using steer::ArriveOptions;
using steer::assign_slots;
using steer::AvoidAgentsOptions;
using steer::AvoidObstaclesOptions;
using steer::AvoidWallsOptions;
using steer::BicycleCar;
using steer::BlenderEntryOptions;
using steer::BoidContact;
using steer::Box;
using steer::braking_distance;
using steer::Callback;
using steer::CarOf;
using steer::Cell;
using steer::Circuit;
using steer::Contact;
using steer::ContextOptions;
using steer::Controls;
using steer::corners;
using steer::CrowdAgent;
using steer::CrowdLimits;
using steer::CrowdSpans;
using steer::CrowdStatus;
using steer::DangerOptions;
using steer::FlockOptions;
using steer::FlowFieldOptions;
using steer::FollowPathOptions;
using steer::force;
using steer::FormationOptions;
using steer::FormationShape;
using steer::ForwardOptions;
using steer::generate_graph;
using steer::GraphMethod;
using steer::GridLayout;
using steer::GridSearchOptions;
using steer::Ground;
using steer::HalfPlane;
using steer::HideOptions;
using steer::home_in;
using steer::is_clear;
using steer::Jump;
using steer::match_facing;
using steer::NavigateOptions;
using steer::Nearby;
using steer::Neighbor;
using steer::NeighborOptions;
using steer::NodeId;
using steer::ObstacleHandle;
using steer::Obstacles;
using steer::offset_point;
using steer::OrbitOptions;
using steer::PathWidth;
using steer::Patrol;
using steer::predicted_position;
using steer::Prediction;
using steer::QueueOptions;
using steer::RacingLineOptions;
using steer::Random;
using steer::Real;
using steer::Repeat;
using steer::resampled;
using steer::RouteSearch;
using steer::RouteStatus;
using steer::seek;
using steer::SpeedPlanOptions;
using steer::Sphere;
using steer::Squad;
using steer::StayWithinOptions;
using steer::Steering;
using steer::Sweep;
using steer::Terrain;
using steer::TravelStatus;
using steer::turn;
using steer::Vector;
using steer::Vehicle;
using steer::vehicle;
using steer::Wander;
using steer::Weighted;
using steer::wrap_angle;
// NOLINTEND(misc-unused-using-decls)

// on_ground.hpp declares only overloads, which a name does not tell from those of ground.hpp.
using FlatVehicle = decltype(steer::to_ground(steer::Vehicle<glm::vec3>{}, steer::Ground::xz));
