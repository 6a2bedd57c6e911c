#include "show/patterns/pattern_lister.h"

#include <map>
#include <mutex>
#include <utility>

#include "base/path.h"
#include "platform/detached.h"
#include "show/patterns/lua/trial.h"

namespace dc {

PatternListing try_pattern(Pattern pattern) {
    PatternListing listing{std::move(pattern)};
    if (listing.pattern.file.empty()) return listing;
    try {
        Script script = read_script(listing.pattern.file);
        script.file = to_text(listing.pattern.file.filename());
        const ScriptResult result = try_script(script, trial_walls().front());
        listing.pattern.summary = result.about;
        listing.pattern.summary_japanese = result.about_japanese;
    } catch (const std::exception& error) {
        listing.error = error.what();
    }
    return listing;
}

struct PatternLister::State {
    struct Trial {
        FileStamp stamp;
        PatternListing listing;
    };

    const std::vector<std::string> chosen;
    const ScriptFolders folders;
    std::map<std::string, Trial> trials;  // by the pattern's name; only the worker uses them

    std::mutex mutex;  // guards the rest
    News latest;
    bool unread = false;
    bool working = false;
    bool refresh_wanted = false;
    bool closed = false;

    // Returns false, and changes nothing, if the list that the worker has in hand is no longer wanted.
    template <typename Change>
    bool publish(Change change) {
        const std::lock_guard lock(mutex);
        if (refresh_wanted || closed) return false;
        change();
        unread = true;
        return true;
    }

    void list_once() {
        std::vector<PatternListing> listings;
        std::multimap<std::filesystem::file_time_type, std::pair<std::size_t, FileStamp>, std::greater<>> untried;
        for (Pattern& pattern : available_patterns(chosen, {}, folders)) {
            const FileStamp stamp = stamp_of(pattern.file);
            const auto trial = trials.find(pattern.name);
            const bool known = stamp && trial != trials.end() && trial->second.stamp == stamp &&
                               trial->second.listing.pattern.file == pattern.file;
            // What is no file at all fails at once, so it need not wait for the others.
            const auto saved = stamp ? stamp->first : std::filesystem::file_time_type::max();
            if (!known && !pattern.file.empty()) untried.emplace(saved, std::pair(listings.size(), stamp));
            listings.push_back(known ? trial->second.listing : PatternListing{std::move(pattern)});
        }
        if (!publish([&] { latest = {listings, true, untried.empty()}; })) return;

        for (std::size_t left = untried.size(); const auto& [saved, script] : untried) {
            const std::size_t index = script.first;
            const PatternListing listing = try_pattern(listings[index].pattern);
            trials[listing.pattern.name] = {script.second, listing};
            const auto add_listing = [&] {
                latest.listings[index] = listing;
                latest.finished = --left == 0;
            };
            if (!publish(add_listing)) return;
        }
    }

    bool take_request() {
        const std::lock_guard lock(mutex);
        working = std::exchange(refresh_wanted, false) && !closed;
        return working;
    }
};

PatternLister::PatternLister(std::vector<std::string> chosen, ScriptFolders folders)
    : state_(new State{std::move(chosen), std::move(folders)}) {}

PatternLister::~PatternLister() {
    const std::lock_guard lock(state_->mutex);
    state_->closed = true;
}

void PatternLister::refresh() {
    const std::lock_guard lock(state_->mutex);
    state_->refresh_wanted = true;
    state_->unread = false;
    if (std::exchange(state_->working, true)) return;
    start_detached([state = state_] {
        while (state->take_request()) state->list_once();
    });
}

std::optional<PatternLister::News> PatternLister::news() {
    const std::lock_guard lock(state_->mutex);
    if (!std::exchange(state_->unread, false)) return std::nullopt;
    News news = state_->latest;
    state_->latest.first = false;
    return news;
}

}  // namespace dc
