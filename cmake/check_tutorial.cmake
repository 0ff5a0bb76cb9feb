# cmake -DPAGES=program -DOUT=folder -P check_tutorial.cmake: runs the code of docs/tutorial.md in an empty folder,
# and checks that it draws the pictures that the page shows.

file(REMOVE_RECURSE ${OUT})
file(MAKE_DIRECTORY ${OUT})
execute_process(COMMAND ${PAGES} --test-case=tutorial WORKING_DIRECTORY ${OUT} COMMAND_ERROR_IS_FATAL ANY)

set(shown ${CMAKE_CURRENT_LIST_DIR}/../docs/images/tutorial)
file(GLOB drawn_names RELATIVE ${OUT} ${OUT}/*.svg)
file(GLOB shown_names RELATIVE ${shown} ${shown}/*.svg)
set(names ${drawn_names} ${shown_names})
list(REMOVE_DUPLICATES names)
foreach(name IN LISTS names)
    execute_process(COMMAND ${CMAKE_COMMAND} -E compare_files --ignore-eol ${OUT}/${name} ${shown}/${name}
        RESULT_VARIABLE differs)
    if(differs)
        message(SEND_ERROR "docs/images/tutorial/${name} is not what the tutorial draws; "
            "run 'docs/tools/pictures tutorial', and look at the result")
    endif()
endforeach()
