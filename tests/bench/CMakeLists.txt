# The benchmarks run natively. Each *_command.cpp adds one subcommand.
if(WIN32)
    return()
endif()

add_executable(desktop-crash-bench)
dc_sources(desktop-crash-bench "${CMAKE_CURRENT_SOURCE_DIR}")
dc_strict(desktop-crash-bench)
# GCC 12 sees an uninitialized value in CLI11, where there is none.
target_compile_options(desktop-crash-bench PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
target_include_directories(desktop-crash-bench PRIVATE "${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(desktop-crash-bench PRIVATE cli physics_trial)
find_package(CLI11 REQUIRED)
target_link_libraries(desktop-crash-bench PRIVATE CLI11::CLI11)
find_package(Bullet REQUIRED)
target_include_directories(desktop-crash-bench SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
target_link_libraries(desktop-crash-bench PRIVATE ${BULLET_LIBRARIES})
add_dependencies(programs desktop-crash-bench)
