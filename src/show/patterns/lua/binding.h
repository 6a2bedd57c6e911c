// A pattern in Lua: it is shown the wall, and its calls become cues. docs/patterns.md is the reference.
#pragma once

#include "show/cues/cues.h"
#include "show/patterns/lua/sandbox.h"
#include "show/patterns/pattern_list.h"
#include "show/structures/structure.h"

namespace dc {

struct ScriptResult {
    std::string about;
    std::string about_japanese;  // `about`, if the script has none
    Traits traits;
    Cues cues;
    std::int64_t steps = 0;
};

// Runs the file, and then its function `plan`. Throws ScriptError.
ScriptResult run_script(const Script& script, const Structure& structure, Random& random, const PrintSink& print = {},
                        std::int64_t steps = kScriptSteps);

// Runs the file, and then the function `build` of its traits. Throws ScriptError.
Structure build_from_script(const Script& script, const Site& site, Random& random, const PrintSink& print = {});

// Runs the file alone, with a small share of the usual steps, for its `about` and its traits.
ScriptResult describe_script(const Script& script);

// The default traits, for a script that fails in describe_script(). Its error comes when it is run to plan.
Traits script_traits(const Script& script);

}  // namespace dc
