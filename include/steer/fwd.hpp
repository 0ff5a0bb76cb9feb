#pragma once

// Declares steer's public types without defining them, for headers that only pass them by pointer or
// reference. Include this rather than writing such declarations: they must repeat each template's constraints
// and inline namespace exactly. Each type is documented where it is defined.
//
// Shape is missing, as it needs <variant>, and so is debug/. Context's default Count comes with its own
// header.

#include <cstddef>
#include <cstdint>

#include <steer/core/detail/isa.hpp>
#include <steer/core/vector.hpp>

namespace steer {

// clang-format off
namespace detail {
template <class Tag> struct Handle;
struct ObstacleTag;
struct BoidTag;
struct AgentTag;
struct AreaTag;
struct ChunkTag;
struct LinkTag;
struct PartTag;
}  // namespace detail

// core/
template <Vector V> struct Box;
template <class Signature> class Callback;
template <class E> struct EntityTraits;
enum class Ground;
struct Random;
using ObstacleHandle = detail::Handle<detail::ObstacleTag>;
using BoidHandle = detail::Handle<detail::BoidTag>;
using AgentHandle = detail::Handle<detail::AgentTag>;
using Work = Callback<void(std::size_t begin, std::size_t end)>;
using ParallelFor = Callback<void(std::size_t count, Work work)>;

// geometry/
template <Vector V> struct Neighbor;
template <Vector V> class NeighborGrid;
template <Real T> struct ElevationRange;
template <Vector V> class Obstacles;
template <Real T> struct PathWidth;
template <Real T> struct PathOptions;
template <Vector V> class Path;
enum class Repeat;
template <Real T> struct PathProgress;
template <Vector V> struct Sphere;
template <Vector V> struct OrientedBox;
template <Vector V> struct Segment;
template <Vector2 V> struct Polygon;
template <Vector V> struct Plane;
template <Vector V> struct Hit;
template <Vector2 V> using Circle = Sphere<V>;
template <Vector V> using Sweep = Segment<V>;

// agent/
template <Vector V> struct Weighted;
template <Vector V> struct Burn;
template <Real T> struct BlenderEntryOptions;
template <Vector V> struct Contribution;
template <Vector V> class Blender;
template <Real T> struct ContextOptions;
template <Vector V, std::size_t Count> class Context;
template <Real T> struct ForwardOptions;
template <Vector V> struct Approach;
template <Vector V> struct Steering;
template <Real T> struct BankOptions;
template <Vector V> struct Vehicle;

// behaviors/
template <Real T> struct ArriveOptions;
template <Real T> struct LeaveOptions;
template <Real T> struct AvoidAgentsOptions;
template <Real T> struct AvoidObstaclesOptions;
template <Real T> struct AvoidWallsOptions;
template <Vector V> struct Contact;
template <Real T> struct DangerOptions;
template <Real T> struct NeighborOptions;
template <Real T> struct FollowLeaderOptions;
template <Real T> struct InterposeOptions;
template <Real T> struct FollowPathOptions;
template <Real T> struct HideOptions;
template <Vector V> struct Jump;
template <Vector V> struct Nearby;
template <Vector V> struct OrbitOptions;
template <Real T> struct KeepDistanceOptions;
struct Patrol;
template <Real T> struct PatrolOptions;
enum class Prediction;
template <Real T> struct PursueOptions;
template <Real T> struct EvadeOptions;
template <Real T> struct QueueOptions;
template <Real T> struct FleeOptions;
template <Real T> struct StayWithinOptions;
template <Vector V> struct Wander;
template <Vector V> struct WanderOptions;

// navigation/
template <Vector2 V> struct TileWalls;
template <Vector2 V> struct MeshWalls;
struct FlowFieldOptions;
class FlowField;
template <Vector2 V> struct GridLayout;
enum class GraphMethod;
struct GraphSearchOptions;
class GraphSearch;
struct GridSearchOptions;
class GridSearch;
struct AreaFilter;
template <Real T> struct LinkOptions;
template <Real T> struct MeshSearchOptions;
template <Real T> struct MeshPolygons;
template <Real T> struct MeshTiles;
template <Real T> struct HeightMap;
template <Real T> struct SlopeArea;
template <Vector2 V> class MeshChunk;
enum class LinkMotion : std::uint8_t;
enum class LinkKind : std::uint8_t;
enum class MeshStatus;
struct MeshResult;
template <Vector2 V> class MeshSearch;
template <Vector2 V> class NavMesh;
template <Vector2 V> class MeshNavigation;
template <Vector3 V> class NavVolume;
template <Real T> struct Voxels;
enum class VolumeStatus;
struct VolumeResult;
template <Real T> struct VolumeSearchOptions;
template <Vector3 V> class VolumeSearch;
struct LevelFingerprints;
enum class Delay : std::uint8_t;
template <Vector V> struct OrderProgress;
template <Vector V> struct Place;
template <Vector V> struct Waypoint;
template <Real T> struct NavigateOptions;
template <Vector2 V> class ObstacleGraph;
struct RouteSearch;
template <Vector V> class Navigation;
enum class TravelStatus;
template <Vector V> struct Route;
enum class RouteStatus;
template <class Height> struct Terrain;
class TileGrid;
enum class EdgeStatus;
struct EdgeResult;
struct EdgeOptions;
template <Vector V> class WaypointGraph;
using AreaHandle = detail::Handle<detail::AreaTag>;
using ChunkHandle = detail::Handle<detail::ChunkTag>;
using LinkHandle = detail::Handle<detail::LinkTag>;
using PartHandle = detail::Handle<detail::PartTag>;
using Cell = glm::ivec2;
using NodeId = std::uint32_t;
using EdgeId = std::uint32_t;

// baking/
template <Vector2 V> class Bake;
template <Vector2 V> struct BakedLink;
template <Real T> struct BakedTriangle;
template <Real T> struct BakeOptions;
enum class BakeStatus;
struct BakeResult;
enum class LeftOutReason : std::uint8_t;
template <Real T> struct LeftOut;
template <Real T> struct LevelGeometry;

// driving/
template <Vector2 V> struct ArcadeCar;
template <Vector2 V> struct BicycleCar;
template <Real T> struct Controls;
template <Real T> struct CarMove;
template <Vector2 V> struct Chassis;
template <Real T> struct CarRouteOptions;
template <Vector2 V> struct CarRoute;
template <Vector2 V> struct Pose;
template <Vector2 V> struct CurveLeg;
template <Vector2 V> struct CrashOptions;
template <Vector2 V> struct Crash;
template <Real T> struct SpeedPlanOptions;
template <Vector2 V> class SpeedPlan;
template <Vector2 V> struct Driver;
template <Vector2 V> struct Circuit;
template <Real T> struct Racer;
template <Real T> struct RacingLineOptions;
template <Vector2 V> struct StreetLane;
template <Vector2 V> struct Streets;
template <Real T> struct Motorist;

// groups/
template <Real T> struct BoidScale;
template <Real T> struct ReactionOptions;
struct ApproachOptions;
enum class CrowdStatus;
enum class CrowdEventKind;
struct CrowdEvent;
template <Real T> struct BodyBox;
template <Vector V> struct CrowdAgent;
template <Vector V> struct CrowdMemory;
template <Vector V> struct CrowdLimits;
template <Vector V> struct CrowdSpans;
template <Vector V> struct BoidContact;
template <Vector V> struct FlockOptions;
template <Vector V> struct FormationOptions;
template <Vector V> class Formation;
enum class FormationShape;
template <Vector V> struct HalfPlane;

inline namespace STEER_ISA {
template <Vector V> class Crowd;
template <Vector V> class CrowdSolver;
template <Vector V> class Flock;
template <Vector V> class Squad;
}  // namespace STEER_ISA

// saving/
enum class LoadStatus;
struct LoadResult;
struct SaveOptions;
struct LoadOptions;
// clang-format on

}  // namespace steer
