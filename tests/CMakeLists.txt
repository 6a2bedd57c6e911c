# Every folder below that has a CMakeLists.txt mirrors a folder of src/, apart from support/, bench/, e2e/ and fuzz/.

# Catch2 is compiled from its single file, with this build's compiler and standard library.
dc_source_library(catch2 catch2 extras)
set(catch2_source "${catch2_SOURCE_DIR}/extras/catch_amalgamated.cpp")
add_library(test_main OBJECT support/main.cpp "${catch2_source}")
target_compile_options(test_main PRIVATE ${unoptimized})
target_link_libraries(test_main PUBLIC test_support)
# ThreadSanitizer stays on, since the linker may take this file's copy of std::shared_ptr's code for the whole program.
set_source_files_properties("${catch2_source}" PROPERTIES SKIP_PRECOMPILE_HEADERS ON
    COMPILE_DEFINITIONS CATCH_AMALGAMATED_CUSTOM_MAIN COMPILE_OPTIONS "$<${gnu_like}:-g0;-fno-sanitize=address,undefined>")

# MinGW's own linker takes minutes over the thousands of sections in unoptimised code, and LLVM's takes a second. Debian's
# MinGW ignores -fuse-ld, so a specs file names the linker. The released programs are linked by MinGW's.
find_program(LLD ld.lld HINTS /usr/lib/llvm-19/bin)
if(MINGW AND CMAKE_CROSSCOMPILING AND LLD)
    file(CONFIGURE OUTPUT lld.specs CONTENT "*linker:\n${LLD}\n\n")
    target_link_options(test_main INTERFACE "-specs=${CMAKE_CURRENT_BINARY_DIR}/lld.specs" -fno-use-linker-plugin)
endif()

dc_precompiled(precompiled_tests catch_amalgamated.hpp)
target_compile_options(precompiled_tests PRIVATE ${unoptimized})
target_link_libraries(precompiled_tests PRIVATE test_support)
dc_reuse_precompiled(test_main precompiled_tests)
target_link_options(test_main INTERFACE ${test_link_options})

add_executable(unit_tests)
target_link_libraries(unit_tests PRIVATE test_main)
set_target_properties(unit_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/test-bin")

# What the end-to-end tests start, beside the released programs.
add_custom_target(e2e_programs)

file(GLOB_RECURSE lists CONFIGURE_DEPENDS "*/CMakeLists.txt")
foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    if(NOT folder STREQUAL CMAKE_CURRENT_SOURCE_DIR)
        add_subdirectory("${folder}")
    endif()
endforeach()
