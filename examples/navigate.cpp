// Navigate: routes where steering alone would be trapped. Each mode has its own file in navigate/.

#include "examples/navigate/flow.hpp"
#include "examples/navigate/level_queries.hpp"
#include "examples/navigate/mesh_queries.hpp"
#include "examples/navigate/orders.hpp"
#include "examples/navigate/queries.hpp"
#include "examples/navigate/voxel_queries.hpp"

int main(int argc, char** argv) {
    bool flow = false;
    std::size_t units = 1000;
    navigate::QueryFlags files;
    sim::Options options = sim::parse_options(
        argc, argv,
        {"navigate",
         "Units cross a level to where you click, or follow a flow field. With --map, --voxels, --mesh\n"
         "or --level, it answers a file of queries instead, one a step and to the last.",
         900},
        {sim::flag("flow", flow, "send many units down a flow field"),
         sim::flag("units", units, {1, 20'000}, "how many, with --flow"),
         sim::flag("map", files.map, "answer queries on this Moving AI map"),
         sim::flag("voxels", files.voxels, "the same on its voxel map, for a ball of radius 0.4"),
         sim::flag("scen", files.scen, "the queries, if not in the map's name plus .scen or .3dscen"),
         sim::flag("method", files.method, {"grid", "any-angle"}, "the kind of route on a map"),
         sim::flag("mesh", files.mesh,
                   "answer queries on this OBJ mesh with y up, of up to " +
                       std::to_string(sim::obj_limits.megabytes) + " MB"),
         sim::flag("level", files.level, "the same on the raw triangles of a level, which it bakes"),
         sim::flag("step-height", files.step_height, {1e-6, 1e6},
                   "the highest step in that level, in its units"),
         sim::flag("max-slope", files.max_slope, {0, 80}, "its steepest slope, in degrees"),
         sim::flag("queries", files.queries, "the queries as CSV, if not in the OBJ's name with .csv"),
         sim::flag("routes", files.routes,
                   "write a line per query: x0 y0 x1 y1 ... (x y z in 3D), or none")});

    const bool on_map = !files.map.empty() || !files.voxels.empty() || !files.scen.empty();
    const bool on_mesh = !files.mesh.empty() || !files.level.empty() || !files.queries.empty();
    if (!on_map && !on_mesh && files.routes.empty()) {
        return flow ? navigate::flow_to_goals(options, units) : navigate::click_to_move(options);
    }
    if (flow) return sim::fail(options.program, "--flow has its own level, and takes no map or queries");
    if ((on_map && on_mesh) || (!files.mesh.empty() && !files.level.empty()) ||
        (!files.map.empty() && !files.voxels.empty()))
        return sim::fail(
            options.program,
            "give --scen and one of --map and --voxels, or --queries and one of --mesh and --level");
    options.program.default_steps.reset();
    if (!files.voxels.empty()) return navigate::answer_voxel_queries(options, files);
    if (!files.level.empty()) return navigate::answer_level_queries(options, files);
    return on_mesh ? navigate::answer_mesh_queries(options, files) : navigate::answer_queries(options, files);
}
