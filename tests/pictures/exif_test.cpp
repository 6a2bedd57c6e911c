#include "pictures/exif.h"

#include "support/catch.h"
#include "support/sample_pictures.h"

using namespace dc;

namespace {

int orientation_in(const std::string& bytes, std::optional<std::int64_t> end = {}) {
    std::stringbuf source(bytes);
    ByteReader reader(source);
    Metadata metadata;
    return parse_exif(reader, 0, end.value_or(reader.size()), metadata).orientation;
}

}  // namespace

TEST_CASE("the orientation is read in either byte order, wherever its field is") {
    const std::endian order = GENERATE(std::endian::little, std::endian::big);
    for (int turn = 1; turn <= 8; ++turn) {
        CHECK(orientation_in(tiff_directory({{274, turn}}, order)) == turn);
        CHECK(orientation_in(std::string("Exif\0\0", 6) + tiff_directory({{296, 2}, {274, turn}, {256, 3}}, order)) ==
              turn);
    }
}

TEST_CASE("missing, absurd or damaged EXIF data means upright") {
    const std::string sideways = tiff_directory({{256, 9}, {274, 6}}, std::endian::big);
    CHECK(orientation_in(tiff_directory({{256, 6}}, std::endian::big)) == 1);
    CHECK(orientation_in(tiff_directory({{274, 0}}, std::endian::big)) == 1);
    CHECK(orientation_in(tiff_directory({{274, 9}}, std::endian::big)) == 1);
    CHECK(orientation_in("XX" + sideways.substr(2)) == 1);
    CHECK(orientation_in(sideways.substr(0, 4) + "\xFF\xFF\xFF\xFF" + sideways.substr(8)) == 1);
    for (std::size_t length = 0; length < 32; ++length) CHECK(orientation_in(sideways.substr(0, length)) == 1);
}

TEST_CASE("EXIF data cannot reach past its own segment") {
    const std::string sideways = tiff_directory({{274, 6}}, std::endian::little);
    CHECK(orientation_in(sideways, 20) == 6);
    CHECK(orientation_in(sideways, 19) == 1);
}

TEST_CASE("the date taken is read, from before 1970 too, unless the camera's clock was never set") {
    const auto taken = [](const std::string& text) {
        std::stringbuf source(exif_with_date(text));
        ByteReader reader(source);
        Metadata metadata;
        parse_exif(reader, 0, reader.size(), metadata);
        return metadata.taken ? std::optional(metadata.taken->time_since_epoch().count()) : std::nullopt;
    };
    CHECK(taken("2019:07:14 16:05:59") == 1563120359);
    CHECK(taken("1969-12-31T23:59:00") == -60);
    for (const char* text : {"0000:00:00 00:00:00", "    :  :     :  :  ", "2019:02:30 10:00:00", "2019"})
        CHECK_FALSE(taken(text));
}
