// The parts of Catch2 that the tests use.
#pragma once

#include <catch_amalgamated.hpp>

using Catch::Approx;
using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::EndsWith;
using Catch::Matchers::StartsWith;
