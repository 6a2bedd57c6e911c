dc_library(sound scene)
