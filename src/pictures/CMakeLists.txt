dc_library(pictures base platform jpeg json lcms2 webp xml)
dc_sources(pictures landscape)
# stb_image relies on shifts and sums that wrap, which the undefined-behaviour sanitizer would stop at.
set_source_files_properties(stb.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON
                                               COMPILE_OPTIONS "-w;-DNDEBUG;-fwrapv;-fno-sanitize=undefined")
