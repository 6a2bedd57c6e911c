#include "cli/temp_output.h"

#include "support/catch.h"
#include "support/sample_pictures.h"
#include "support/scratch_folder.h"

using namespace dc;

namespace {

std::ptrdiff_t entries_in(const ScratchFolder& folder) {
    return std::distance(std::filesystem::directory_iterator(folder.path()), {});
}

}  // namespace

TEST_CASE("an existing file is replaced only by publishing") {
    const ScratchFolder folder;
    const std::filesystem::path out = folder.path() / "out.png";
    write_bytes(out, "old");
    TempOutput(out).write("1", "abandoned");
    CHECK(read_bytes(out) == "old");
    CHECK(entries_in(folder) == 1);

    TempOutput temp(out);
    temp.write("1", "new");
    temp.publish({{"1", out}});
    CHECK(read_bytes(out) == "new");
    CHECK(entries_in(folder) == 1);
}

TEST_CASE("if one file has no place, none is published") {
    const ScratchFolder folder;
    std::filesystem::create_directory(folder.path() / "b.png");
    {
        TempOutput temp(folder.path() / "a.png");
        for (const char* name : {"1", "2"}) temp.write(name, "new");
        CHECK_THROWS_WITH(temp.publish({{"1", folder.path() / "a.png"}, {"2", folder.path() / "b.png"}}),
                          ContainsSubstring("b.png: it is a folder"));
    }
    CHECK(entries_in(folder) == 1);
    CHECK_THROWS_WITH(TempOutput(folder.path() / "gone" / "a.png"), ContainsSubstring("its folder does not exist"));
}

#ifndef _WIN32
TEST_CASE("a replaced file keeps its permissions, and a link is written through") {
    namespace fs = std::filesystem;
    const ScratchFolder folder;
    const auto mode = static_cast<fs::perms>(GENERATE(0600, 0664));
    write_bytes(folder.path() / "out.png", "old");
    fs::permissions(folder.path() / "out.png", mode);
    fs::create_symlink("out.png", folder.path() / "link.png");
    TempOutput temp(folder.path() / "link.png");
    temp.write("1", "new");
    temp.publish({{"1", folder.path() / "link.png"}});
    CHECK(read_bytes(folder.path() / "out.png") == "new");
    CHECK(fs::status(folder.path() / "out.png").permissions() == mode);
}
#endif
