#include "album_scene.h"
#include "base/log.h"
#include "support/catch.h"

using namespace dc;

namespace {

// By the scan alone, which does not look for copies.
Files scanned(const FolderDesc& desc) {
    Files names;
    scan_folders(desc, Random(1), [&](const FoundPictures& part) {
        for (const FolderEntry& file : part.files) names.insert(to_text(std::filesystem::path(file.name).stem()));
    });
    return names;
}

}  // namespace

TEST_CASE_METHOD(AlbumScene, "an exclusion takes a bare name at any depth, with * and ?, in any case") {
    for (const char* name :
         {"a.jpg", "b.PNG", "2024/Screenshots/c.jpg", "2024/Screenshots 2/d.jpg", "2023/Été/deep/e.jpg"})
        add(name);
    const auto without = [&](const std::string& excluded) { return scanned({{folder}, {to_path(excluded)}}); };
    CHECK(without("screenshots") == Files{"a", "b", "d", "e"});
    CHECK(without("Screen*") == Files{"a", "b", "e"});
    CHECK(without("*.png") == Files{"a", "c", "d", "e"});
    CHECK(without("éTÉ\\") == Files{"a", "b", "c", "d"});
    CHECK(without("?t?/deep") == Files{"a", "b", "c", "d"});
    CHECK(without("202?") == Files{"a", "b"});
    CHECK(without("c.jpg") == Files{"a", "b", "d", "e"});
    CHECK(without(to_text(folder / "*" / "screenshots")) == Files{"a", "b", "d", "e"});
    // Neither a part of a name, nor the chosen folder's own name.
    CHECK(without("shots").size() == 5);
    CHECK(without("photos").size() == 5);
}

TEST_CASE_METHOD(AlbumScene, "an exclusion holds where paths cannot be resolved, whatever its case or last slash") {
    for (const char* name : {"a.jpg", "Private/b.jpg", "Private/deep/c.jpg", "Private 2/d.jpg"}) add(name);
    const auto unresolved = [](const std::filesystem::path& path) {
        return Listing{"nowhere" / path.relative_path(), list_folder(path).next};
    };
    for (const std::string typed : {"Private", "PRIVATE", "private\\", "Private/", "Private 2/../private"}) {
        CAPTURE(typed);
        CHECK(scanned({.paths = {folder}, .excluded = {folder / typed}, .list = unresolved}) == Files{"a", "d"});
    }
}

TEST_CASE_METHOD(AlbumScene, "an exclusion that matches nothing is logged, and only that") {
    for (const char* name : {"a.jpg", "Private/Scans/b.jpg"}) add(name);
    desc.folders.excluded = {"Privat", "private", "scans", folder / "gone", folder / "a.jpg", "*.gif"};
    add("c.jpg");
    Names log;
    set_log_sink([&](std::string_view line) { log.emplace_back(line); });
    run(3);
    set_log_sink({});
    CHECK(log == Names{"exclude: \"Privat\" matches nothing",
                       "exclude: \"" + to_text(folder / "gone") + "\" matches nothing",
                       "exclude: \"*.gif\" matches nothing"});
}

#ifndef _WIN32
TEST_CASE_METHOD(AlbumScene, "no link leads into an exclusion, and a link out of one excludes nothing") {
    namespace fs = std::filesystem;
    for (const char* name : {"2020/a.jpg", "2020/Private/deep/b.jpg"}) add(name);
    const fs::path secret = folder / "2020/Private";
    fs::create_directory_symlink(secret / "deep", folder / "link");
    fs::create_symlink(secret / "deep/b.jpg", folder / "file link.jpg");
    fs::create_directory_symlink(folder, secret / "out");
    fs::create_directory_symlink(secret, disk.path() / "other name");
    for (const fs::path& excluded :
         {secret, fs::path("private"), fs::path("2020/Private"), disk.path() / "other name"}) {
        CAPTURE(excluded);
        desc.folders.excluded = {excluded};
        CHECK(scanned(desc.folders) == Files{"a"});
        CHECK(round() == Files{"2020/a.jpg"});
    }
    CHECK(scanned({{folder / "link"}, {secret}}).empty());
}
#endif
