# Turns the `cpp` blocks of a Markdown page into tests; docs/building.md has the rules.
# C++ is full of semicolons, so the code is always quoted here and never put in a list.

function(steer_doc_program name code)
    set(source ${CMAKE_CURRENT_BINARY_DIR}/docs/${name}.cpp)
    # An unchanged program keeps its timestamp, so editing prose rebuilds nothing.
    file(WRITE ${source}.new "${code}")
    file(COPY_FILE ${source}.new ${source} ONLY_IF_DIFFERENT)

    add_executable(doc_${name} ${source})
    set_target_properties(doc_${name} PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
    target_link_libraries(doc_${name} PRIVATE steer::steer Threads::Threads)
    # They run briefly, so optimizing would cost more than it saves.
    target_compile_options(doc_${name} PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-O0> ${ARGN})
    add_test(NAME doc.${name} COMMAND doc_${name})
endfunction()

function(steer_test_page page)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page})
    cmake_path(GET page STEM name)
    string(MAKE_C_IDENTIFIER ${name} name)
    file(READ ${page} rest)

    set(includes "#include <steer/steer.hpp>\n")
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
        steer_doc_program(${name} "${includes}\nint main() {\n${body}}\n"
            $<IF:$<BOOL:${MSVC}>,/wd4189,-Wno-unused-variable>
            $<$<NOT:$<BOOL:${MSVC}>>:-Wno-unused-but-set-variable>)
    endif()
endfunction()
