// A script's text. It gives valid cues, or an error of one line; and the same again for the same seed.
#include <cstdlib>

#include "show/cues/validation.h"
#include "show/patterns/lua/trial.h"

static std::string outcome(const std::string& text) {
    constexpr std::int64_t kSteps = 3'000'000;
    static const dc::Structure wall = dc::trial_structure({.canvas = {12, 8}, .size = 270, .shape = dc::Shape::brick});
    dc::Random random(1);
    try {
        const dc::ScriptResult result = dc::run_script({"a.lua", text}, wall, random, {}, kSteps);
        dc::validate(result.cues, wall);
        return std::to_string(result.steps);
    } catch (const dc::ScriptError& error) {
        return error.what();
    }
}

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t count) {
    const std::string first = outcome({bytes, count});
    if (first.find('\n') != std::string::npos || first != outcome({bytes, count})) std::abort();
    return 0;
}
