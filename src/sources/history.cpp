#include "sources/history.h"

#include <algorithm>
#include <fstream>
#include <limits>
#include <string>

#include "base/log.h"
#include "base/random.h"
#include "platform/files.h"

namespace dc {
namespace {

constexpr std::size_t kRecordBytes = 12;
constexpr std::uint64_t kKeyMask = (std::uint64_t{1} << 48) - 1;
// The file is rewritten when it has a quarter more records than photos, and at least this many to spare.
constexpr std::size_t kSpareRecords = 500;
// The oldest beyond this are forgotten. They are mostly photos that are long gone.
constexpr std::size_t kMaxPhotosKept = 500'000;

std::uint64_t little_endian(std::string_view bytes) {
    std::uint64_t value = 0;
    for (std::size_t i = 0; i < bytes.size(); ++i)
        value |= std::uint64_t{static_cast<unsigned char>(bytes[i])} << 8 * i;
    return value;
}

// Not 0 for a record of zeros, which is what a power cut can leave.
std::uint64_t checksum_of(Turn turn) {
    return ((turn.key & kKeyMask) + 1 + turn.round * 0xD6E8FEB86659FD93) * 0x9E3779B97F4A7C15 >> 48;
}

std::string as_records(std::span<const Turn> turns) {
    std::string bytes;
    const auto put = [&](std::uint64_t value, int count) {
        for (int i = 0; i < count; ++i) bytes += static_cast<char>(value >> 8 * i);
    };
    for (const Turn turn : turns) {
        put(turn.key, 6);
        put(turn.round, 4);
        put(checksum_of(turn), 2);
    }
    return bytes;
}

}  // namespace

std::vector<std::uint32_t> History::rounds_of(std::span<const std::uint64_t> keys) {
    const std::lock_guard lock(mutex_);
    load();
    std::vector<std::uint32_t> rounds;
    for (const std::uint64_t key : keys) {
        const auto found = entries_.find(key & kKeyMask);
        rounds.push_back(found == entries_.end() ? 0 : found->second.round);
    }
    return rounds;
}

std::vector<std::uint32_t> History::ages_of(std::span<const std::uint64_t> keys) {
    const std::lock_guard lock(mutex_);
    std::vector<std::uint32_t> ages;
    for (const std::uint64_t key : keys) {
        const auto found = entries_.find(key & kKeyMask);
        ages.push_back(found == entries_.end() ? std::numeric_limits<std::uint32_t>::max()
                                               : records_ - found->second.serial);
    }
    return ages;
}

void History::record(std::span<const Turn> turns) {
    if (turns.empty()) return;
    const std::lock_guard lock(mutex_);
    load();
    const std::string records = as_records(turns);
    take_in(records);
    if (file_.empty() || failed_) return;
    try {
        std::filesystem::create_directories(file_.parent_path());
        append_to_file(file_, records);
    } catch (const std::runtime_error& error) {
        failed_ = true;
        log_line(std::string("the history of pictures cannot be kept: ") + error.what());
    }
    if (!failed_ && records_ > entries_.size() + entries_.size() / 4 + kSpareRecords) rewrite();
}

// Only if the file's length shows that someone else has changed it.
void History::load() {
    if (file_.empty() || failed_) return;
    std::error_code error;
    const std::uintmax_t length = std::filesystem::file_size(file_, error);
    if (error || length == records_ * kRecordBytes) return;
    // What lies beyond the longest file that is ever written here is damage.
    std::string bytes(std::min<std::uintmax_t>(length, 2 * kMaxPhotosKept * kRecordBytes), '\0');
    if (!std::ifstream(file_, std::ios::binary).read(bytes.data(), std::ssize(bytes))) return;
    entries_.clear();
    records_ = 0;
    take_in(bytes);
    if (length == records_ * kRecordBytes) return;
    log_line("the history of pictures was damaged; its " + std::to_string(records_) + " sound records are kept");
    rewrite();
}

// After damage it moves on a byte at a time, since records may have been appended to one that was cut short.
void History::take_in(std::string_view records) {
    while (records.size() >= kRecordBytes) {
        const Turn turn{little_endian(records.substr(0, 6)),
                        static_cast<std::uint32_t>(little_endian(records.substr(6, 4)))};
        const bool sound = little_endian(records.substr(10, 2)) == checksum_of(turn);
        if (sound) entries_[turn.key] = {turn.round, ++records_};
        records.remove_prefix(sound ? kRecordBytes : 1);
    }
}

// Beside it and then renamed, so that a kill leaves the old file or the new.
void History::rewrite() {
    std::vector<std::pair<std::uint64_t, Entry>> entries(entries_.begin(), entries_.end());
    std::ranges::sort(entries, {}, [](const auto& entry) { return entry.second.serial; });
    std::vector<Turn> turns;
    for (const auto& [key, entry] : std::span(entries).last(std::min(entries.size(), kMaxPhotosKept)))
        turns.push_back({key, entry.round});
    const std::string records = as_records(turns);

    std::filesystem::path fresh = file_;
    fresh += "." + std::to_string(fresh_seed());
    try {
        append_to_file(fresh, records);
        replace_file(fresh, file_);
        entries_.clear();
        records_ = 0;
        take_in(records);
    } catch (const std::runtime_error&) {
        // Another copy has the file open. There will be other chances.
        std::error_code ignored;
        std::filesystem::remove(fresh, ignored);
    }
}

}  // namespace dc
