# Every folder below that has a CMakeLists.txt mirrors a folder of src/, apart from support/, bench/, e2e/ and fuzz/.
add_library(test_main OBJECT support/main.cpp)
target_compile_options(test_main PRIVATE ${unoptimized})
target_link_libraries(test_main PUBLIC test_support)

dc_precompiled(precompiled_tests catch_amalgamated.hpp)
target_compile_options(precompiled_tests PRIVATE ${unoptimized})
target_link_libraries(precompiled_tests PRIVATE test_support)
dc_reuse_precompiled(test_main precompiled_tests)

add_executable(unit_tests)
target_link_libraries(unit_tests PRIVATE test_main)
set_target_properties(unit_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/test-bin")

# What the end-to-end tests start, beside the released programs.
add_custom_target(e2e_programs)

file(GLOB_RECURSE lists CONFIGURE_DEPENDS "*/CMakeLists.txt")
foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    if(NOT folder STREQUAL CMAKE_CURRENT_SOURCE_DIR)
        add_subdirectory("${folder}")
    endif()
endforeach()
