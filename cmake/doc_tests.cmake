# Turns the `cpp` blocks of a Markdown page into tests; CONTRIBUTING.md has the rules.
# C++ is full of semicolons, so the code is always quoted here and never put in a list.

# Writes `code` to the file NAME.cpp, and sets `source` to its path.
function(steer_doc_source name code)
    set(source ${CMAKE_CURRENT_BINARY_DIR}/docs/${name}.cpp)
    # An unchanged file keeps its timestamp, so editing prose rebuilds nothing.
    file(WRITE ${source}.new "${code}")
    file(COPY_FILE ${source}.new ${source} ONLY_IF_DIFFERENT)
    set(source ${source} PARENT_SCOPE)
endfunction()

function(steer_doc_program name code)
    steer_doc_source(${name} "${code}")
    add_executable(doc_${name} ${source})
    set_target_properties(doc_${name} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
    target_link_libraries(doc_${name} PRIVATE ${steer_library} Threads::Threads)
    steer_runs_briefly(doc_${name})
endfunction()

# Each page's loose blocks become one test case of this program. A unity build then reads steer.hpp and
# instantiates its templates once for all pages.
add_executable(doc_pages)
set_target_properties(doc_pages PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
target_link_libraries(doc_pages PRIVATE steer_test_main)
target_compile_options(doc_pages PRIVATE
    $<IF:$<BOOL:${MSVC}>,/wd4189,-Wno-unused-variable>
    $<$<NOT:$<BOOL:${MSVC}>>:-Wno-unused-but-set-variable>)
steer_runs_briefly(doc_pages)

function(steer_test_page page)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page})
    cmake_path(GET page STEM name)
    string(MAKE_C_IDENTIFIER ${name} name)
    file(READ ${page} rest)

    set(includes "#include <doctest/doctest.h>\n#include <steer/steer.hpp>\n")
    foreach(header algorithm array cassert cmath cstddef cstdint cstdio functional iostream numbers optional
            span string thread vector)
        string(APPEND includes "#include <${header}>\n")
    endforeach()
    set(body "")
    set(programs 0)
    set(read "")

    while(TRUE)
        string(FIND "${rest}" "```cpp\n" start)
        if(start EQUAL -1)
            break()
        endif()
        math(EXPR start "${start} + 7")
        string(SUBSTRING "${rest}" 0 ${start} skipped)
        string(SUBSTRING "${rest}" ${start} -1 rest)
        string(FIND "${rest}" "```" length)
        string(SUBSTRING "${rest}" 0 ${length} block)

        # Compiler errors then point at the page itself.
        string(APPEND read "${skipped}")
        string(REGEX REPLACE "[^\n]+" "" newlines "\n${read}")
        string(LENGTH "${newlines}" line)
        string(PREPEND block "#line ${line} \"${page}\"\n")

        if(block MATCHES "int main")
            math(EXPR programs "${programs} + 1")
            steer_doc_program(${name}_${programs} "${block}")
            add_test(NAME doc.${name}_${programs} COMMAND doc_${name}_${programs})
        else()
            set(include_line "#include *[<\"][^>\"]+[>\"]")
            string(REGEX MATCHALL "${include_line}" hoisted "${block}")
            list(JOIN hoisted "\n" hoisted)
            string(APPEND includes "${hoisted}\n")
            string(REGEX REPLACE "${include_line}" "" block "${block}")
            string(APPEND body "${block}")
        endif()
    endwhile()

    if(NOT body STREQUAL "")
        steer_doc_source(${name} "${includes}\nTEST_CASE(\"${name}\") {\n${body}}\n")
        target_sources(doc_pages PRIVATE ${source})
        if(name STREQUAL "tutorial")
            add_test(NAME doc.tutorial COMMAND ${CMAKE_COMMAND} -DPAGES=$<TARGET_FILE:doc_pages>
                -DOUT=${CMAKE_CURRENT_BINARY_DIR}/tutorial -P ${PROJECT_SOURCE_DIR}/cmake/check_tutorial.cmake)
            # The same code without the other pages, for docs/tools/pictures.
            add_executable(doc_tutorial EXCLUDE_FROM_ALL ${source})
            set_target_properties(doc_tutorial PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
            target_link_libraries(doc_tutorial PRIVATE steer_test_main)
            steer_runs_briefly(doc_tutorial)
        else()
            add_test(NAME doc.${name} COMMAND doc_pages --test-case=${name})
        endif()
    endif()
endfunction()
