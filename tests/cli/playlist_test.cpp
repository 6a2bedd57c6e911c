#include "cli/playlist.h"

#include <set>

#include "pictures/encode.h"
#include "pictures/generated.h"
#include "support/catch.h"
#include "support/sample_pictures.h"
#include "support/scratch_folder.h"

using namespace dc;

TEST_CASE("names take turns, and a bad one is refused before its turn") {
    const ScratchFolder folder;
    const Image one = speckled_image({4, 3}, 1);
    const Image two = speckled_image({4, 3}, 2);
    const auto name = [&](const char* part) { return folder.path() / part; };
    write_bytes(name("one"), bmp_file(one));
    write_bytes(name("album/two.bmp"), bmp_file(two));
    write_bytes(name("bad/empty.jpg"), "");
    std::filesystem::create_directory(name("none"));

    Playlist playlist({{name("one"), name("album")}});
    CHECK(playlist.files() == std::vector{name("one"), name("album") / "two.bmp"});
    CHECK(playlist.plan_first_picture() == Size{4, 3});
    const PictureSequence pictures = playlist.sequence({4, 3});
    for (int i = 0; i < 4; ++i) CHECK(*pictures(i).image == (i % 2 == 0 ? one : two));

    CHECK_THROWS_WITH(Playlist({{name("one"), name("bad/empty.jpg")}}),
                      ContainsSubstring("empty.jpg: the file is empty"));
    CHECK_THROWS_WITH(Playlist({std::vector{name("none")}}), ContainsSubstring("no pictures"));
    CHECK_THROWS_WITH(Playlist({std::vector{name("bad")}}).sequence({4, 3})(0),
                      ContainsSubstring("empty.jpg: the file is empty"));
}

TEST_CASE("a round goes once through a folder's pictures, or says that they are too many") {
    const ScratchFolder folder;
    for (int i = 0; i < 6; ++i)
        write_bytes(folder.path() / "a" / std::to_string(i), bmp_file(Image({4, 3}, rgb(0, 0, i))));
    write_bytes(folder.path() / "named.bmp", bmp_file(Image({4, 3}, rgb(0, 0, 6))));
    const PlaylistDesc desc{{folder.path() / "a", folder.path() / "named.bmp"}};
    Playlist playlist(desc);
    if (GENERATE(false, true)) playlist.plan_first_picture();
    REQUIRE(playlist.plan_round({4, 3}, 7) == 7);
    const PictureSequence pictures = playlist.sequence({4, 3});
    std::set<int> blues;
    for (int i = 0; i < 7; ++i) blues.insert(blue(pictures(i).image->at(0, 0)));
    CHECK(blues.size() == 7);
    CHECK_FALSE(Playlist(desc).plan_round({4, 3}, 6));
}

TEST_CASE("a folder's upright photos share a wall, and files named outright never do") {
    const ScratchFolder folder;
    const std::vector files{folder.path() / "a.bmp", folder.path() / "b.bmp"};
    for (int i = 0; i < 2; ++i) write_bytes(files[i], bmp_file(speckled_image({3, 4}, i)));
    CHECK(Playlist({std::vector{folder.path()}}).plan_round({64, 36}, 9) == 1);
    CHECK(Playlist({std::vector{folder.path()}, {.fit = Fit::fit}}).plan_round({64, 36}, 9) == 2);
    CHECK(Playlist({files}).plan_round({64, 36}, 9) == 2);
}

namespace {

// The blue of each wall of one round.
std::vector<int> blues_of_round(const PlaylistDesc& desc) {
    Playlist playlist(desc);
    if (GENERATE(false, true)) playlist.plan_first_picture();
    std::vector<int> blues(playlist.plan_round({4, 3}, 20).value());
    const PictureSequence pictures = playlist.sequence({4, 3});
    for (int wall = 0; wall < std::ssize(blues); ++wall) blues[wall] = blue(pictures(wall).image->at(0, 0));
    return blues;
}

std::string blue_png(int level) {
    return encode_png(Image({4, 3}, rgb(0, 0, level)));
}

}  // namespace

TEST_CASE("a file that only its decoder refuses makes no other repeat, and gives way to its original") {
    const ScratchFolder folder;
    for (const int number : {1, 2, 4}) write_bytes(folder.path() / (std::to_string(number) + ".png"), blue_png(number));
    for (const char* name : {"0.png", "2-edited.png", "3.png"}) {
        std::string file = blue_png(name[0]);
        write_bytes(folder.path() / name, file.replace(file.find("IDAT") + 4, 2, name, 2));
    }
    CHECK(blues_of_round({{folder.path()}, {.order = Order::name}}) == std::vector{1, 2, 4});
}

TEST_CASE("several folders make one album, in one order, even where they overlap") {
    const ScratchFolder folder;
    const std::filesystem::path a = folder.path() / "a";
    const std::filesystem::path b = folder.path() / "b";
    write_bytes(a / "2001-01-01.png", blue_png(1));
    write_bytes(a / "deep/2002-01-01.png", blue_png(2));
    write_bytes(b / "2003-01-01.png", blue_png(3));
    write_bytes(a / "2004-01-01.png", blue_png(4));
    CHECK(blues_of_round({{b, a, a / "deep"}, {.order = Order::date}}) == std::vector{1, 2, 3, 4});
}

TEST_CASE("with no names the pictures are generated") {
    const PictureSequence pictures = Playlist({.seed = 5}).sequence({32, 18});
    CHECK(*pictures(0).image == generate_picture({32, 18}, 5));
    CHECK(*pictures(1).image == generate_picture({32, 18}, 6));
}
