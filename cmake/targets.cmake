# One target a folder. Each compiles as one unit, which keeps a clean build and the lint short, so file-local names
# must differ within a folder.

set(DC_SEPARATE "" CACHE STRING "Targets to compile file by file, for quick rebuilds while working on them")
option(DC_WARNINGS_AS_ERRORS "Stop at a warning in the project's own code" ON)
set(DC_TEST_TAG "" CACHE STRING "If set, such as [threads], only the test cases with this tag are built and run")

add_compile_definitions(GLFW_INCLUDE_NONE)
# No fused multiply-add: it would make results depend on the instruction set.
add_compile_options("$<${gnu_like}:-ffp-contract=off;-fno-math-errno>")
# A unit is large, and GCC is quicker when it does not collect garbage below a gigabyte.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=1048576>)
# Clang 19 reports libstdc++ 12's own use of a deprecated function in every stable_sort.
add_compile_options($<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
if(WIN32)
    add_compile_definitions(UNICODE _UNICODE NOMINMAX WIN32_LEAN_AND_MEAN _WIN32_WINNT=0x0A00)
    add_link_options("$<${gnu_like}:-static;$<$<NOT:$<BOOL:$<TARGET_PROPERTY:DC_SYMBOLS>>>:-s>>")
endif()

# Gives `target` the .cpp files of `folder`. A file named *_avx2.cpp is compiled on its own, for AVX2.
function(dc_sources target folder)
    file(GLOB sources CONFIGURE_DEPENDS "${folder}/*.cpp")
    target_sources(${target} PRIVATE ${sources})
    dc_reuse_precompiled(${target} precompiled_code)
    if(NOT target IN_LIST DC_SEPARATE)
        set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
    endif()

    list(FILTER sources INCLUDE REGEX "_avx2\\.cpp$")
    # GCC can misalign 32-byte stack slots on Win64.
    set(avx2 $<IF:$<CXX_COMPILER_ID:MSVC>,/arch:AVX2,-mavx2>
             $<$<AND:$<BOOL:${MINGW}>,$<CXX_COMPILER_ID:GNU>>:-Wa,-muse-unaligned-vector-move>)
    set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS "${avx2}"
                                SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
endfunction()

function(dc_strict target)
    target_compile_options(${target} PRIVATE
        "$<$<COMPILE_LANG_AND_ID:CXX,GNU,Clang,AppleClang>:-Wall;-Wextra;-Wpedantic;-Wshadow;-Wconversion;-Wno-sign-conversion>"
        "$<$<COMPILE_LANG_AND_ID:CXX,GNU,Clang,AppleClang>:-Wold-style-cast;-Wnon-virtual-dtor;-Wno-missing-field-initializers>")
    set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR ${DC_WARNINGS_AS_ERRORS})
endfunction()

# Moves a released program's symbols into symbols/, where a logged crash offset can be looked up.
function(dc_keep_symbols target)
    if(NOT MINGW)
        return()
    endif()
    set_target_properties(${target} PROPERTIES DC_SYMBOLS ON)
    set(folder "${PROJECT_BINARY_DIR}/symbols")
    add_custom_command(TARGET ${target} POST_BUILD VERBATIM
        COMMAND "${CMAKE_COMMAND}" -E make_directory "${folder}"
        COMMAND "${CMAKE_OBJCOPY}" --only-keep-debug "$<TARGET_FILE:${target}>" "${folder}/$<TARGET_FILE_NAME:${target}>.debug"
        COMMAND "${CMAKE_STRIP}" "$<TARGET_FILE:${target}>")
endfunction()

# dc_library(NAME [DEPENDENCY...]): the current folder as a static library.
function(dc_library name)
    add_library(${name} STATIC)
    dc_sources(${name} "${CMAKE_CURRENT_SOURCE_DIR}")
    dc_strict(${name})
    target_link_libraries(${name} PUBLIC ${ARGN})
endfunction()

# dc_tests(NAME [DEPENDENCY...]): the current folder's Catch2 cases as the test NAME. All folders share the program
# unit_tests, since MinGW takes a quarter of a minute to link Catch2, so test files' names must differ across folders.
# The program test_NAME has this folder's cases alone, and is built only when asked for.
function(dc_tests name)
    add_library(${name}_tests OBJECT)
    dc_sources(${name}_tests "${CMAKE_CURRENT_SOURCE_DIR}")
    target_compile_options(${name}_tests PRIVATE ${unoptimized})
    target_link_libraries(${name}_tests PUBLIC test_support ${ARGN})
    dc_reuse_precompiled(${name}_tests precompiled_tests)
    add_executable(test_${name} EXCLUDE_FROM_ALL)
    target_link_libraries(test_${name} PRIVATE ${name}_tests test_main)
    set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/test-bin")

    file(GLOB files RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *_test.cpp)
    set(cases "")
    foreach(file IN LISTS files)
        if(DC_TEST_TAG)
            set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
            file(READ "${file}" text)
            string(FIND "${text}" "${DC_TEST_TAG}" found)
            if(found EQUAL -1)
                set_source_files_properties("${file}" PROPERTIES HEADER_FILE_ONLY ON)
                continue()
            endif()
        endif()
        cmake_path(GET file STEM stem)
        list(APPEND cases "[#${stem}]${DC_TEST_TAG}~[.]")
    endforeach()
    if(cases)
        list(JOIN cases "," cases)
        target_link_libraries(unit_tests PRIVATE ${name}_tests)
        add_test(NAME ${name} COMMAND unit_tests --filenames-as-tags "${cases}")
    endif()
endfunction()
