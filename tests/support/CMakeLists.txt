add_library(test_support INTERFACE)
target_include_directories(test_support INTERFACE "${PROJECT_SOURCE_DIR}/tests")
target_compile_definitions(test_support INTERFACE CATCH_CONFIG_FAST_COMPILE)
target_link_libraries(test_support INTERFACE catch2 headers)
