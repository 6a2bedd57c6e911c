#include "pictures/metadata.h"

#include "pictures/camera_names.h"
#include "pictures/encode.h"
#include "pictures/probe.h"
#include "pictures/takeout.h"
#include "pictures/xmp.h"
#include "support/catch.h"
#include "support/sample_metadata.h"

using namespace dc;

namespace {

Metadata metadata_of(const std::string& file) {
    std::stringbuf source(file);
    return probe_image(source, ProbeDepth::header).metadata;
}

// As the number YYYYMMDDhhmmss, or 0.
std::int64_t as_digits(std::optional<std::chrono::local_seconds> time) {
    if (!time) return 0;
    const auto midnight = floor<std::chrono::days>(*time);
    const std::chrono::year_month_day date(midnight);
    const std::chrono::hh_mm_ss clock(*time - midnight);
    const std::int64_t day = (int{date.year()} * 100 + unsigned{date.month()}) * 100 + unsigned{date.day()};
    return ((day * 100 + clock.hours().count()) * 100 + clock.minutes().count()) * 100 + clock.seconds().count();
}

std::string in_utf16(std::u16string_view text) {
    std::string bytes;
    for (const char16_t unit : text) bytes += packed(unit, 2);
    return bytes + '\0';
}

std::string language_list(const std::string& property, const std::string& text) {
    return "<" + property + "><rdf:Alt><rdf:li xml:lang='de'>Anders</rdf:li><rdf:li xml:lang='x-default'>" + text +
           "</rdf:li></rdf:Alt></" + property + ">";
}

}  // namespace

TEST_CASE("a date is read in the forms that EXIF, XMP and PNG give it") {
    CHECK(as_digits(parse_date("2010:04:25 08:47: 6")) == 20100425084706);
    CHECK(as_digits(parse_date("2019-07-14T16:05:59.25+02:00")) == 20190714160559);
    CHECK(as_digits(parse_date("2019-07-14T16:05Z")) == 20190714160500);
    CHECK(as_digits(parse_date("2019-07-14")) == 20190714000000);
    CHECK(as_digits(parse_date("Sun, 14 Jul 2019 16:05:59 GMT")) == 20190714160559);
    for (const char* text : {"", "2019-07", "07/04/19", "14 Foo 2019", "yesterday"}) CHECK_FALSE(parse_date(text));
}

TEST_CASE("a date is found in a name, and a serial number is not taken for one") {
    CHECK(as_digits(date_in_name("IMG-20150607-WA0001.jpg")) == 20150607000000);
    CHECK(as_digits(date_in_name("PXL_20230612_101512345.MP.jpg")) == 20230612101512);
    CHECK(as_digits(date_in_name("IMG20230612101512.jpg")) == 20230612101512);
    CHECK(as_digits(date_in_name("Screenshot 2024-01-02 030405.png")) == 20240102030405);
    CHECK(as_digits(date_in_name("WhatsApp Image 2021-03-04 at 17.08.09.jpeg")) == 20210304170809);
    CHECK(as_digits(date_in_name("12 Grandma 1965.07.14.tif")) == 19650714000000);
    for (const char* name : {"IMG_2019.jpg", "01-02-2024.jpg", "20191314.jpg", "2019071412.jpg", "120190714.jpg",
                             "20190714990000.jpg", "0a20190714bc4def8a0b1c2d3e4f5a6b.jpg"}) {
        CAPTURE(name);
        CHECK_FALSE(date_in_name(name));
    }
}

TEST_CASE("the most trusted date is kept, wherever it stands in the file") {
    const std::string jpeg = encode_jpeg(Image({1, 1}));
    const auto year = [](const std::string& file) { return as_digits(metadata_of(file).taken) / 10'000'000'000; };
    const ExifField changed{306, "2018:01:01 10:00:00"};
    const std::string original = exif_data({changed}, {{36867, "2001:01:01 10:00:00"}});
    CHECK(year(with_exif(with_xmp(jpeg, "photoshop:DateCreated='2002-01-01'"), original)) == 2001);
    CHECK(year(with_xmp(with_exif(jpeg, original), "photoshop:DateCreated='2002-01-01'")) == 2001);
    CHECK(year(with_xmp(with_exif(jpeg, exif_data({changed})), "", "<xmp:CreateDate>2003-01-01</xmp:CreateDate>")) ==
          2003);
    CHECK(year(with_exif(jpeg, exif_data({changed}, {{36868, "2004:01:01 10:00:00"}}))) == 2004);
    CHECK(year(with_exif(jpeg, exif_data({changed}, {{36868, "2002:12:08 12:00:00"}}))) == 2018);
}

TEST_CASE("a title comes from XMP, Windows' fields, EXIF or a PNG's text") {
    const std::string jpeg = encode_jpeg(Image({1, 1}));
    const std::string described = with_exif(jpeg, exif_data({{270, "  At the\tlake  "}}));
    CHECK(metadata_of(described).title == "At the lake");
    CHECK(metadata_of(with_xmp(described, "", language_list("dc:title", "Tom &amp; 京都"))).title == "Tom & 京都");
    CHECK(metadata_of(
              with_xmp(jpeg, "", language_list("dc:title", "IMG_0001.JPG") + language_list("dc:description", "Ours")))
              .title == "Ours");
    CHECK(metadata_of(with_exif(jpeg, exif_data({{270, "SONY DSC"}, {40091, in_utf16(u"Été 🙂")}}))).title == "Été 🙂");
    CHECK(metadata_of(with_exif(jpeg, exif_data({{270, "OLYMPUS DIGITAL CAMERA   "}}))).title.empty());
    CHECK(metadata_of(with_exif(jpeg, exif_data({{40091, packed(0xD800, 2) + "x"}}))).title.empty());
    const std::string png = encode_png(Image({1, 1}));
    CHECK(metadata_of(with_png_chunks(png, png_chunk("tEXt", std::string("Title\0Caf\xE9", 10)))).title == "Café");
}

TEST_CASE("XMP is found in every format that has it") {
    const std::string xmp = xmp_packet("xmp:Rating='4'");
    const std::string keyword("XML:com.adobe.xmp\0", 18);
    const std::string png = encode_png(Image({1, 1}));
    for (const std::string& file :
         {with_png_chunks(png, png_chunk("iTXt", std::string(keyword).append(packed(0, 4)).append(xmp))),
          with_png_chunks(png, png_chunk("iTXt", keyword + packed(1, 4) + stored_zlib(xmp))),
          webp_file(webp_header({1, 1}, 4) + riff_chunk("XMP ", xmp)), exif_data({{256, 1}, {257, 1}, {700, xmp}}),
          heif_file(heif_box("irot", "0"), xmp)}) {
        CAPTURE(file.substr(0, 12));
        CHECK(metadata_of(file).rating == 4);
    }
}

TEST_CASE("XMP goes by namespaces and not by prefixes, and hostile XML does no harm") {
    const auto read = [](const std::string& xml) {
        Metadata metadata;
        read_xmp(xml, metadata);
        return metadata;
    };
    CHECK(read(xmp_packet("xmlns:xap='http://ns.adobe.com/xap/1.0/' xap:Rating='2.0'")).rating == 2);
    CHECK_FALSE(read(xmp_packet("xmlns:ms='http://ns.microsoft.com/photo/1.0/' ms:Rating='25'")).rating);
    std::string nested;
    for (int i = 0; i < 20'000; ++i) nested += "<a>";
    CHECK(read(xmp_packet("xmp:Rating='3'", nested)).rating == 3);
    const std::string entities = "<!DOCTYPE x [<!ENTITY a 'aaaa'><!ENTITY b '&a;&a;'>]>";
    CHECK(read(entities + xmp_packet("dc:title='&b;'")).title == "&b;");
    CHECK(read(xmp_packet("dc:title='" + std::string(5000, 'w') + "'")).title.size() == 600);
}

TEST_CASE("Takeout's JSON gives a date, a description and whether the photo was put away") {
    const TakeoutRecord record = parse_takeout(
        "\xEF\xBB\xBF"
        R"({"description": "Caf\u00e9", "creationTime": {"timestamp": "5"}, "people": [{"description": "no", "trashed": true}],
            "photoTakenTime": {"timestamp": "1339243200", "formatted": "9 Jun 2012"}, "archived": false})");
    CHECK(record.description == "Café");
    CHECK(record.taken.value().time_since_epoch().count() == 1339243200);
    CHECK_FALSE(record.put_away);
    for (const std::string flag : {"trashed", "archived", "inLockedFolder"}) {
        CHECK(parse_takeout("{\"" + flag + "\": true, \"cut o").put_away);
    }
    for (const std::string& hostile : {std::string(100'000, '['), std::string("\xFF\xFE"),
                                       std::string(R"({"photoTakenTime": {"timestamp": 99999999999999999}})")}) {
        CHECK_FALSE(parse_takeout(hostile).taken);
    }
}

TEST_CASE("the names that cameras give are told from those that people choose") {
    for (const char* name :
         {"PXL_20230612_101512345", "PXL_20230612_101512345.NIGHT", "IMG_0001", "IMG_E0001", "_DSC0001", "DSCF1234 (2)",
          "IMG_0002-edited", "P7140032", "5D3A1234", "20190714_160559", "IMG-20150607-WA0001",
          "WhatsApp Image 2021-03-04 at 17.08.09", "3F2504E0-4F89-11D3-9A0C-0305E82C3301"}) {
        CAPTURE(name);
        CHECK(is_camera_name(name));
    }
    for (const char* name : {"Rome 2019", "ROME2019", "1984", "IMG_0001 Grandma", "Night", "京都 001", "Portrait 2"}) {
        CAPTURE(name);
        CHECK_FALSE(is_camera_name(name));
    }
    for (const char* name : {"100APPLE", "101_PANA", "100CANON", "DCIM"}) CHECK(is_camera_folder(name));
    for (const char* name : {"2019", "2019ROME", "2019-07-14", "100 days"}) CHECK_FALSE(is_camera_folder(name));
}
