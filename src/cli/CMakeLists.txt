# All but main() is a library, for the tests.
dc_library(cli sources smash)
get_target_property(sources cli SOURCES)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
set_target_properties(cli PROPERTIES SOURCES "${sources}")

add_executable(desktop-crash main.cpp)
dc_strict(desktop-crash)
target_link_libraries(desktop-crash PRIVATE cli)
dc_keep_symbols(desktop-crash)
add_dependencies(programs desktop-crash)
dc_resources(desktop-crash cli)
