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

TEST_CASE_METHOD(HistoryFile, "damage costs a history only the records whose checksums fail") {
    // As release 1.0.0 writes them.
    const std::string first("\x01\0\0\0\0\0\x04\0\0\0\x97\x70", 12);
    const std::string second("\x02\0\0\0\0\0\x05\0\0\0\xD9\x5B", 12);
    const std::string zeros(12, '\0');
    std::string flipped = second;
    flipped[6] ^= 1;
    const std::vector<std::pair<std::string, Rounds>> cases{{first + second, {4, 5, 1}},
                                                            {first + second + zeros, {4, 5, 1}},
                                                            {zeros + first + zeros + zeros + second, {4, 5, 1}},
                                                            {first + second.substr(0, 7) + second, {4, 5, 1}},
                                                            {flipped + first, {4, 0, 1}},
                                                            {"not a history at all", {0, 0, 1}}};
    for (const auto& [bytes, expected] : cases) {
        write_bytes(file, bytes);
        record({{3, 1}});
        CHECK(rounds() == expected);
        CHECK(file_size(file) == 12 * (3U - std::ranges::count(expected, 0U)));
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
