dc_tests(sound sound scenery)
