dc_library(platform_audio base)
target_link_libraries(platform_audio PRIVATE miniaudio)
