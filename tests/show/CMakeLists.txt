dc_tests(show show render_soft)

# Every library of these folders decides where cuboids go.
foreach(folder show physics)
    get_directory_property(targets DIRECTORY "${PROJECT_SOURCE_DIR}/src/${folder}" BUILDSYSTEM_TARGETS)
    list(TRANSFORM targets REPLACE ".+" "$<TARGET_FILE:\\0>")
    list(APPEND libraries ${targets})
endforeach()
add_test(NAME show_no_libm COMMAND "${CMAKE_COMMAND}" "-DNM=${CMAKE_NM}" "-DLIBRARIES=${libraries}"
                                   -P "${CMAKE_CURRENT_SOURCE_DIR}/no_libm.cmake")
