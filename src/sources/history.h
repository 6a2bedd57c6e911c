// Which photos have been shown, kept from run to run. In each round, every photo has one turn.
//
// The file is a list of 12-byte records, little-endian: 6 bytes of the photo's key, which is a hash of its path, 4 of
// the round, and 2 of a checksum. Records are appended, so that copies of the program can share it, and a later one
// outweighs an earlier. Damage costs only the records whose checksums fail.
#pragma once

#include <cstdint>
#include <filesystem>
#include <mutex>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace dc {

struct Turn {
    std::uint64_t key = 0;
    std::uint32_t round = 0;  // from 1
};

// Usable from any thread. A file that cannot be read or written costs only the memory of earlier runs.
class History {
public:
    // Does not touch the disk. With an empty path it lasts for this run.
    explicit History(std::filesystem::path file) : file_(std::move(file)) {}

    // The last round in which each had its turn, or 0. Takes in what other copies have recorded.
    std::vector<std::uint32_t> rounds_of(std::span<const std::uint64_t> keys);

    // How many turns ago each had its last: 0 for the latest, and a large number for none. As of rounds_of().
    std::vector<std::uint32_t> ages_of(std::span<const std::uint64_t> keys);

    void record(std::span<const Turn> turns);

private:
    struct Entry {
        std::uint32_t round = 0;
        std::uint32_t serial = 0;  // its place among the records
    };

    void load();
    void take_in(std::string_view records);
    void rewrite();

    std::filesystem::path file_;
    std::mutex mutex_;
    std::unordered_map<std::uint64_t, Entry> entries_;
    std::uint32_t records_ = 0;  // in the file, as far as is known
    bool failed_ = false;
};

}  // namespace dc
