#include "sources/folder_scan.h"

#include <set>

#include "base/path.h"
#include "support/catch.h"
#include "support/sample_pictures.h"
#include "support/scratch_folder.h"

using namespace dc;

namespace {

// Every folder lists these, which are not on any disk, and is the same folder.
FolderDesc imagined_folder(const std::vector<FolderEntry>& entries) {
    const auto list = [entries](const std::filesystem::path&) {
        return Listing{"the same", [rest = entries]() mutable -> std::optional<FolderEntry> {
                           if (rest.empty()) return std::nullopt;
                           FolderEntry entry = rest.back();
                           rest.pop_back();
                           return entry;
                       }};
    };
    return {.paths = {"top"}, .list = list};
}

std::multiset<std::string> names_found(const FolderDesc& desc) {
    std::multiset<std::string> names;
    scan_folders(desc, Random(1), [&](const FoundPictures& part) {
        for (const FolderEntry& file : part.files) names.insert(to_text(file.name));
    });
    return names;
}

}  // namespace

TEST_CASE("a scan finds pictures under any name, and leaves out bins, thumbnail folders and .nomedia") {
    const ScratchFolder folder;
    for (const char* name :
         {"a.JPG", "no extension", "wrong.txt", "旅行/deep/b.png", "Recycled art/c.jpg",
          "x.photoslibrary/originals/d.jpg", "._a.jpg", ".thumbnails/no.png", "$Recycle.Bin/S-1/no.jpg",
          "#recycle/no.jpg", "旅行/@eaDir/b.png/no.jpg", "Catalog Previews.lrdata/0/no.jpg",
          "x.photoslibrary/resources/no.jpg", "chat/no.jpg", "chat/sent/no.jpg"}) {
        write_bytes(folder.path() / to_path(name), rle_bmp_file());
    }
    write_bytes(folder.path() / "notes.txt", "no picture");
    write_bytes(folder.path() / "chat/.nomedia", "");
    CHECK(names_found({{folder.path()}}) ==
          std::multiset<std::string>{"a.JPG", "no extension", "wrong.txt", "b.png", "c.jpg", "d.jpg"});
    CHECK(count_pictures({.paths = {folder.path()}, .subfolders = false}).pictures == 3);
    CHECK(count_pictures({std::vector{folder.path() / "chat", folder.path() / "#recycle", folder.path() / "gone"}})
              .pictures == 3);
}

TEST_CASE("a loop of folders ends, and online-only pictures are counted but not opened") {
    using Kind = FolderEntry::Kind;
    const FolderDesc desc = imagined_folder({{to_path("again"), Kind::folder},
                                             {to_path("cloud.jpg"), Kind::online_only},
                                             {to_path("cloud.png"), Kind::online_only},
                                             {to_path("cloud.docx"), Kind::online_only},
                                             {.name = to_path("hidden.jpg"), .hidden = true},
                                             {to_path("here.jpg")}});
    CHECK(names_found(desc) == std::multiset<std::string>{"here.jpg"});
    CHECK(count_pictures(desc).notes() == std::vector<std::string>{"left out 2 pictures that are online-only"});
}

TEST_CASE("a count reports its progress and can be stopped") {
    FolderDesc desc = imagined_folder(std::vector<FolderEntry>(5000, {to_path("a.jpg")}));
    std::stop_source stop;
    desc.stop = stop.get_token();
    const int count = count_pictures(desc, [&](int) { stop.request_stop(); }).pictures;
    CHECK((count > 0 && count < 4000));
}

#ifndef _WIN32
TEST_CASE("links are followed, once") {
    namespace fs = std::filesystem;
    const ScratchFolder folder;
    write_bytes(folder.path() / "top/a.bmp", rle_bmp_file());
    write_bytes(folder.path() / "elsewhere/b.bmp", rle_bmp_file());
    fs::create_directory_symlink(folder.path() / "elsewhere", folder.path() / "top/link");
    fs::create_directory_symlink(folder.path() / "top", folder.path() / "elsewhere/back");
    fs::create_symlink("nowhere", folder.path() / "top/broken.jpg");
    CHECK(names_found({{folder.path() / "top"}}) == std::multiset<std::string>{"a.bmp", "b.bmp"});
    CHECK(count_pictures({{folder.path() / "top"}, {folder.path() / "elsewhere"}}).pictures == 1);
}
#endif
