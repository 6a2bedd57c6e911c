dc_library(platform base glfw)
if(WIN32)
    dc_sources(platform windows)
    target_link_libraries(platform PUBLIC comctl32 dwmapi imm32 ole32 powrprof shcore shlwapi uuid windowscodecs wtsapi32)
else()
    dc_sources(platform posix)
    find_package(OpenGL REQUIRED COMPONENTS EGL)
    target_link_libraries(platform PUBLIC OpenGL::EGL)
    find_package(X11 REQUIRED)
    target_link_libraries(platform PUBLIC X11::X11)
    target_link_libraries(platform PRIVATE pango)
    # Xlib's macros (None, Status, Bool) must not reach the other files.
    set_source_files_properties(posix/glfw_x11.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()

# Apart, so that the screensaver, which is silent, does not contain it.
add_subdirectory(audio)
