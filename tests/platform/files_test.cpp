#include "platform/files.h"

#include <map>

#include "base/path.h"
#include "support/catch.h"
#include "support/sample_pictures.h"
#include "support/scratch_folder.h"

using namespace dc;

TEST_CASE("a listing has each entry's kind, length and time, and one identity for a folder") {
    const ScratchFolder folder;
    write_bytes(folder.path() / to_path("休み/🙂.bmp"), "12345");
    write_bytes(folder.path() / to_path("休み/more/c"), "");
    std::map<std::string, FolderEntry> entries;
    const Listing listing = list_folder(folder.path() / to_path("休み"));
    while (const std::optional<FolderEntry> entry = listing.next()) entries[to_text(entry->name)] = *entry;
    CHECK(entries.at("more").kind == FolderEntry::Kind::folder);
    CHECK(entries.at("🙂.bmp").bytes == 5);
    CHECK((abs(entries.at("🙂.bmp").modified - std::chrono::system_clock::now()) < std::chrono::hours(1)));
    CHECK(list_folder(folder.path() / to_path("休み/more/..")).identity == listing.identity);
    CHECK_THROWS(list_folder(folder.path() / "gone"));
}

TEST_CASE("names are compared without regard to case, in any script") {
    CHECK(fold_case(to_path("Été Привет").native()) == fold_case(to_path("éTÉ пРИВЕТ").native()));
    CHECK(fold_case(to_path("été").native()) != fold_case(to_path("ete").native()));
}

#ifdef _WIN32
TEST_CASE("a cloud folder is read even if it is only partly local, and a cloud file is not") {
    constexpr std::uint32_t kFolder = 0x10;
    constexpr std::uint32_t kPinnedLocalFile = 0x80420;
    for (const std::uint32_t not_local : {0x400000, 0x40000, 0x1000}) {
        CHECK(kind_of_attributes(kFolder | not_local) == FolderEntry::Kind::folder);
        CHECK(kind_of_attributes(not_local) == FolderEntry::Kind::online_only);
    }
    CHECK(kind_of_attributes(kPinnedLocalFile) == FolderEntry::Kind::file);
}

// Wine opens long paths without the prefix, so only its form can be checked here.
TEST_CASE("a path of 260 characters gets the prefix that lifts Windows' limit") {
    const std::wstring name(250, L'x');
    CHECK(extended_path(L"C:/short/a.jpg").native() == L"C:/short/a.jpg");
    CHECK(extended_path(L"C:/up/../" + name + L"/a.jpeg").native() == LR"(\\?\C:\)" + name + LR"(\a.jpeg)");
    CHECK(extended_path(LR"(\\nas\photos\)" + name).native() == LR"(\\?\UNC\nas\photos\)" + name);
    CHECK(extended_path(LR"(\\?\C:\photos\)" + name).native() == LR"(\\?\C:\photos\)" + name);
}

TEST_CASE("a share's path keeps both of its backslashes") {
    const std::filesystem::path clip = absolute_path(LR"(\\server\share\clips\..\x.mp4)");
    CHECK(clip.native() == LR"(\\server\share\x.mp4)");
    CHECK((clip.parent_path() / "temp").native() == LR"(\\server\share\temp)");
}
#endif
