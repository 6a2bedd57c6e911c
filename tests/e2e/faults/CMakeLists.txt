# The saver with means of breaking it. They are all in this folder, so none reaches the released file.
if(WIN32)
    dc_saver(FaultyCrash "${CMAKE_CURRENT_SOURCE_DIR}")
    target_include_directories(FaultyCrash PRIVATE "${PROJECT_SOURCE_DIR}/tests")
    set_target_properties(FaultyCrash PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/test-bin")
    add_dependencies(e2e_programs FaultyCrash)
endif()
