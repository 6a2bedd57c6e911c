#include "show/patterns/user_patterns.h"

#include <fstream>

#include "support/catch.h"
#include "support/scratch_folder.h"

using namespace dc;

TEST_CASE("a saved script is noticed once, when the editor has finished with it") {
    const ScratchFolder folder;
    const std::filesystem::path file = folder.path() / "a.lua";
    std::ofstream(file) << "old";
    ScriptWatch watch({{.name = "a", .file = file}});
    CHECK(!watch.saved());

    remove(file);
    CHECK(!watch.saved());
    CHECK(!watch.saved());
    std::ofstream(file) << "";
    CHECK(!watch.saved());
    std::ofstream(file) << "newer";
    CHECK(!watch.saved());
    CHECK(watch.saved() == "a");
    CHECK(!watch.saved());
}
