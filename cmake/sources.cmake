# Gets the source of the libraries that are pinned in sources.txt.
include(FetchContent)

set(DC_PINS "${CMAKE_CURRENT_LIST_DIR}/sources.txt")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${DC_PINS}")

# Where scripts/supply-sources.sh unpacks archives.
set(DC_SUPPLIED "${PROJECT_SOURCE_DIR}/build/sources")
if(DEFINED ENV{DC_SOURCE_CACHE})
    file(TO_CMAKE_PATH "$ENV{DC_SOURCE_CACHE}" DC_SUPPLIED)
endif()

# The licences of the fetched libraries are gathered in this file, which installer/package.sh ships.
set(DC_LICENCES "${PROJECT_BINARY_DIR}/source-licences.txt")
file(WRITE "${DC_LICENCES}" "")

# dc_fetch(NAME): sets NAME_SOURCE_DIR to the unpacked archive. The library's own CMakeLists.txt is not run.
function(dc_fetch name)
    file(STRINGS "${DC_PINS}" pin REGEX "^${name} ")
    if(NOT pin)
        message(FATAL_ERROR "${name} is not pinned in ${DC_PINS}.")
    endif()
    string(REGEX REPLACE " +" ";" pin "${pin}")
    list(POP_FRONT pin name checksum url debian)
    list(REMOVE_ITEM pin "-")

    string(SUBSTRING "${checksum}" 0 8 short)
    set(${name}_SOURCE_DIR "${DC_SUPPLIED}/${name}-${short}")
    if(NOT IS_DIRECTORY "${${name}_SOURCE_DIR}")
        message(STATUS "Getting ${name} from ${url} (without the internet, run scripts/supply-sources.sh first)")
        FetchContent_Declare(${name} URL "${url}" URL_HASH "SHA256=${checksum}" INACTIVITY_TIMEOUT 30
                             SOURCE_SUBDIR no-such-folder)
        FetchContent_MakeAvailable(${name})
    endif()
    set(${name}_SOURCE_DIR "${${name}_SOURCE_DIR}" CACHE INTERNAL "")

    foreach(licence IN LISTS pin)
        file(READ "${${name}_SOURCE_DIR}/${licence}" text)
        # Of a header, only the last comment is the licence.
        if(licence MATCHES "\\.h$")
            string(REGEX REPLACE ".*\n/\\*+\n(.*)\n\\*+/.*" "\\1\n" text "${text}")
        endif()
        file(APPEND "${DC_LICENCES}" "\n\n======== ${name} ========\n\n${text}")
    endforeach()
endfunction()

# dc_source_library(TARGET NAME INCLUDE_FOLDER [SOURCES GLOB... [EXCEPT REGEX]]): a pinned library as a target, which is
# built only if something links it. Paths start at the archive's root. Without SOURCES it is a library of headers.
function(dc_source_library target name include_folder)
    cmake_parse_arguments(PARSE_ARGV 3 arg "" EXCEPT SOURCES)
    dc_fetch(${name})
    set(root "${${name}_SOURCE_DIR}")
    if(arg_SOURCES)
        list(TRANSFORM arg_SOURCES PREPEND "${root}/")
        file(GLOB sources RELATIVE "${root}" ${arg_SOURCES})
        if(arg_EXCEPT)
            list(FILTER sources EXCLUDE REGEX "${arg_EXCEPT}")
        endif()
        list(TRANSFORM sources PREPEND "${root}/")
        add_library(${target} STATIC EXCLUDE_FROM_ALL ${sources})
        target_include_directories(${target} SYSTEM PRIVATE "${root}" "${root}/${include_folder}")
    else()
        add_library(${target} INTERFACE)
    endif()
    target_include_directories(${target} SYSTEM INTERFACE "${root}/${include_folder}")
endfunction()
