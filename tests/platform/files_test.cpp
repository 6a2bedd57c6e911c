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

#ifdef _WIN32
TEST_CASE("a share's path keeps both of its backslashes") {
    const std::filesystem::path clip = absolute_path(LR"(\\server\share\clips\..\x.mp4)");
    CHECK(clip.native() == LR"(\\server\share\x.mp4)");
    CHECK((clip.parent_path() / "temp").native() == LR"(\\server\share\temp)");
}
#endif
