dc_tests(smash smash)
