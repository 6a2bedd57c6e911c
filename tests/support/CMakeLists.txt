# Catch2 is compiled from its single file, with this build's compiler and standard library.
dc_source_library(catch2 catch2 extras SOURCES extras/catch_amalgamated.cpp)
target_compile_definitions(catch2 PUBLIC CATCH_CONFIG_FAST_COMPILE PRIVATE CATCH_AMALGAMATED_CUSTOM_MAIN)
target_compile_options(catch2 PRIVATE "$<${gnu_like}:-O0;-g0;-fno-sanitize=all>")

add_library(test_support INTERFACE)
target_include_directories(test_support INTERFACE "${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(test_support INTERFACE catch2 headers)
