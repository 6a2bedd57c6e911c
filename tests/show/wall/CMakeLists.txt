dc_tests(show_wall show_patterns)
