# Builds and runs consumer/ in a temporary folder, which is kept if the test fails.
# CMakeLists.txt beside this file passes the arguments.
cmake_minimum_required(VERSION 3.21...4.0)

function(run)
    execute_process(COMMAND ${ARGN} COMMAND_ECHO STDOUT COMMAND_ERROR_IS_FATAL ANY)
endfunction()

# Makes a copy of glm that tells the consumer's program which copy it is.
function(copy_glm name)
    file(COPY ${GLM_HEADERS}/glm DESTINATION ${work}/${name}_glm NO_SOURCE_PERMISSIONS)
    file(APPEND ${work}/${name}_glm/glm/glm.hpp "\n#define WHICH_GLM \"${name}\"\n")
endfunction()

set(temp $ENV{TMPDIR} $ENV{TEMP} /tmp)
list(GET temp 0 temp)
string(RANDOM LENGTH 12 suffix)
file(TO_CMAKE_PATH "${temp}/steer-package-${suffix}" work)

# A copy of the working tree, so that uncommitted files count and a tarball works.
foreach(entry CMakeLists.txt LICENSE cmake examples include src tests)
    file(COPY ${STEER_DIR}/${entry} DESTINATION ${work}/steer PATTERN node_modules EXCLUDE)
endforeach()
file(COPY ${CMAKE_CURRENT_LIST_DIR}/consumer DESTINATION ${work})

# Every glm of lower rank than the expected one is on offer too, to prove the order of choice.
copy_glm(own)
copy_glm(installed)
copy_glm(fetched)
file(WRITE ${work}/installed_glm/glmConfig.cmake [[
    add_library(glm::glm INTERFACE IMPORTED)
    target_include_directories(glm::glm INTERFACE "${CMAKE_CURRENT_LIST_DIR}")
]])
set(configure ${CMAKE_COMMAND} -G ${GENERATOR} -DCMAKE_CXX_COMPILER=${COMPILER} --no-warn-unused-cli
    -Dglm_DIR=${work}/installed_glm -DFETCHCONTENT_SOURCE_DIR_GLM=${work}/fetched_glm)
set(hide_installed_glm -DCMAKE_DISABLE_FIND_PACKAGE_glm=ON)

if(WAY STREQUAL "fetch_content")
    # Inside a git hook these point at the real repository.
    unset(ENV{GIT_DIR})
    unset(ENV{GIT_INDEX_FILE})
    unset(ENV{GIT_WORK_TREE})
    set(git git -C ${work}/steer -c user.name=test -c user.email=test@example.com -c commit.gpgsign=false)
    run(${git} init --quiet)
    run(${git} add .)
    run(${git} commit --quiet --no-verify --message "Test")
    run(${git} branch under-test)
elseif(WAY STREQUAL "find_package")
    # Installing with a fetched glm is the case in which glm could leak into the prefix.
    run(${configure} -S ${work}/steer -B ${work}/steer-build ${hide_installed_glm}
        -DSTEER_BUILD_TESTS=OFF -DSTEER_BUILD_EXAMPLES=OFF)
    run(${CMAKE_COMMAND} --install ${work}/steer-build --prefix ${work}/staging)
    file(GLOB_RECURSE strays RELATIVE ${work}/staging ${work}/staging/*)
    list(FILTER strays EXCLUDE REGEX "^(include|share/cmake|share/doc)/steer/")
    if(strays)
        message(FATAL_ERROR "steer installed files that are not its own: ${strays}")
    endif()
    # The package must survive being moved, and must not lean on its sources.
    file(RENAME ${work}/staging ${work}/prefix)
    file(REMOVE_RECURSE ${work}/steer ${work}/steer-build)
endif()

if(GLM STREQUAL "fetched")
    list(APPEND configure ${hide_installed_glm})
endif()
if(COMPILED)
    list(APPEND configure -DSTEER_SOURCE=${STEER_DIR})
endif()
if(COMPILED STREQUAL "lockstep")
    list(APPEND configure -DLOCKSTEP=ON "-DCMAKE_CXX_FLAGS=-O2 -march=native -ffp-contract=fast")
endif()
run(${configure} -S ${work}/consumer -B ${work}/build -DCMAKE_PREFIX_PATH=${work}/prefix
    -DWORK=${work} -DVERSION=${VERSION} -DWAY=${WAY} -DGLM=${GLM} -DOWN_GLM_TARGET=${OWN_GLM_TARGET})
run(${CMAKE_COMMAND} --build ${work}/build --config Debug)
run(${CMAKE_CTEST_COMMAND} --test-dir ${work}/build -C Debug --output-on-failure --no-tests=error)

file(GLOB_RECURSE libraries ${work}/build/*steer_compiled.a ${work}/build/*steer_compiled.lib)
if(libraries AND NOT COMPILED)
    message(FATAL_ERROR "steer built a library that nothing links: ${libraries}")
endif()

run(${CMAKE_COMMAND} --install ${work}/build --config Debug --prefix ${work}/game)
if(EXISTS ${work}/game)
    message(FATAL_ERROR "steer added files to the consumer's install, in ${work}/game")
endif()

file(REMOVE_RECURSE ${work})
