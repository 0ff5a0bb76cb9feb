// Navigate: routes on the maps of the Moving AI benchmarks.

#include "examples/navigate/queries.hpp"

int main(int argc, char** argv) {
    navigate::QueryFlags files;
    const sim::Options options = sim::parse_options(
        argc, argv, {"navigate", "Answers the queries of a Moving AI benchmark."},
        {sim::flag("map", files.map, "answer queries on this Moving AI map"),
         sim::flag("scen", files.scen, "the queries, if not in the map's name plus .scen"),
         sim::flag("method", files.method, {"grid", "any-angle"}, "the kind of route on a map"),
         sim::flag("routes", files.routes, "write a line per query: x0 y0 x1 y1 ..., or none")});
    return navigate::answer_queries(options, files);
}
