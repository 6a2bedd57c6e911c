# Parsing the standard library, GLM and Catch2 is most of the time that a small unit takes, so it is done once a build.
# The lint turns this off, and so finds a missing include.

# dc_precompiled(NAME HEADER...): a target whose precompiled header others reuse.
function(dc_precompiled name)
    file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/${name}.cpp" CONTENT "")
    add_library(${name} OBJECT EXCLUDE_FROM_ALL "${PROJECT_BINARY_DIR}/${name}.cpp")
    target_link_libraries(${name} PRIVATE headers)
    set(headers algorithm array atomic chrono cmath condition_variable deque filesystem functional map memory mutex numeric
                optional ranges span sstream stdexcept string string_view thread variant vector
                glm/glm.hpp glm/gtc/quaternion.hpp ${ARGN})
    list(TRANSFORM headers REPLACE ".+" "<\\0>")
    target_precompile_headers(${name} PRIVATE ${headers})
endfunction()

function(dc_reuse_precompiled target name)
    if(DC_PRECOMPILE)
        set_target_properties(${target} PROPERTIES PRECOMPILE_HEADERS_REUSE_FROM ${name})
    endif()
endfunction()

# GCC quietly reads the plain headers for a file whose options do not suit the precompiled one. Clang stops, so such a
# file needs SKIP_PRECOMPILE_HEADERS.
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:SHELL:-Xclang -fno-pch-timestamp>") # so that ccache can keep the header
elseif(NOT CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    set(DC_PRECOMPILE OFF)
endif()
set(CMAKE_CXX_COMPILE_OPTIONS_INVALID_PCH "")

dc_precompiled(precompiled_code)
dc_strict(precompiled_code) # -Wpedantic changes the predefined macros
