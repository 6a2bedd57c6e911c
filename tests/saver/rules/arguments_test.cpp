#include "saver/rules/arguments.h"

#include "saver/rules/arguments.h"
#include "support/catch.h"

using namespace dc;

namespace {

SaverArguments parsed(const std::vector<std::string>& words) {
    return parse_arguments(words);
}

}  // namespace

TEST_CASE("every form of the command line, with either sign and in either case") {
    const std::string sign = GENERATE("/", "-");
    const bool capital = GENERATE(false, true);
    const auto option = [&](char letter) { return sign + static_cast<char>(capital ? letter - 'a' + 'A' : letter); };

    CHECK(parsed({option('s')}) == SaverArguments{Mode::run});
    CHECK(parsed({option('c')}) == SaverArguments{Mode::configure});
    CHECK(parsed({option('a'), "77"}).mode == Mode::quit);
    for (const auto& [letter, mode] : {std::pair{'p', Mode::preview}, {'l', Mode::preview}, {'c', Mode::configure}}) {
        CHECK(parsed({option(letter), "1234"}) == SaverArguments{mode, 1234});
        CHECK(parsed({option(letter) + ":1234"}) == SaverArguments{mode, 1234});
        CHECK(parsed({option(letter) + ":", "1234"}) == SaverArguments{mode, 1234});
        CHECK(parsed({option(letter) + "1234"}) == SaverArguments{mode, 1234});
    }
}

TEST_CASE("no argument opens the settings, and nonsense does nothing") {
    CHECK(parsed({}) == SaverArguments{Mode::configure});
    CHECK(parsed({"/c:junk"}) == SaverArguments{Mode::configure});
    for (const char* word : {"/", "s", "/x", "/p", "/p:", "/p:0", "/p:12x", "/p:99999999999999999999"}) {
        CHECK(parsed({word}).mode == Mode::quit);
    }
}

TEST_CASE("a handle has 64 bits, and may be printed with a sign") {
    CHECK(parsed({"/p", "18446744071562067968"}).window == 0xFFFFFFFF80000000);
    CHECK(parsed({"/p", "-2147483648"}).window == 0xFFFFFFFF80000000);
}

TEST_CASE("a trial's settings arrive as they were") {
    const Settings settings{.folder = "C:\\a=b; 写真\\",
                            .size = std::nullopt,
                            .patterns = {"blast"},
                            .speed = 1.25,
                            .desktop_when_locked = true,
                            .seed = 42};
    const SaverArguments arguments = parsed(trial_words(settings));
    CHECK(arguments.mode == Mode::trial);
    CHECK(trial_settings(arguments.settings) == settings);
    CHECK(trial_settings(std::vector<std::string>{"", "size", "colour=red", "fps=30"}) == Settings{.fps = 30});
}
