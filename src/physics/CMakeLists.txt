dc_library(physics base)
dc_sources(physics collision)
dc_sources(physics solver)
# The kernels have many more values than there are registers, and these two passes of GCC's reorder them for the worse.
set_property(SOURCE kernels_avx2.cpp APPEND PROPERTY COMPILE_OPTIONS
             "$<$<CXX_COMPILER_ID:GNU>:-fno-tree-ter;-fno-schedule-insns2>")
