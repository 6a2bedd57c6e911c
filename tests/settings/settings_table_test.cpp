#include "settings/table.h"

#include <array>

#include "settings/sample_names.h"
#include "settings/text.h"
#include "support/catch.h"

using namespace dc;

namespace {

std::string as_understood(std::string_view key, std::string_view typed) {
    Settings settings;
    set_setting(settings, key, typed, sample_names);
    return get_setting(settings, key);
}

}  // namespace

TEST_CASE("every word and both ends of every range are taken, and read back the same") {
    for (const Setting& setting : all_settings()) {
        CAPTURE(setting.key);
        Settings settings;
        set_setting(settings, setting.key, get_setting({}, setting.key), sample_names);
        CHECK(settings == Settings());
        for (const std::string_view word : setting.words) CHECK(as_understood(setting.key, word) == word);
        if (!setting.range || setting.key == "seed") continue;
        for (const double end : {setting.range->min, setting.range->max}) {
            CHECK(as_understood(setting.key, format_number(end)) == format_number(end));
        }
        CHECK_THROWS_AS(as_understood(setting.key, format_number(setting.range->min - 1)), SettingError);
        CHECK_THROWS_AS(as_understood(setting.key, format_number(setting.range->max + 1)), SettingError);
    }
}

TEST_CASE("values mean what they say, as people type them") {
    const std::vector<std::array<std::string_view, 3>> cases{
        {"SOURCE", " Desktop\t", "desktop"},
        {"source", "Automatic", "auto"},
        {"captions", "Name; DATE", "date,name"},
        {"captions", "folder date", "date,folder"},
        {"captions", "all", "date,folder,name,title"},
        {"captions", "Title date", "date,title"},
        {"favour", "off", "none"},
        {"min-rating", "3 Stars", "3"},
        {"captions", "off", "no"},
        {"captions", "None", "no"},
        {"subfolders", "False", "no"},
        {"subfolders", "0", "no"},
        {"desktop-when-locked", "TRUE", "yes"},
        {"desktop-when-locked", "1", "yes"},
        {"desktop-when-locked", "off", "no"},
        {"speed", "1,5", "1.5"},
        {"speed", "0,250", "0.25"},
        {"speed", " .5x", "0.5"},
        {"hold", "2,5 Seconds", "2.5"},
        {"hold", "-0", "0"},
        {"hold", "0.00001", "0.00001"},
        {"black-after", "10 mins", "10"},
        {"black-after", "off", "never"},
        {"size", "３０\u3000", "30"},
        {"size", "\"020\"", "20"},
        {"size", "+40.0", "40"},
        {"fps", "30fps", "30"},
        {"shape", "Bricks", "brick"},
        {"stone", "chiseled", "chiselled"},
        {"stone", "soft", "soft"},
        {"night-hours", "23:00 - 06:00", "23-6"},
        {"night-hours", "10 PM to 7am", "22-7"},
        {"night-hours", "12am\u201312pm", "0-12"},
        {"night-hours", "２２時～７時", "22-7"},
        {"night-hours", "20-24", "20-0"},
        {"night-hours", "Never", "off"},
        {"renderer", "'OpenGL'", "opengl"},
        {"seed", "18446744073709551615", "18446744073709551615"},
        {"patterns", " Blast , Wrecking Ball;zero_gravity、blast,", "blast,wrecking-ball,zero-gravity"},
        {"patterns", "WreckingBall, blast  zero gravity", "wrecking-ball,blast,zero-gravity"},
        {"patterns", "blast, ALL", "all"},
        {"folder", R"( "C:\My Pictures\写真" )", R"(C:\My Pictures\写真)"},
        {"folder", R"(C:\My Pictures")", R"(C:\My Pictures)"},  // what cmd makes of "C:\My Pictures\"
        {"folder", "'90s/ＡＢＣ", "'90s/ＡＢＣ"},
        {"folder", "\"\"", ""},
    };
    for (const auto& [key, typed, meant] : cases) CHECK(as_understood(key, typed) == meant);
}

TEST_CASE("a value that cannot be understood changes nothing, and the message names the key") {
    const std::vector<std::array<std::string, 2>> cases{
        {"size", ""},
        {"size", "30.5"},
        {"size", "big"},
        {"size", "1e400"},
        {"speed", "nan"},
        {"speed", "inf"},
        {"speed", "1,5,2"},
        {"speed", "+-1"},
        {"hold", "1,000"},
        {"hold", "5 min"},
        {"hold", "random"},
        {"seed", "-1"},
        {"seed", "18446744073709551616"},
        {"seed", "1.5"},
        {"subfolders", "2"},
        {"camera", "1"},
        {"night-hours", "22"},
        {"night-hours", "7-7"},
        {"night-hours", "22-25"},
        {"night-hours", "22:30-7"},
        {"black-after", "5 ms"},
        {"patterns", " ,"},
        {"patterns", "blast wave"},
        {"folder", "a\nb"},
    };
    Settings changed{.size = 99, .patterns = {"blast"}, .hold = 3, .seed = 5};
    const Settings before = changed;
    for (const auto& [key, typed] : cases) {
        CAPTURE(typed);
        CHECK_THROWS_WITH(set_setting(changed, key, typed, sample_names),
                          StartsWith(key + ": ") && !ContainsSubstring("\n"));
        CHECK(changed == before);
    }
    CHECK_THROWS_WITH(as_understood("size", "7"), "size: cannot use \"7\"; use random or a whole number from 8 to 270");
    CHECK_THROWS_WITH(as_understood("patterns", "blast,melt"),
                      ContainsSubstring("\"melt\"") && ContainsSubstring("wrecking-ball"));
    CHECK_THROWS_WITH(as_understood("colour", "red"), "there is no setting \"colour\"");
}

TEST_CASE("only what is not at its default is described") {
    CHECK(describe_changes({}).empty());
    CHECK(describe_changes({.size = std::nullopt, .speed = 0.5}) == "size=random speed=0.5");
}

TEST_CASE("words are kept as they were typed, unless they would be too small to read") {
    const auto lines = [](std::string_view typed) {
        Settings settings;
        set_setting(settings, "text", typed, sample_names);
        return settings.text.lines;
    };
    using Lines = std::vector<std::string>;
    CHECK(lines(R"( Say "Hi" | %PATH% $(x) \n )") == Lines{R"(Say "Hi")", R"(%PATH% $(x) \n)"});
    CHECK(lines("一｜二\r\n三|") == Lines{"一", "二", "三"});
    CHECK(lines("").empty());
    std::string sixty;
    for (int i = 0; i < 60; ++i) sixty += "あ";
    CHECK(lines(sixty) == Lines{sixty});
    CHECK_THROWS_WITH(lines(sixty + "x"), "text: 61 characters would be too small to read; use 60 at most");
    CHECK_THROWS_WITH(lines("a|b|c|d"), "text: 4 lines would be too small to read; use 3 at most");
}
