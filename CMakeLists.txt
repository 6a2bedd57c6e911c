cmake_minimum_required(VERSION 3.25)
project(DesktopCrash VERSION 1.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

# A launcher that is given replaces ccache, and may not cope with precompiled headers.
if(NOT CMAKE_CXX_COMPILER_LAUNCHER)
    option(DC_PRECOMPILE "Precompile the libraries' headers" ON)
    find_program(CCACHE ccache)
    if(CCACHE)
        set(CMAKE_C_COMPILER_LAUNCHER "${CCACHE}")
        # The first spares it a run of the preprocessor, and the second lets it cache precompiled headers.
        set(CMAKE_CXX_COMPILER_LAUNCHER
            "${CMAKE_COMMAND}" -E env CCACHE_DEPEND=1 CCACHE_SLOPPINESS=pch_defines,time_macros "${CCACHE}")
    endif()
endif()

# Guards the flags that only GCC and Clang take.
set(gnu_like "$<CXX_COMPILER_ID:GNU,Clang,AppleClang>")
set(unoptimized "$<${gnu_like}:-O0>")

include(CTest)
include(cmake/dependencies.cmake)
include(cmake/targets.cmake)
include(cmake/precompiled.cmake)

add_subdirectory(src)
if(BUILD_TESTING)
    add_subdirectory(tests)
endif()
