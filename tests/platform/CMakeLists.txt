dc_tests(platform platform)

add_executable(echo_child echo_child/echo_child.cpp)
target_link_libraries(echo_child PRIVATE platform)
set_target_properties(echo_child PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/test-bin")
# On Windows it is found beside the tests, since they are also run on another PC.
target_compile_definitions(platform_tests PRIVATE
    DC_ECHO_CHILD="$<IF:$<PLATFORM_ID:Windows>,$<TARGET_FILE_NAME:echo_child>,$<TARGET_FILE:echo_child>>")
add_dependencies(platform_tests echo_child)
add_dependencies(e2e_programs test_platform)
