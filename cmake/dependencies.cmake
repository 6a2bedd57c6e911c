# Defines a target for each library: `headers` (GLM and stb), `glad`, `glfw`, `jpeg`, `json`, `lcms2`, `webp`, `xml`,
# `miniaudio` and `lua_source`, and on Linux `pango`. Catch2, Bullet and CLI11 are found in tests/, so a build without
# tests needs none of them.
include("${CMAKE_CURRENT_LIST_DIR}/sources.cmake")

find_package(Threads REQUIRED)

# Libraries of headers serve any system, so a cross build takes them from the host too. The host's include folder must
# stay off a cross compiler's path, so each library's folder is linked into one of our own.
add_library(headers INTERFACE)
set(own_includes "${PROJECT_BINARY_DIR}/deps/include")
file(MAKE_DIRECTORY "${own_includes}")
target_include_directories(headers SYSTEM INTERFACE "${own_includes}")

function(dc_add_headers folder)
    if(CMAKE_CROSSCOMPILING)
        file(CREATE_LINK "${${folder}_INCLUDE_DIR}/${folder}" "${own_includes}/${folder}" SYMBOLIC)
    else()
        target_include_directories(headers SYSTEM INTERFACE "${${folder}_INCLUDE_DIR}")
    endif()
endfunction()

find_path(glm_INCLUDE_DIR glm/glm.hpp REQUIRED)
dc_add_headers(glm)
find_path(stb_INCLUDE_DIR stb/stb_image_resize.h)
if(stb_INCLUDE_DIR)
    dc_add_headers(stb)
else()
    # MSYS2's package leaves out the resizer, which stb has moved to deprecated/.
    dc_fetch(stb)
    file(COPY "${stb_SOURCE_DIR}/stb_image.h" "${stb_SOURCE_DIR}/stb_image_write.h"
              "${stb_SOURCE_DIR}/deprecated/stb_image_resize.h" DESTINATION "${own_includes}/stb")
endif()

find_program(GLAD glad REQUIRED)
set(glad_root "${PROJECT_BINARY_DIR}/deps/glad")
if(NOT EXISTS "${glad_root}/src/gl.c")
    execute_process(
        COMMAND "${GLAD}" --quiet --reproducible --api gl:core=3.3 --out-path "${glad_root}"
                --extensions GL_EXT_texture_filter_anisotropic,GL_ARB_robustness c
        COMMAND_ERROR_IS_FATAL ANY)
endif()
add_library(glad STATIC "${glad_root}/src/gl.c")
target_include_directories(glad SYSTEM PUBLIC "${glad_root}/include")

# Lua comes from source in every build, so that a script meets the same one everywhere. src/show compiles it.
dc_source_library(lua_source lua src)

# Debian 12 has no package of it. It loads the system's sound libraries when it runs, and only its output is used.
dc_source_library(miniaudio miniaudio . SOURCES miniaudio.c)
target_compile_definitions(miniaudio PUBLIC MA_NO_DECODING MA_NO_ENCODING MA_NO_GENERATION MA_NO_ENGINE MA_NO_NODE_GRAPH
    MA_NO_RESOURCE_MANAGER MA_ENABLE_ONLY_SPECIFIC_BACKENDS MA_ENABLE_WASAPI MA_ENABLE_PULSEAUDIO MA_ENABLE_ALSA)
target_link_libraries(miniaudio PUBLIC Threads::Threads ${CMAKE_DL_LIBS})

if(WIN32)
    # The .scr is a single file, so it links its libraries statically, and they are built from source.
    dc_source_library(json nlohmann-json single_include)
    dc_source_library(lcms2 lcms2 include SOURCES src/*.c)
    dc_source_library(xml pugixml src SOURCES src/pugixml.cpp)
    # The decoder and the reader of chunks, for SSE2.
    dc_source_library(webp libwebp src SOURCES src/dec/*.c src/demux/*.c src/dsp/*.c src/utils/*.c
                      EXCEPT "[/_]enc|cost|ssim|writer|levels_utils|_mips|_msa|_neon|_sse41|_avx2")

    dc_fetch(glfw)
    foreach(option GLFW_BUILD_DOCS GLFW_BUILD_EXAMPLES GLFW_BUILD_TESTS GLFW_INSTALL)
        set(${option} OFF CACHE BOOL "")
    endforeach()
    add_subdirectory("${glfw_SOURCE_DIR}" deps/glfw EXCLUDE_FROM_ALL SYSTEM)

    # libjpeg-turbo's build must be a project of its own. Each source folder gets its own build, so that a new pin works.
    dc_fetch(libjpeg-turbo)
    include(ExternalProject)
    cmake_path(GET libjpeg-turbo_SOURCE_DIR FILENAME jpeg_folder)
    set(jpeg_build "${PROJECT_BINARY_DIR}/deps/${jpeg_folder}")
    ExternalProject_Add(jpeg_build
        SOURCE_DIR "${libjpeg-turbo_SOURCE_DIR}" BINARY_DIR "${jpeg_build}" PREFIX "${jpeg_build}-steps"
        CMAKE_ARGS "-DCMAKE_TOOLCHAIN_FILE=${CMAKE_TOOLCHAIN_FILE}" "-DCMAKE_C_COMPILER_LAUNCHER=${CMAKE_C_COMPILER_LAUNCHER}"
                   "-DCMAKE_INSTALL_PREFIX=${jpeg_build}" # never used, but its default is no path on Linux
                   -DCMAKE_BUILD_TYPE=Release -DENABLE_SHARED=OFF -DWITH_TURBOJPEG=OFF -DWITH_TOOLS=OFF -DWITH_TESTS=OFF
                   -DWITH_ARITH_DEC=ON -DREQUIRE_SIMD=ON
        BUILD_COMMAND "${CMAKE_COMMAND}" --build . --target jpeg-static
        BUILD_BYPRODUCTS "${jpeg_build}/libjpeg.a"
        INSTALL_COMMAND "" EXCLUDE_FROM_ALL ON LOG_CONFIGURE ON LOG_BUILD ON LOG_OUTPUT_ON_FAILURE ON)
    add_library(jpeg INTERFACE)
    add_dependencies(jpeg jpeg_build)
    target_include_directories(jpeg SYSTEM INTERFACE "${libjpeg-turbo_SOURCE_DIR}/src" "${jpeg_build}")
    target_link_libraries(jpeg INTERFACE "${jpeg_build}/libjpeg.a")
else()
    # dc_package(TARGET PACKAGE IMPORTED_TARGET): a library that CMake can find, under our name for it.
    function(dc_package target package imported)
        find_package(${package} REQUIRED)
        add_library(${target} INTERFACE)
        target_link_libraries(${target} INTERFACE ${imported})
    endfunction()

    # dc_system_library(TARGET HEADER LIBRARY...): one whose package has no CMake file on Debian 12.
    function(dc_system_library target header)
        add_library(${target} INTERFACE)
        find_path(${target}_INCLUDE_DIR "${header}" REQUIRED)
        target_include_directories(${target} SYSTEM INTERFACE "${${target}_INCLUDE_DIR}")
        foreach(library IN LISTS ARGN)
            find_library(${library}_LIBRARY ${library} REQUIRED)
            target_link_libraries(${target} INTERFACE "${${library}_LIBRARY}")
        endforeach()
    endfunction()

    find_package(glfw3 3.3 REQUIRED)
    dc_package(jpeg JPEG JPEG::JPEG)
    dc_package(json nlohmann_json nlohmann_json::nlohmann_json)
    dc_package(xml pugixml pugixml::pugixml)
    find_package(PkgConfig REQUIRED)
    pkg_check_modules(pangocairo REQUIRED IMPORTED_TARGET pangocairo)
    # Its -pthread changes nothing on a current C library, but Clang would refuse the precompiled header for it.
    set_target_properties(PkgConfig::pangocairo PROPERTIES INTERFACE_COMPILE_OPTIONS "")
    add_library(pango INTERFACE)
    target_link_libraries(pango INTERFACE PkgConfig::pangocairo)
    dc_system_library(lcms2 lcms2.h lcms2)
    dc_system_library(webp webp/demux.h webpdemux webp)
endif()
target_compile_definitions(lcms2 INTERFACE CMS_NO_REGISTER_KEYWORD)
