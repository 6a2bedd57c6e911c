dc_library(player pictures show render_gl render_soft settings platform)
