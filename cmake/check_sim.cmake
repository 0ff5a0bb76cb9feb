# cmake -DSIM=program -P check_sim.cmake: checks the command line that all sims share.

# Runs the sim with its output piped, and matches the exit status and both streams against patterns.
function(expect flags status_pattern output_pattern error_pattern)
    execute_process(COMMAND ${SIM} ${flags} TIMEOUT 120
        RESULT_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE error)
    if(NOT status MATCHES "^${status_pattern}$" OR NOT output MATCHES "^${output_pattern}$"
       OR NOT error MATCHES "^${error_pattern}$")
        list(JOIN flags " " flags)
        message(SEND_ERROR "${SIM} ${flags}\nstatus: ${status}\nstdout: ${output}\nstderr: ${error}")
    endif()
endfunction()

string(ASCII 27 escape)
set(one_line "[^\n]+\n")
set(plain_frame_and_summary "[^${escape}]+\n${one_line}")

expect("--headless;--steps;5" 0 "${one_line}" "")
expect("--steps;5" 0 "${plain_frame_and_summary}" "")
expect("--help" 0 ".*--steps.*" "")
# A crash is reported in words, so it does not pass for a refusal.
expect("--no-such-flag" "[1-9][0-9]*" "" "[^\n]*--no-such-flag[^\n]*\n")
