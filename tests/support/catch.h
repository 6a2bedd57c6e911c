// The parts of Catch2 that the tests use.
#pragma once

#include <catch2/catch.hpp>

using Catch::Matchers::EndsWith;
using Catch::Matchers::StartsWith;

inline auto ContainsSubstring(const std::string& text) { return Catch::Contains(text); }
