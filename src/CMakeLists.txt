# Each program adds itself to this target.
add_custom_target(programs)

# From the bottom layer up. A folder includes only from the layers before its own.
add_subdirectory(base)
add_subdirectory(platform)

add_subdirectory(pictures)
add_subdirectory(physics)
add_subdirectory(scene)
add_subdirectory(scenery)
add_subdirectory(settings)
add_subdirectory(sound)

add_subdirectory(show)
add_subdirectory(render/soft)
add_subdirectory(render/gl)

add_subdirectory(player)
add_subdirectory(sources)

include("${PROJECT_SOURCE_DIR}/res/resources.cmake")
add_subdirectory(smash)
add_subdirectory(saver)
add_subdirectory(cli)

if(CMAKE_CXX_FLAGS_RELEASE MATCHES "sanitize=address")
    # Watching the scope of every local keeps these two's vectors out of registers, which is slow to compile and to run.
    set_property(TARGET physics render_soft APPEND PROPERTY COMPILE_OPTIONS -fno-sanitize-address-use-after-scope)

    # Under the sanitizers, optimising triples the time to compile. The tests spend little time in these.
    dc_precompiled(precompiled_unoptimized)
    target_compile_options(precompiled_unoptimized PRIVATE ${unoptimized})
    foreach(target platform settings show_patterns render_gl player sources smash saver_rules cli)
        target_compile_options(${target} PRIVATE ${unoptimized})
        dc_reuse_precompiled(${target} precompiled_unoptimized)
    endforeach()
endif()
