#include "sources/history.h"

#include <numeric>
#include <thread>

#include "support/catch.h"
#include "support/sample_pictures.h"
#include "support/scratch_folder.h"

using namespace dc;

namespace {

struct HistoryFile {
    using Rounds = std::vector<std::uint32_t>;

    ScratchFolder folder;
    std::filesystem::path file = folder.path() / "data/history.bin";

    void record(const std::vector<Turn>& turns) const { History(file).record(turns); }
    Rounds rounds() const { return History(file).rounds_of(std::vector<std::uint64_t>{1, 2, 3}); }
};

}  // namespace

TEST_CASE_METHOD(HistoryFile, "a kill at any byte of a write costs the history only that record") {
    record({{1, 4}, {2, 5}});
    const std::string whole = read_bytes(file);
    for (std::size_t length = whole.size() / 2; length < whole.size(); ++length) {
        write_bytes(file, whole.substr(0, length));
        record({{3, 6}});
        REQUIRE(rounds() == Rounds{4, 0, 6});
    }
}

TEST_CASE_METHOD(HistoryFile, "a damaged history starts afresh") {
    record({{1, 4}, {2, 5}});
    std::string flipped = read_bytes(file);
    flipped[18] ^= 1;
    for (const std::string& damaged : {flipped, std::string(48, '\0'), std::string("not a history at all")}) {
        write_bytes(file, damaged);
        record({{3, 1}});
        CHECK(rounds() == Rounds{0, 0, 1});
    }
}

TEST_CASE_METHOD(HistoryFile, "two copies at once lose none of each other's records", "[threads]") {
    const auto record_from = [this](std::uint64_t first) {
        History history(file);
        for (std::uint64_t key = first; key < 60; key += 2) history.record(std::vector<Turn>{{key, 7}});
    };
    std::thread other(record_from, 1);
    record_from(0);
    other.join();
    std::vector<std::uint64_t> keys(60);
    std::iota(keys.begin(), keys.end(), 0);
    CHECK(History(file).rounds_of(keys) == Rounds(60, 7));
}

TEST_CASE_METHOD(HistoryFile, "the history does not grow with the rounds") {
    History history(file);
    for (std::uint32_t round = 1; round <= 20; ++round) history.record(std::vector(100, Turn{1 + round % 2, round}));
    CHECK(file_size(file) < 8000);
    CHECK(rounds() == Rounds{20, 19, 0});
    CHECK(std::distance(std::filesystem::directory_iterator(file.parent_path()), {}) == 1);
}

TEST_CASE_METHOD(HistoryFile, "a history that cannot be written lasts for the run") {
    write_bytes(file.parent_path(), "a file in the way");
    History history(file);
    history.record(std::vector<Turn>{{1, 2}});
    CHECK(history.rounds_of(std::vector<std::uint64_t>{1}) == Rounds{2});
}
