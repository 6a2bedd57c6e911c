#include "sources/album.h"

#include <algorithm>
#include <array>
#include <mutex>
#include <numeric>
#include <set>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "base/log.h"
#include "pictures/collage.h"
#include "pictures/load.h"
#include "platform/text_renderer.h"
#include "sources/opened_files.h"
#include "sources/versions.h"

namespace dc {
namespace {

// A shuffled photo's partners are looked for among this many.
constexpr int kPartnerSearch = 200;
// A new round does not begin with one of the last photos drawn: at most this many, and two thirds of all.
constexpr std::size_t kMaxRecent = 24;
// A memory was taken within this many days of today's date, in an earlier year.
constexpr std::chrono::days kMemoryDays{3};
constexpr int kWallsBetweenMemories = 2;
constexpr int kMaxPhotosAWall = 3;
// While ratings are still being read, a draw waits this long for more before it starts a new round.
constexpr std::chrono::milliseconds kWaitForRatings{500};
// More files than this are not scanned again at once merely because none of them could be shown.
constexpr std::size_t kQuickScanFiles = 1000;

// Positions in the index.
using FileList = std::vector<int>;

// The photos whose turn is due, in the order in which to take them.
struct DuePhotos {
    FileList files;
    std::uint32_t round = 0;
    bool starts_round = false;
};

// 0 unless the date is that of a memory.
int years_since(std::chrono::local_seconds date, std::chrono::local_days today) {
    using namespace std::chrono;
    const local_days day = floor<days>(date);
    const auto passed = static_cast<int>(round<years>(today - day).count());
    // In a year that has no 29 February, this makes it 1 March.
    const local_days anniversary(year_month_day(day) + years(passed));
    return passed > 0 && abs(anniversary - today) <= kMemoryDays ? passed : 0;
}

std::vector<std::uint64_t> keys_of(const FileIndex& index, const FileList& files) {
    std::vector<std::uint64_t> keys(files.size());
    std::ranges::transform(files, keys.begin(), [&](int at) { return index.files[at].key; });
    return keys;
}

bool favours_memories(const AlbumDesc& desc) {
    return desc.favour == Favour::memories && desc.order == Order::shuffle && !desc.repeatable;
}

// The files that are likeliest to matter soon come first, since reading a large library takes a while.
FileList reading_order(const FileIndex& index, const AlbumDesc& desc, History& history) {
    FileList files(index.files.size());
    std::iota(files.begin(), files.end(), 0);
    if (desc.min_rating > 0) {
        // Those that were shown before probably have the stars, and those that were not may be new. They alternate.
        const std::vector<std::uint32_t> rounds = history.rounds_of(keys_of(index, files));
        if (desc.order == Order::shuffle) Random(desc.seed).shuffle(files);
        std::ranges::stable_sort(files, {}, [&](int at) { return rounds[at]; });
        std::vector<int> place(files.size());
        std::array<int, 2> counts{};
        for (const int at : files) place[at] = counts[rounds[at] > 0 ? 1 : 0]++;
        std::ranges::stable_sort(files, {}, [&](int at) { return place[at]; });
    } else if (favours_memories(desc)) {
        // Many files were last modified when they were taken.
        Random(desc.seed).shuffle(files);
        std::ranges::partition(files, [&, today = desc.today()](int at) {
            return years_since(std::chrono::local_seconds(index.files[at].modified.time_since_epoch()), today) > 0;
        });
    }
    return files;
}

}  // namespace

struct Album::State {
    // A draw of this run, which need not have been shown yet.
    struct Draw {
        std::uint32_t round = 0;
        std::uint32_t serial = 0;
    };

    // A photo that has more copies than one search finds. To search from each of them would take minutes.
    struct MuchCopied {
        std::string samples;
        bool withheld = false;
        std::uint32_t round = 0;  // of its last turn
    };

    AlbumDesc desc;
    Random random{desc.seed};
    std::shared_ptr<History> history = std::make_shared<History>(desc.history);
    std::mutex mutex;
    std::optional<Indexer> indexer;
    Indexer::Progress found;
    OpenedFiles opened{desc.on_skip};
    std::unordered_map<std::uint64_t, Draw> draws;
    std::unordered_set<std::uint64_t> given_away;              // files of this share whose photo another share shows
    std::unordered_map<std::int64_t, MuchCopied> much_copied;  // by the length of its file
    std::uint32_t draw_count = 0;
    int walls_since_memory = kWallsBetweenMemories;
    bool met_pictures = false;
    std::vector<std::string> notes;

    const FileIndex& index() const { return *found.index; }
    bool has_files() const { return found.index && !index().files.empty(); }

    void start_scan() {
        IndexerDesc scan{.folders = desc.folders, .seed = desc.seed};
        scan.unhurried = desc.order != Order::date && desc.min_rating == 0;
        if (!scan.unhurried || favours_memories(desc)) {
            scan.reading_order = [album = desc, shown = history](const FileIndex& all) {
                return reading_order(all, album, *shown);
            };
        }
        indexer.emplace(std::move(scan));
        opened.forget_missing();
    }

    // What is known stays in use until a new scan is complete.
    void update_index() {
        if (!has_files()) {
            start_scan();
            indexer->wait(desc.repeatable);
        } else if (found.finished && !indexer->finished()) {
            return;
        }
        found = indexer->progress();
        met_pictures = met_pictures || has_files() || index().report.excluded + index().report.online_only > 0;
        if (!index().complete || notes == index().report.notes()) return;
        notes = index().report.notes();
        for (const std::string& note : notes) log_line(note);
    }

    const PhotoInfo* open(int at) { return opened.open(index(), index().files[at]); }

    bool is_in_share(int at) const { return at % desc.shares == desc.share; }

    // Before the reading has begun, any file may have enough stars.
    bool may_be_rated(int at) const { return found.summaries.empty() || found.summaries[at].rating >= desc.min_rating; }

    FileList eligible_files() {
        opened.look_for_large_picture(index());
        FileList all;
        FileList own;
        for (int at = 0; at < std::ssize(index().files); ++at) {
            if (!may_be_rated(at) || opened.is_left_out(index().files[at])) continue;
            all.push_back(at);
            if (is_in_share(at) && !given_away.contains(index().files[at].key)) own.push_back(at);
        }
        return own.empty() ? all : own;
    }

    // The last round in which each had its turn, in this run or an earlier one.
    std::vector<std::uint32_t> rounds_of(const FileList& files) const {
        const std::vector<std::uint64_t> keys = keys_of(index(), files);
        std::vector<std::uint32_t> rounds = history->rounds_of(keys);
        for (std::size_t i = 0; i < keys.size(); ++i) {
            if (const auto own = draws.find(keys[i]); own != draws.end())
                rounds[i] = std::max(rounds[i], own->second.round);
        }
        return rounds;
    }

    // Moves the photos of the last draws, of this run or else of earlier ones, to the back. Gives how many stay in
    // front.
    std::ptrdiff_t put_recent_last(FileList& files, std::size_t eligible) const {
        const std::size_t recent = std::min(eligible * 2 / 3, kMaxRecent);
        const std::vector<std::uint64_t> keys = keys_of(index(), files);
        const std::vector<std::uint32_t> ages = history->ages_of(keys);
        FileList front;
        FileList back;
        for (std::size_t i = 0; i < files.size(); ++i) {
            const auto own = draws.find(keys[i]);
            const std::size_t age =
                own != draws.end() ? draw_count - own->second.serial : std::size_t{ages[i]} + draw_count;
            (age < recent ? back : front).push_back(files[i]);
        }
        std::ranges::copy(back, std::ranges::copy(front, files.begin()).out);
        return std::ssize(front);
    }

    // On a wall that may have a memory, those come first. On the others they wait, unless nothing else is due.
    void place_memories(FileList& files, std::ptrdiff_t not_recent, const FileList& eligible) {
        const auto is_memory = [this, today = desc.today()](int at) {
            return found.summaries[at].has_date_taken && years_since(found.summaries[at].date, today) > 0;
        };
        if (draw_count == 0) {
            // The last run may have ended on one.
            FileList memories;
            std::ranges::copy_if(eligible, std::back_inserter(memories), is_memory);
            for (const std::uint32_t age : history->ages_of(keys_of(index(), memories))) {
                if (age < kWallsBetweenMemories * kMaxPhotosAWall) walls_since_memory = 0;
            }
        }
        if (walls_since_memory >= kWallsBetweenMemories) {
            std::stable_partition(files.begin(), files.begin() + not_recent, is_memory);
        } else if (!std::ranges::all_of(files, is_memory)) {
            std::erase_if(files, is_memory);
        }
    }

    DuePhotos due_photos() {
        const FileList files = eligible_files();
        if (files.empty()) return {};
        const std::vector<std::uint32_t> rounds = rounds_of(files);
        const auto [oldest, newest] = std::ranges::minmax(rounds);
        DuePhotos due{.round = std::max(oldest + 1, newest), .starts_round = oldest == newest};
        for (std::size_t i = 0; i < files.size(); ++i) {
            if (rounds[i] == oldest) due.files.push_back(files[i]);
        }
        if (desc.order == Order::date) {
            std::ranges::stable_sort(due.files, {}, [this](int at) {
                return found.summaries.empty() ? index().files[at].modified.time_since_epoch()
                                               : found.summaries[at].date.time_since_epoch();
            });
        } else if (desc.order == Order::shuffle) {
            random.shuffle(due.files);
            const std::ptrdiff_t not_recent = put_recent_last(due.files, files.size());
            if (favours_memories(desc) && !found.summaries.empty()) place_memories(due.files, not_recent, files);
        }
        return due;
    }

    // Only the photos whose ratings have been read are known. One that is due may be among the rest.
    DuePhotos due_photos_once_rated() {
        const auto deadline = std::chrono::steady_clock::now() + kWaitForRatings;
        for (;;) {
            DuePhotos due = due_photos();
            const bool would_repeat = due.starts_round && due.round > 1 && std::chrono::steady_clock::now() < deadline;
            if (desc.min_rating == 0 || found.finished || (!due.files.empty() && !would_repeat)) return due;
            indexer->wait_for(kWaitForRatings / 5);
            update_index();
        }
    }

    // Whether it is one more copy of a photo that is not to be shown in this round.
    bool is_spare_copy(int at, std::uint32_t round) {
        const auto known = much_copied.find(index().files[at].bytes);
        if (known == much_copied.end()) return false;
        const auto& [samples, withheld, last_round] = known->second;
        if ((!withheld && last_round < round) || samples.empty() || samples != samples_of(index(), at)) return false;
        if (withheld && open(at) != nullptr) opened.leave_out(index().files[at]);
        return true;
    }

    // The photo that the file is a version of. Nothing if it is not to be shown in this round, or not by this share.
    std::optional<Photo> photo_of(int at, const PhotoInfo& own, std::uint32_t round) {
        const Versions versions = find_versions(index(), at, [this](int other) { return open(other); });
        const std::uint32_t last_round = std::ranges::max(rounds_of(versions.files));
        if (versions.has_more_copies)
            much_copied[index().files[at].bytes] = {samples_of(index(), at), versions.withheld, last_round};
        if (versions.withheld) {
            for (const int version : versions.files) opened.leave_out(index().files[version]);
            return std::nullopt;
        }
        const int best = versions.files.front();
        if (is_in_share(at) && !is_in_share(best) && given_away.insert(index().files[at].key).second)
            return std::nullopt;
        if (last_round >= round) return std::nullopt;

        const PhotoInfo& info = *open(best);
        const Metadata& dated = info.metadata.date_source <= own.metadata.date_source ? info.metadata : own.metadata;
        Photo photo{index().path_of(index().files[best]), info.size, dated.taken,
                    info.metadata.title.empty() ? own.metadata.title : info.metadata.title};
        if (photo.taken && favours_memories(desc)) photo.years_ago = years_since(*photo.taken, desc.today());
        for (const std::uint64_t key : keys_of(index(), versions.files)) photo.turns.push_back({key, round});
        return photo;
    }

    // The first that can be shown, and as many as could share its canvas. In a fixed order those are its neighbours.
    std::vector<Photo> take_photos(const DuePhotos& due, std::optional<Size> canvas) {
        const auto pairs = [&](Size size) { return canvas && wants_partner(size, *canvas); };
        std::vector<Photo> photos;
        std::set<std::uint64_t> taken;
        std::vector<Turn> passed_over;  // they have had their turn, or every run would open them all again
        int searched = 0;
        for (const int at : due.files) {
            if (!photos.empty() && (++searched > kPartnerSearch || photos.size() == kCollageChoice)) break;
            const IndexedFile& file = index().files[at];
            if (taken.contains(file.key)) continue;
            const PhotoInfo* info = is_spare_copy(at, due.round) ? nullptr : open(at);
            if (info == nullptr && (opened.is_missing(file.key) || opened.too_many_missing())) continue;
            if (info != nullptr && info->metadata.rating.value_or(0) < desc.min_rating) {
                opened.leave_out(file);  // with no turn in the history, since the setting may change
                continue;
            }
            if (info != nullptr && !photos.empty() && desc.order == Order::shuffle && !pairs(info->size)) continue;
            const std::optional<Photo> photo = info != nullptr ? photo_of(at, *info, due.round) : std::nullopt;
            if (!photo) {
                passed_over.push_back({file.key, due.round});
                continue;
            }
            for (const Turn& turn : photo->turns) taken.insert(turn.key);
            const bool shares = pairs(photo->size) && !is_logo(photo->file);
            if (shares || photos.empty()) photos.push_back(*photo);
            if (!shares && (searched == 0 || desc.order != Order::shuffle)) break;
        }
        history->record(passed_over);
        if (photos.size() > 1) {
            std::vector<Size> sizes(photos.size());
            std::ranges::transform(photos, sizes.begin(), &Photo::size);
            photos.resize(collage_count(sizes, *canvas));
        }
        return photos;
    }

    std::vector<Photo> draw_from_index(std::optional<Size> canvas) {
        while (!opened.too_many_missing()) {
            const DuePhotos due = due_photos_once_rated();
            if (due.files.empty()) break;
            std::vector<Photo> photos = take_photos(due, canvas);
            if (photos.empty()) continue;
            if (due.starts_round && draw_count > 0 && indexer->is_stale()) start_scan();
            ++walls_since_memory;
            for (const Photo& photo : photos) {
                if (photo.years_ago > 0) walls_since_memory = 0;
                ++draw_count;
                for (const Turn& turn : photo.turns) draws[turn.key] = {turn.round, draw_count};
            }
            return photos;
        }
        return {};
    }

    void put_back(const Photo& photo) {
        for (const Turn& turn : photo.turns) draws[turn.key] = {turn.round - 1, 0};
    }
};

std::chrono::local_days local_today() {
    using namespace std::chrono;
    return floor<days>(to_local_time(floor<seconds>(system_clock::now())));
}

AlbumDesc album_desc(FolderDesc folders, const Settings& settings) {
    return {std::move(folders), settings.order, settings.favour, settings.min_rating};
}

Album::Album(AlbumDesc desc) : state_(new State{.desc = std::move(desc)}) {}

Album::~Album() = default;

bool Album::has_pictures() {
    const std::lock_guard lock(state_->mutex);
    if (!state_->has_files()) state_->update_index();
    return state_->has_files();
}

bool Album::has_met_pictures() {
    const std::lock_guard lock(state_->mutex);
    return state_->met_pictures;
}

std::vector<std::filesystem::path> Album::files() {
    const std::lock_guard lock(state_->mutex);
    state_->update_index();
    std::vector<std::filesystem::path> paths;
    for (const IndexedFile& file : state_->index().files) paths.push_back(state_->index().path_of(file));
    return paths;
}

std::vector<std::string> Album::notes() {
    const std::lock_guard lock(state_->mutex);
    return state_->notes;
}

std::vector<Photo> Album::draw(std::optional<Size> canvas) {
    const std::lock_guard lock(state_->mutex);
    for (int attempt = 0; attempt < 2; ++attempt) {
        state_->update_index();
        if (!state_->has_files()) break;
        if (std::vector<Photo> photos = state_->draw_from_index(canvas); !photos.empty()) return photos;
        const bool is_large = state_->index().files.size() > kQuickScanFiles;
        if (is_large && state_->found.finished && !state_->opened.too_many_missing() && !state_->indexer->is_stale())
            return {};
        state_->found = {};
    }
    // The cause may pass, as a lack of memory or a copy in progress does.
    state_->opened.forget_all();
    return {};
}

void Album::put_back(const Photo& photo) {
    const std::lock_guard lock(state_->mutex);
    state_->put_back(photo);
}

void Album::skip(const Photo& photo, const std::string& message) {
    const std::lock_guard lock(state_->mutex);
    const Turn& own = photo.turns.front();
    state_->put_back(photo);
    state_->opened.refuse(own.key, photo.file, message);
    // A turn in the history would count for its other versions too.
    if (photo.turns.size() == 1 && !state_->opened.is_missing(own.key)) state_->history->record({&own, 1});
}

void Album::mark_shown(const std::vector<Photo>& photos) {
    std::vector<Turn> turns;
    for (const Photo& photo : photos) turns.insert(turns.end(), photo.turns.begin(), photo.turns.end());
    state_->history->record(turns);
}

}  // namespace dc
