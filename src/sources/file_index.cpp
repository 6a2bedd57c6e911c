#include "sources/file_index.h"

#include <algorithm>
#include <compare>
#include <condition_variable>
#include <mutex>
#include <numeric>
#include <thread>
#include <type_traits>

#include "base/log.h"
#include "platform/detached.h"
#include "platform/text_renderer.h"

namespace dc {
namespace {

using ScanClock = std::chrono::steady_clock;

// From the start of a scan. They leave time to decode the first picture within two seconds.
constexpr std::chrono::milliseconds kWaitForNames{1500};
constexpr std::chrono::milliseconds kWaitForDates{700};
// Scans take at most one part in this many of the time.
constexpr int kRestBetweenScans = 20;
// An unhurried reading goes at full speed for this long. After that it rests between files, for some times as long as
// it has worked.
constexpr std::chrono::seconds kHurriedStart{2};
constexpr std::chrono::milliseconds kWorkBetweenRests{20};
constexpr int kRestPerWork = 4;

// FNV-1a. The history holds these, so it must not change.
std::uint64_t hash_name(const FileName& name, std::uint64_t hash = 0xCBF29CE484222325) {
    for (const auto letter : name)
        hash = (hash ^ static_cast<std::make_unsigned_t<FileName::value_type>>(letter)) * 0x100000001B3;
    return (hash ^ '/') * 0x100000001B3;
}

unsigned sorting_code(FileName::value_type letter) {
    // NOLINTNEXTLINE(misc-redundant-expression): they differ on Windows
    if (letter == '/' || letter == std::filesystem::path::preferred_separator) return 0;
    const unsigned code = static_cast<std::make_unsigned_t<FileName::value_type>>(letter);
    return code >= 'A' && code <= 'Z' ? code + 32 : code;
}

// Without regard to the case of A to Z, and with a run of digits taken as one number.
bool precedes_by_name(const FileName& a, const FileName& b) {
    const auto is_digit = [](auto letter) { return letter >= '0' && letter <= '9'; };
    const auto* x = a.c_str();
    const auto* y = b.c_str();
    while (*x != 0 && *y != 0) {
        if (!is_digit(*x) || !is_digit(*y)) {
            if (sorting_code(*x) != sorting_code(*y)) return sorting_code(*x) < sorting_code(*y);
            ++x;
            ++y;
            continue;
        }
        while (*x == '0') ++x;
        while (*y == '0') ++y;
        int difference = 0;
        for (; is_digit(*x) && is_digit(*y); ++x, ++y) difference = difference != 0 ? difference : *x - *y;
        if (is_digit(*x) != is_digit(*y)) return is_digit(*y);
        if (difference != 0) return difference < 0;
    }
    return *x == *y ? a < b : *x == 0;
}

void sort_index(FileIndex& index) {
    std::vector<int> by_name(index.folders.size());
    std::iota(by_name.begin(), by_name.end(), 0);
    std::ranges::sort(by_name,
                      [&](int a, int b) { return precedes_by_name(index.folders[a].path, index.folders[b].path); });
    std::vector<int> rank(by_name.size());
    for (int i = 0; i < std::ssize(by_name); ++i) rank[by_name[i]] = i;
    std::sort(index.files.begin(), index.files.end(), [&](const IndexedFile& a, const IndexedFile& b) {
        return a.folder != b.folder ? rank[a.folder] < rank[b.folder] : precedes_by_name(a.name, b.name);
    });
    for (IndexedFolder& folder : index.folders) std::ranges::sort(folder.sidecars);
}

PhotoSummary summary_of(const FileIndex& index, const IndexedFile& file) {
    Metadata metadata;
    try {
        metadata = index.read_info(file).metadata;
    } catch (const std::runtime_error&) {  // NOLINT(bugprone-empty-catch): it is logged when its turn comes
    }
    return {.date = metadata.taken ? *metadata.taken : to_local_time(file.modified),
            .has_date_taken = metadata.taken.has_value(),
            .rating = static_cast<std::int8_t>(metadata.rating.value_or(0))};
}

}  // namespace

PhotoInfo FileIndex::read_info(const IndexedFile& file) const {
    const IndexedFolder& folder = folders[file.folder];
    if (folder.sidecars.empty()) return read_photo_info(path_of(file), {});
    // The last folder may be listed only in part.
    if (!complete && &folder == &folders.back()) return read_photo_info(path_of(file), files_in(folder.path));
    return read_photo_info(path_of(file), [&](const FileName& name) {
        return std::ranges::binary_search(folder.sidecars, hash_name(name));
    });
}

// The scanning thread alone changes `index` and `summaries`, and does so under the mutex. A complete index no longer
// changes.
struct Indexer::Job {
    IndexerDesc desc;
    ScanClock::time_point began = ScanClock::now();
    ScanClock::time_point ended;
    std::mutex mutex;
    std::condition_variable changed;
    std::shared_ptr<FileIndex> index = std::make_shared<FileIndex>();
    std::vector<PhotoSummary> summaries;
    bool finished = false;

    void change(const auto& action) {
        const std::lock_guard lock(mutex);
        action();
        changed.notify_all();
    }

    void add(FoundPictures part) {
        const std::uint64_t folder_key = hash_name(part.identity.native());
        const std::lock_guard lock(mutex);
        if (index->files.empty()) changed.notify_all();
        if (index->folders.empty() || index->folders.back().path != part.folder.native()) {
            index->folders.push_back({part.folder.native()});
        }
        const auto indexed = [&](FolderEntry& file) {
            const auto original = static_cast<std::uint32_t>(hash_name(parse_photo_name(file.name).original) >> 16);
            const std::uint64_t key = hash_name(file.name, folder_key);
            return IndexedFile{
                std::move(file.name), static_cast<int>(index->folders.size()) - 1, original, key, file.bytes,
                file.modified};
        };
        for (FolderEntry& file : part.files) index->files.push_back(indexed(file));
        for (FolderEntry& file : part.excluded) {
            (file.kind == FolderEntry::Kind::file ? index->excluded : index->excluded_online).push_back(indexed(file));
        }
        for (const FileName& name : part.sidecars) index->folders.back().sidecars.push_back(hash_name(name));
    }

    void list() {
        ScanReport report;
        try {
            report =
                scan_folders(desc.folders, Random(desc.seed), [this](FoundPictures part) { add(std::move(part)); });
        } catch (const std::exception& error) {
            log_line(std::string("the scan for pictures ended early: ") + error.what());
        }
        change([&] {
            sort_index(*index);
            index->report = std::move(report);
            index->complete = true;
            if (!desc.reading_order) return;
            for (const IndexedFile& file : index->files) {
                summaries.push_back({std::chrono::local_seconds(file.modified.time_since_epoch())});
            }
        });
    }

    void summarise() {
        ScanClock::time_point working_since = ScanClock::now() + kHurriedStart;
        for (const int at : desc.reading_order(*index)) {
            if (desc.folders.stop.stop_requested()) return;
            const PhotoSummary summary = summary_of(*index, index->files[at]);
            if (const auto worked = ScanClock::now() - working_since; desc.unhurried && worked > kWorkBetweenRests) {
                std::this_thread::sleep_for(std::min<ScanClock::duration>(kRestPerWork * worked, kHurriedStart));
                working_since = ScanClock::now();
            }
            const std::lock_guard lock(mutex);
            summaries[at] = summary;
        }
    }

    void run() {
        try {
            list();
            if (desc.reading_order) summarise();
        } catch (const std::exception& error) {
            log_line(std::string("the reading of dates and ratings ended early: ") + error.what());
        }
        change([this] {
            finished = true;
            ended = ScanClock::now();
        });
    }
};

Indexer::Indexer(IndexerDesc desc) : job_(new Job{.desc = std::move(desc)}) {
    job_->desc.folders.stop = stop_.get_token();
    start_detached([job = job_] { job->run(); });
}

void Indexer::wait(bool to_the_end) const {
    const FileIndex& index = *job_->index;
    std::unique_lock lock(job_->mutex);
    job_->changed.wait_until(lock, job_->began + kWaitForNames, [&] { return index.complete; });
    job_->changed.wait_until(lock, job_->began + kWaitForDates, [&] { return job_->finished; });
    job_->changed.wait(lock, [&] { return job_->finished || (!to_the_end && !index.files.empty()); });
}

void Indexer::wait_for(std::chrono::milliseconds timeout) const {
    std::unique_lock lock(job_->mutex);
    job_->changed.wait_for(lock, timeout, [&] { return job_->finished; });
}

bool Indexer::finished() const {
    const std::lock_guard lock(job_->mutex);
    return job_->finished;
}

bool Indexer::is_stale() const {
    return finished() && ScanClock::now() - job_->ended > kRestBetweenScans * (job_->ended - job_->began);
}

Indexer::Progress Indexer::progress() const {
    std::unique_lock lock(job_->mutex);
    if (job_->index->complete || job_->finished) return {job_->index, job_->summaries, job_->finished};
    const auto copy = std::make_shared<FileIndex>(*job_->index);
    lock.unlock();
    sort_index(*copy);
    return {copy};
}

}  // namespace dc
