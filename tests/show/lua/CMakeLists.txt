dc_tests(show_lua show)

# The guide is compiled in, so that its examples can be run on any PC.
set(guide "${PROJECT_SOURCE_DIR}/docs/patterns.md")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${guide}")
file(READ "${guide}" text)
file(CONFIGURE OUTPUT generated/pattern_guide.inc CONTENT "R\"guide(@text@)guide\"\n" @ONLY)
target_include_directories(show_lua_tests PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")

# The sources are the same in every build, so one check serves.
if(NOT WIN32)
    add_test(NAME show_lua_metering
             COMMAND python3 "${CMAKE_CURRENT_SOURCE_DIR}/check_metering.py" "$<TARGET_PROPERTY:lua_source,INTERFACE_INCLUDE_DIRECTORIES>"
                     "${CMAKE_CXX_COMPILER}" -std=c++20 "-I$<JOIN:$<TARGET_PROPERTY:lua,INCLUDE_DIRECTORIES>,;-I>"
                     "${PROJECT_SOURCE_DIR}/src/show/patterns/lua/interpreter/metered_lua.cc"
             COMMAND_EXPAND_LISTS)
endif()
