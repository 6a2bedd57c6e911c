#include "platform/process.h"

#include <thread>

#include "base/path.h"
#include "platform/desktop.h"
#include "support/catch.h"

using namespace dc;

namespace {

constexpr int kProcessTimeout = 120'000;

ProcessDesc echo_child(std::vector<std::string> arguments) {
    return {system_places().program / to_path(DC_ECHO_CHILD), std::move(arguments), true};
}

}  // namespace

TEST_CASE("arguments reach a process as they are") {
    const std::vector<std::string> arguments{"-a $(x); 動画.mp4", "",      "say \"hi\"", R"(C:\a b\)", R"(\\"\)",
                                             "%PATH% & | > ^",    "'a\tb'"};
    Process process(echo_child(arguments));
    const std::string input(100'000, 'x');
    CHECK(process.write(std::as_bytes(std::span(input))));
    CHECK(process.wait(kProcessTimeout) == 7);
    std::string expected;
    for (const std::string& argument : arguments) expected += "[" + argument + "]";
    CHECK(process.messages() == expected + "100000");
}

TEST_CASE("killing a process that does not read frees its writer") {
    Process process(echo_child({"hang"}));
    const std::jthread killer([&] { process.kill(); });
    CHECK_FALSE(process.write(std::vector<std::byte>(8 << 20)));
    CHECK(process.wait(kProcessTimeout).value_or(0) != 0);
}

TEST_CASE("a wait can time out") {
    Process process(echo_child({"hang"}));
    CHECK_FALSE(process.wait(20));
}

TEST_CASE("a program that is not there is named") {
    CHECK_FALSE(find_program("no-such-program"));
    CHECK_THROWS_WITH(Process({"no-such-program"}), ContainsSubstring("cannot start no-such-program"));
}
