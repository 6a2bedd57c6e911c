# From the bottom up. Each library is one compile unit, and includes only from those before it.
function(show_part name folder)
    add_library(${name} STATIC)
    dc_sources(${name} ${folder})
    dc_strict(${name})
    target_link_libraries(${name} PUBLIC ${ARGN})
endfunction()

show_part(show_cues wall scene settings)
dc_sources(show_cues cues)
dc_sources(show_cues structures)
show_part(show_patterns patterns show_cues lua)
dc_sources(show_patterns patterns/lua)
show_part(show_simulation simulation show_cues physics)
# At -O2, GCC 12 sees an uninitialized value wherever a std::variant is swapped.
target_compile_options(show_simulation PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)

dc_library(show show_patterns show_simulation pictures scenery)
foreach(folder camera effects endings flashes)
    dc_sources(show ${folder})
endforeach()

add_library(lua STATIC patterns/lua/interpreter/metered_lua.cc patterns/lua/interpreter/number_text.cpp)
target_include_directories(lua SYSTEM PUBLIC "${CMAKE_CURRENT_BINARY_DIR}/generated")
target_compile_options(lua PRIVATE "$<${gnu_like}:-w;-fno-sanitize=all>")
target_link_libraries(lua PUBLIC lua_source PRIVATE base)

# The shipped scripts are compiled in. Editing one runs CMake again.
file(GLOB scripts CONFIGURE_DEPENDS patterns/scripts/*.lua)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${scripts} patterns/example.lua)
set(script_rows "")
foreach(script IN LISTS scripts)
    cmake_path(GET script STEM name)
    file(READ "${script}" text)
    string(APPEND script_rows "{\"${name}\", R\"lua(${text})lua\"},\n")
endforeach()
file(CONFIGURE OUTPUT generated/shipped_scripts.inc CONTENT "@script_rows@" @ONLY)
file(READ patterns/example.lua text)
file(CONFIGURE OUTPUT generated/example_script.inc CONTENT "R\"lua(@text@)lua\"\n" @ONLY)
