#include "platform/log_file.h"

#include <fstream>

#include "base/log.h"
#include "base/path.h"
#include "support/catch.h"
#include "support/scratch_folder.h"

namespace dc {
namespace {

struct LogInScratch {
    ScratchFolder folder;
    std::filesystem::path file = folder.path() / to_path("記録") / "log.txt";

    ~LogInScratch() { set_log_sink({}); }

    void run(std::string_view role, const std::vector<std::string>& lines) const {
        open_log(file, role);
        for (const std::string& line : lines) log_line(line);
        flush_log(std::chrono::minutes(1));
    }
};

TEST_CASE_METHOD(LogInScratch, "the last run of a role is read back, one line an entry") {
    CHECK(last_logged_run(file, "saver").lines.empty());
    run("saver", {"old"});
    run("saver", {"seed: 7", "写真\r\nbroken"});
    run("preview", {"other"});
    const LoggedRun last = last_logged_run(file, "saver");
    CHECK(last.lines == std::vector<std::string>{"seed: 7", "写真  broken"});
    CHECK_THAT(last.started, StartsWith("20"));
    CHECK(last.number != last_logged_run(file, "preview").number);
}

TEST_CASE_METHOD(LogInScratch, "the log stays under its cap and keeps its newest lines whole") {
    const std::vector<std::string> lines(40, std::string(900, 'x'));
    for (int round = 0; round < 12; ++round) {
        run("saver", lines);
        REQUIRE(std::filesystem::file_size(file) <= kMaxLogBytes);
        REQUIRE(last_logged_run(file, "saver").lines == lines);
        REQUIRE(std::ifstream(file).get() == '2');
    }
}

TEST_CASE_METHOD(LogInScratch, "a log that cannot be written costs only its lines") {
    std::ofstream(file.parent_path()) << "a file where the folder should be";
    run("saver", {"lost"});
    CHECK(last_logged_run(file, "saver").lines.empty());
}

}  // namespace
}  // namespace dc
