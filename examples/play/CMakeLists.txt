# The playground: each sim as a WebAssembly module, beside the page, in a folder that can be published.
set(site ${PROJECT_BINARY_DIR}/site)
cmake_path(GET CMAKE_CURRENT_SOURCE_DIR PARENT_PATH examples)

add_library(steer_play OBJECT browser.cpp draw_list.cpp reports.cpp solid_list.cpp)
target_link_libraries(steer_play PUBLIC steer_sim_support)
target_link_options(steer_play INTERFACE
    # From -O2 on, linking runs wasm-opt, and conda-forge's is too old for its emscripten.
    -O1 -Wno-version-check -Wl,--strip-debug
    -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=worker,node -sINVOKE_RUN=0 -sASSERTIONS=0
    -sEXPORTED_RUNTIME_METHODS=callMain,ccall,HEAPF32
    -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB
    "SHELL:--embed-file \"${examples}/data@${data_folder}\"")

add_executable(sim_your_level your_level.cpp)
set_target_properties(sim_your_level PROPERTIES OUTPUT_NAME your_level)
list(APPEND sim_names your_level)

file(GLOB_RECURSE data CONFIGURE_DEPENDS ${examples}/data/*)
foreach(name IN LISTS sim_names)
    target_link_libraries(sim_${name} PRIVATE steer_play)
    set_target_properties(sim_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${site}/sims SUFFIX .js LINK_DEPENDS "${data}")
    list(APPEND targets sim_${name})
endforeach()

# Node reads the sims as modules only below such a file.
file(WRITE ${PROJECT_BINARY_DIR}/package.json "{ \"type\": \"module\" }\n")

# The emulator is emscripten's Node. `run` has installed the packages of package.json.
set(node ${CMAKE_CROSSCOMPILING_EMULATOR})
set(tools ${CMAKE_CURRENT_SOURCE_DIR}/tools)
file(GLOB_RECURSE texts CONFIGURE_DEPENDS tools/* page/* ${PROJECT_SOURCE_DIR}/docs/*)
add_custom_command(OUTPUT ${site}/catalog.json
    COMMAND ${node} ${tools}/write_page.js ${site}
    COMMAND ${node} ${tools}/write_manual.js ${site}
    COMMAND ${node} ${tools}/write_catalog.js ${site} ${sim_names}
    DEPENDS ${targets} ${texts} package-lock.json ${PROJECT_SOURCE_DIR}/README.md
    VERBATIM)
add_custom_target(playground DEPENDS ${site}/catalog.json)
