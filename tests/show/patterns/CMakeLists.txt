dc_tests(show_patterns show)
if(NOT CMAKE_CXX_FLAGS_RELEASE MATCHES "sanitize")
    add_test(NAME show_fine COMMAND unit_tests "[.fine]")
endif()

add_custom_target(pose_hashes COMMAND test_show_patterns "[.write-hashes]"
                  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}" VERBATIM)
