# cmake -DFIRST=command -DSECOND=command -P check_same_output.cmake: both must succeed and print the same.
execute_process(COMMAND ${FIRST} OUTPUT_VARIABLE first COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${SECOND} OUTPUT_VARIABLE second COMMAND_ERROR_IS_FATAL ANY)
if(first STREQUAL "" OR NOT first STREQUAL second)
    message(FATAL_ERROR "${FIRST} printed\n${first}\n${SECOND} printed\n${second}")
endif()
