# cmake -DSIM=program -DWORK=folder -P check_saved_crowd.cmake: checks the crowd sim's --save and --load.
file(REMOVE_RECURSE ${WORK})
file(MAKE_DIRECTORY ${WORK})

function(play)
    execute_process(COMMAND ${SIM} --headless ${ARGN} WORKING_DIRECTORY ${WORK} OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
endfunction()

function(expect_refusal cause)
    execute_process(COMMAND ${SIM} --headless --steps 1 ${ARGN} WORKING_DIRECTORY ${WORK}
        RESULT_VARIABLE status ERROR_VARIABLE error)
    if(NOT status EQUAL 1 OR NOT error MATCHES "${cause}")
        message(SEND_ERROR "${ARGN}: expected '${cause}', got status ${status} and: ${error}")
    endif()
endfunction()

# A run in two halves ends as one that is played through.
foreach(scene bridge door_two_way)
    play(--scene ${scene} --steps 12 --save whole)
    play(--scene ${scene} --steps 5 --save halves)
    play(--scene ${scene} --steps 7 --load halves --save halves)
    file(SHA256 ${WORK}/whole whole)
    file(SHA256 ${WORK}/halves halves)
    if(NOT whole STREQUAL halves)
        message(SEND_ERROR "${scene} goes on differently from a save")
    endif()
endforeach()

file(WRITE ${WORK}/empty "")
file(WRITE ${WORK}/notes "These are not the bytes of a crowd.")
expect_refusal("another scene" --scene head_on --load whole)
expect_refusal("cut short" --load empty)
expect_refusal("not a file that --save wrote" --load notes)
expect_refusal("no such file" --load missing)
expect_refusal("cannot be written" --save missing/file)
expect_refusal("also given" --scene door_two_way --load whole --trace whole)
