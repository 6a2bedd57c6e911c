#include "sources/picture_folder.h"

#include "base/path.h"
#include "support/catch.h"
#include "support/sample_pictures.h"
#include "support/scratch_folder.h"

namespace dc {
namespace {

TEST_CASE("which folder the settings mean") {
    const ScratchFolder disk;
    const auto make = [&](const char* name) {
        std::filesystem::create_directories(disk.path() / name);
        return disk.path() / name;
    };
    Places places{
        .program = make("Saver"), .system = make("Windows"), .busy = {make("Downloads"), make("Desktop"), {}}};

    SECTION("a chosen one, with subfolders as set") {
        places.program = make("Downloads");
        CHECK(picture_folders({.folder = "写真"}, places)->paths == std::vector{to_path("写真")});
        CHECK(picture_folders({.folder = "写真"}, places)->subfolders);
        CHECK_FALSE(picture_folders({.folder = "写真", .subfolders = false}, places)->subfolders);
    }
    SECTION("else the program's own, never with subfolders") {
        places.program = make(GENERATE("Saver", "Downloads/Saver", "Windows.old"));
        CHECK(picture_folders({.subfolders = true}, places)->paths == std::vector{places.program});
        CHECK_FALSE(picture_folders({.subfolders = true}, places)->subfolders);
    }
    SECTION("but not a system folder, Downloads or the Desktop, however it is spelt") {
        places.program = make(GENERATE("Windows", "Windows/System32", "Downloads", "Desktop", "Saver/../Desktop"));
        CHECK_FALSE(picture_folders({}, places));
    }
    SECTION("the copy in System32 reads the install folder, and a portable copy does not") {
        places.installed = make("Installed");
        CHECK(picture_folders({}, places)->paths == std::vector{places.program});
        places.program = make("Windows/System32");
        CHECK(picture_folders({}, places)->paths == std::vector{places.installed});
    }
}

TEST_CASE("a list of folders is read as people type it") {
    using Paths = std::vector<std::filesystem::path>;
    CHECK(listed_paths("D:\\Rock; Roll, 2019") == Paths{"D:\\Rock; Roll, 2019"});
    CHECK(listed_paths(" a b | \"写真\" ||c|") == Paths{"a b", to_path("写真"), "c"});
    CHECK(listed_paths(" | ").empty());
#ifdef _WIN32
    CHECK(listed_paths("%UserProfile%\\Pictures|100% %unset%") ==
          Paths{std::filesystem::path(_wgetenv(L"USERPROFILE")) / "Pictures", "100% %unset%"});
#endif
}

TEST_CASE("several folders are read, less those that are left out, however they are spelt") {
    const ScratchFolder disk;
    for (const char* name :
         {"a/1.bmp", "a/work/2.bmp", "a/work/deep/3.bmp", "a/work/best/4.bmp", "b/5.bmp", "b/work/6.bmp"}) {
        write_bytes(disk.path() / name, rle_bmp_file());
    }
    const auto at = [&](const char* name) { return to_text(disk.path() / name); };
    const auto count = [](const std::string& folder, const std::string& exclude) {
        return count_pictures(*picture_folders({.folder = folder, .exclude = exclude}, {})).pictures;
    };
    CHECK(count(at("a") + "|" + at("b") + "|" + at("a/work") + "|" + at("gone"), "") == 6);
    CHECK(count(at("a") + "|" + at("b"), at("b/../a/work/") + "|" + at("gone")) == 3);
    CHECK(count(at("a") + "|" + at("b"), "work") == 2);
    CHECK(count(at("a") + "|" + at("a/work/best"), at("a/work")) == 2);
}

}  // namespace
}  // namespace dc
