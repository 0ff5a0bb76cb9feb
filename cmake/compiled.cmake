# Makes the static library steer_compiled. An installed steer runs this in the game's project too, so the library
# always has the game's compiler, glm and project-wide flags. It is built only if something links it.

# A file takes code from the library only if each of these is as true there as in the library. Any other file compiles
# its own, so it still links and is right.
function(steer_write_settings_probe source)
    set(code "#include <steer/core/assert.hpp>\n#include <steer/core/detail/isa.hpp>\n#include <steer/core/vector.hpp>\n")
    string(APPEND code "extern const char steer_settings[];\nconst char steer_settings[] = \"STEER_SETTINGS 1\"\n")
    foreach(condition
            "defined(STEER_ISA_SSE2)" "defined(STEER_ISA_AVX2)" "defined(STEER_ISA_NEON)" "defined(STEER_ISA_WASM)"
            "defined(STEER_DEFAULT_ASSERT)" "defined(NDEBUG)"
            # This changes steer::unlimited.
            "defined(STEER_FAST_MATH)"
            # These change what a container or a vector is, or how it is passed.
            "defined(_GLIBCXX_DEBUG)" "defined(GLM_FORCE_DEFAULT_ALIGNED_GENTYPES)" "GLM_CONFIG_ALIGNED_GENTYPES"
            "defined(GLM_FORCE_SIZE_T_LENGTH)" "defined(GLM_FORCE_CTOR_INIT)" "defined(GLM_FORCE_SWIZZLE)"
            "GLM_CONFIG_DEFAULTED_FUNCTIONS")
        string(APPEND code "#if ${condition}\n\" && (${condition})\"\n#else\n\" && !(${condition})\"\n#endif\n")
    endforeach()
    file(CONFIGURE OUTPUT ${source} CONTENT "${code};\n" @ONLY)
endfunction()

# Writes a header that defines STEER_COMPILED where the settings are the library's. Only the compiler knows those, so
# a small file is compiled with the library's flags, and the header's condition is read from its object file.
function(steer_add_settings_header folder)
    steer_write_settings_probe(${folder}/probe.cpp)
    add_library(steer_compiled_probe OBJECT EXCLUDE_FROM_ALL ${folder}/probe.cpp)
    target_link_libraries(steer_compiled_probe PRIVATE steer::steer)
    foreach(property COMPILE_DEFINITIONS COMPILE_OPTIONS INCLUDE_DIRECTORIES)
        set_property(TARGET steer_compiled_probe PROPERTY ${property} $<TARGET_PROPERTY:steer_compiled,${property}>)
    endforeach()
    # Link-time optimization would hide the text.
    target_compile_options(steer_compiled_probe PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-fno-lto>
        $<$<CXX_COMPILER_ID:MSVC>:/GL->)
    set_target_properties(steer_compiled_probe PROPERTIES EXPORT_COMPILE_COMMANDS OFF UNITY_BUILD OFF CXX_SCAN_FOR_MODULES OFF)

    set(name steer_settings_$<CONFIG>.hpp)
    set(header ${folder}/${name})
    set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/write_compiled_settings.cmake)
    add_custom_command(OUTPUT ${header}
        COMMAND ${CMAKE_COMMAND} -DPROBE=$<TARGET_OBJECTS:steer_compiled_probe> -DHEADER=${header} -P ${script}
        DEPENDS steer_compiled_probe $<TARGET_OBJECTS:steer_compiled_probe> ${script}
        VERBATIM)
    target_sources(steer_compiled PRIVATE ${header})
    target_include_directories(steer_compiled SYSTEM PUBLIC ${folder})
    target_compile_definitions(steer_compiled PUBLIC STEER_COMPILED_SETTINGS="${name}")
endfunction()

function(steer_add_compiled source_folder)
    file(GLOB sources ${source_folder}/*.cpp)
    add_library(steer_compiled STATIC EXCLUDE_FROM_ALL ${sources})
    # It cannot know whether the game wants the same bits everywhere, or is a shared library, so it allows for both.
    # It takes only the flags of steer::deterministic, since that target also refuses some compilers.
    target_link_libraries(steer_compiled PUBLIC steer::steer)
    steer_deterministic_flags(deterministic_flags)
    target_compile_options(steer_compiled PRIVATE ${deterministic_flags})
    set_target_properties(steer_compiled PROPERTIES POSITION_INDEPENDENT_CODE ON UNITY_BUILD OFF CXX_SCAN_FOR_MODULES OFF)
    target_compile_options(steer_compiled PRIVATE $<$<CXX_COMPILER_ID:MSVC>:/bigobj>)
    steer_add_settings_header(${CMAKE_CURRENT_BINARY_DIR}/steer_compiled)
endfunction()
