# The playground: each sim as a WebAssembly module, beside the page, in a folder that can be published.
set(site ${PROJECT_BINARY_DIR}/site)
cmake_path(GET CMAKE_CURRENT_SOURCE_DIR PARENT_PATH examples)

add_library(steer_play OBJECT browser.cpp draw_list.cpp reports.cpp)
target_link_libraries(steer_play PUBLIC steer_sim_support)
target_link_options(steer_play INTERFACE
    # From -O2 on, linking runs wasm-opt, and conda-forge's is too old for its emscripten.
    -O1 -Wno-version-check -Wl,--strip-debug
    -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=worker,node -sINVOKE_RUN=0 -sASSERTIONS=0
    -sEXPORTED_RUNTIME_METHODS=callMain,ccall,HEAPF32
    -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB
    "SHELL:--embed-file \"${examples}/data@${data_folder}\"")

file(GLOB_RECURSE data CONFIGURE_DEPENDS ${examples}/data/*)
foreach(name IN LISTS sim_names)
    target_link_libraries(sim_${name} PRIVATE steer_play)
    set_target_properties(sim_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${site}/sims SUFFIX .js LINK_DEPENDS "${data}")
    list(APPEND targets sim_${name})
endforeach()

file(GLOB page RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/page CONFIGURE_DEPENDS page/*)
foreach(name IN LISTS page)
    configure_file(page/${name} ${site}/${name} COPYONLY)
endforeach()
# Node reads the sims as modules only below such a file.
file(WRITE ${PROJECT_BINARY_DIR}/package.json "{ \"type\": \"module\" }\n")

# The emulator is emscripten's Node.
add_custom_command(OUTPUT ${site}/catalog.json
    COMMAND ${CMAKE_CROSSCOMPILING_EMULATOR} ${CMAKE_CURRENT_SOURCE_DIR}/write_catalog.js ${site} ${sim_names}
    DEPENDS ${targets} write_catalog.js page/sim.js ${PROJECT_SOURCE_DIR}/docs/gallery.md
    VERBATIM)
add_custom_target(playground DEPENDS ${site}/catalog.json)
