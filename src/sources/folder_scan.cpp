#include "sources/folder_scan.h"

#include <algorithm>
#include <array>
#include <fstream>
#include <map>
#include <set>
#include <string_view>

#include "base/log.h"
#include "base/path.h"
#include "pictures/probe.h"
#include "sources/exclusions.h"
#include "sources/photo_names.h"

namespace dc {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t kEntriesOfPart = 2000;
// Files under another extension are opened to see if they are pictures, until this many in a row were not.
constexpr int kMaxMisses = 200;
// The count opens this many files, and then trusts their names.
constexpr int kMaxVerified = 1000;

constexpr std::array kPictureEndings{".jpg"sv,  ".jpeg"sv, ".jpe"sv,  ".jfif"sv, ".png"sv,
                                     ".gif"sv,  ".bmp"sv,  ".dib"sv,  ".tif"sv,  ".tiff"sv,
                                     ".webp"sv, ".heic"sv, ".heif"sv, ".avif"sv, ".jxl"sv};
// Recycle bins, snapshots, and the thumbnails of Synology and QNAP boxes, of Macs and of Capture One.
constexpr std::array kJunkFolders{"$recycle.bin"sv,
                                  "recycler"sv,
                                  "#recycle"sv,
                                  "@recycle"sv,
                                  "network trash folder"sv,
                                  "#snapshot"sv,
                                  "@recently-snapshot"sv,
                                  "system volume information"sv,
                                  "@eadir"sv,
                                  "@__thumb"sv,
                                  "__macosx"sv,
                                  "ipod photo cache"sv,
                                  "captureone"sv};
constexpr std::array kJunkEndings{".lrdata"sv, ".lrcat-data"sv};  // Lightroom's previews
// Apple's libraries hold several smaller copies of each photo, beside these folders.
constexpr std::array kLibraryEndings{".photoslibrary"sv, ".photolibrary"sv, ".aplibrary"sv};
constexpr std::array kLibraryOriginals{"originals"sv, "masters"sv};

bool ends_in_any(const FileName& name, const auto& endings) {
    return std::ranges::any_of(endings, [&](std::string_view ending) { return ends_in(name, ending); });
}

bool is_any(const FileName& name, const auto& names) {
    return std::ranges::any_of(
        names, [&](std::string_view other) { return name.size() == other.size() && ends_in(name, other); });
}

bool is_junk_folder(const std::filesystem::path& parent, const FileName& name) {
    if (ends_in_any(parent.native(), kLibraryEndings)) return !is_any(name, kLibraryOriginals);
    return is_any(name, kJunkFolders) || ends_in_any(name, kJunkEndings);
}

bool holds_picture(const std::filesystem::path& file) {
    std::filebuf content;
    try {
        return content.open(extended_path(file), std::ios::in | std::ios::binary) != nullptr &&
               starts_like_picture(content);
    } catch (const std::runtime_error&) {
        return false;
    }
}

class FolderWalk {
public:
    FolderWalk(const FolderDesc& desc, const std::function<void(FoundPictures part)>& found)
        : desc_(desc), found_(found), exclusions_(desc.excluded, desc.paths) {
        for (const std::filesystem::path& folder : desc.paths) {
            pending_.push_back({folder.native(), add_root(folder), true});
        }
        chosen_roots_ = std::ssize(roots_);
    }

    ScanReport run(Random& random) {
        for (const std::filesystem::path& path : exclusions_.named_paths()) start_at_excluded(path);
        while ((!pending_.empty() || !pending_excluded_.empty()) && !stopped()) {
            // Excluded folders go first, so that their copies are known before the first photo is chosen.
            const bool excluded = !pending_excluded_.empty();
            std::vector<Pending>& queue = excluded ? pending_excluded_ : pending_;
            if (!excluded) std::swap(queue[random.below(static_cast<int>(queue.size()))], queue.back());
            const Pending folder = std::move(queue.back());
            queue.pop_back();
            try {
                read_folder(folder, excluded);
            } catch (const std::runtime_error& error) {
                if (!excluded) log_line("skipped the folder " + to_text(folder.path) + ": " + error.what());
            }
        }
        report_.unmatched = exclusions_.unmatched();
        return report_;
    }

private:
    struct Pending {
        FileName path;
        int root = 0;         // the folder in roots_ from which it was reached
        bool chosen = false;  // by the user, which outweighs a .nomedia file
    };

    // A folder that is being read.
    struct Reading {
        std::filesystem::path path;
        Location location;  // only where there are exclusions
        int root = 0;
        bool excluded = false;
    };

    bool stopped() const { return desc_.stop.stop_requested(); }

    int add_root(const std::filesystem::path& folder) {
        roots_.push_back(exclusions_.empty() ? Location{} : location_of(folder, resolved_path(folder)));
        return static_cast<int>(roots_.size()) - 1;
    }

    // It may lie outside the chosen folders, and still have copies within them.
    void start_at_excluded(const std::filesystem::path& typed) {
        std::optional<FolderEntry> entry = entry_of(typed);
        if (!entry) return;
        const std::filesystem::path path = absolute_path(typed);
        const std::filesystem::path parent = path.parent_path();
        const int root = add_root(parent);
        exclusions_.covers(location_of(path, resolved_path(path)), roots_[root]);
        if (entry->kind == FolderEntry::Kind::folder) {
            pending_excluded_.push_back({path.native(), root});
        } else if (entry->kind != FolderEntry::Kind::other) {
            entry->name = path.filename().native();
            found_({.folder = parent, .identity = parent, .excluded = {*entry}});
        }
    }

    // Sorted, so that a copy of a modest folder is walked in the same order on any file system.
    std::vector<FolderEntry> read_part(const Listing& listing) const {
        std::vector<FolderEntry> entries;
        while (entries.size() < kEntriesOfPart && !stopped()) {
            std::optional<FolderEntry> entry = listing.next();
            if (!entry) break;
            entries.push_back(std::move(*entry));
        }
        std::ranges::sort(entries, {}, &FolderEntry::name);
        return entries;
    }

    static bool has_no_media(const std::filesystem::path& folder, const std::vector<FolderEntry>& first_part) {
        if (first_part.size() == kEntriesOfPart) return entry_of(folder / ".nomedia").has_value();
        return std::ranges::any_of(
            first_part, [](const FolderEntry& entry) { return is_any(entry.name, std::array{".nomedia"sv}); });
    }

    // A folder that the user chose within an excluded one.
    bool is_exception(const Location& place) {
        return std::any_of(roots_.begin(), roots_.begin() + chosen_roots_, [&](const Location& root) {
            return root.resolved == place.resolved && !exclusions_.covers(root, root);
        });
    }

    void read_folder(const Pending& pending, bool excluded) {
        Reading folder{.path = pending.path, .root = pending.root, .excluded = excluded};
        const Listing listing = desc_.list(folder.path);
        if (!exclusions_.empty()) {
            folder.location = location_of(folder.path, listing.identity);
            if (excluded && is_exception(folder.location)) return;
            folder.excluded = exclusions_.covers(folder.location, roots_[folder.root]) || excluded;
        }
        std::set<FileName>& visited = folder.excluded ? visited_excluded_ : visited_;
        if (visited.contains(listing.identity.native())) return;
        std::vector<FolderEntry> entries = read_part(listing);
        if (!pending.chosen && !folder.excluded && has_no_media(folder.path, entries)) return;
        visited.insert(listing.identity.native());
        for (; !entries.empty(); entries = read_part(listing)) {
            FoundPictures part{folder.path, listing.identity};
            for (FolderEntry& entry : entries) sort_entry(folder, std::move(entry), part);
            if (!part.files.empty() || !part.excluded.empty() || !part.sidecars.empty()) found_(std::move(part));
        }
    }

    bool is_excluded(Reading& folder, const FolderEntry& entry) {
        if (exclusions_.empty()) return false;
        if (exclusions_.covers_entry(folder.location, entry.name) || folder.excluded) return true;
        // A link to a folder is resolved when it is read.
        if (!entry.is_link || entry.kind == FolderEntry::Kind::folder) return false;
        const std::filesystem::path file = folder.path / entry.name;
        return exclusions_.covers(location_of(file, resolved_path(file)), roots_[folder.root]);
    }

    void sort_entry(Reading& folder, FolderEntry entry, FoundPictures& part) {
        using Kind = FolderEntry::Kind;
        if (entry.kind == Kind::other || is_any(entry.name, std::array{"."sv, ".."sv})) return;
        const bool excluded = is_excluded(folder, entry);
        // What a link in an excluded folder leads to does not lie within that folder.
        if (folder.excluded && entry.is_link) return;
        if (entry.kind == Kind::file && is_sidecar_name(entry.name)) {
            if (!folder.excluded) part.sidecars.push_back(std::move(entry.name));
            return;
        }
        // Thumbnails, version control, and the "._" files that a Mac leaves beside each photo.
        if (!excluded && (entry.hidden || entry.name.starts_with('.'))) return;
        if (entry.kind == Kind::folder) {
            if ((!desc_.subfolders && !excluded) || is_junk_folder(folder.path, entry.name)) return;
            (excluded ? pending_excluded_ : pending_).push_back({(folder.path / entry.name).native(), folder.root});
        } else if (excluded) {
            if (!ends_in_any(entry.name, kPictureEndings)) return;
            part.excluded.push_back(std::move(entry));
            if (!folder.excluded) ++report_.excluded;
        } else if (entry.kind == Kind::online_only) {
            if (ends_in_any(entry.name, kPictureEndings)) ++report_.online_only;
        } else if (is_picture(folder.path, entry.name)) {
            part.files.push_back(std::move(entry));
            ++report_.pictures;
        }
    }

    bool is_picture(const std::filesystem::path& folder, const FileName& name) {
        if (ends_in_any(name, kPictureEndings)) return true;
        int& misses = misses_[name.substr(std::min(name.rfind('.'), name.size()))];
        if (misses == kMaxMisses || stopped()) return false;
        misses = holds_picture(folder / name) ? 0 : misses + 1;
        return misses == 0;
    }

    const FolderDesc& desc_;
    const std::function<void(FoundPictures part)>& found_;
    Exclusions exclusions_;
    std::vector<Location> roots_;  // the chosen folders, then the folders above those that the exclusions name
    std::ptrdiff_t chosen_roots_ = 0;
    std::vector<Pending> pending_;
    std::vector<Pending> pending_excluded_;
    std::set<FileName> visited_;
    std::set<FileName> visited_excluded_;
    ScanReport report_;
    std::map<FileName, int> misses_;  // by extension
};

}  // namespace

std::vector<std::string> ScanReport::notes() const {
    std::vector<std::string> lines(unmatched.size());
    std::ranges::transform(unmatched, lines.begin(),
                           [](const std::string& text) { return "exclude: \"" + text + "\" matches nothing"; });
    if (online_only > 0) {
        lines.push_back("left out " + std::to_string(online_only) +
                        (online_only == 1 ? " picture that is" : " pictures that are") + " online-only");
    }
    return lines;
}

ScanReport scan_folders(const FolderDesc& desc, Random random, const std::function<void(FoundPictures part)>& found) {
    return FolderWalk(desc, found).run(random);
}

ScanReport count_pictures(const FolderDesc& desc, const std::function<void(int count)>& progress) {
    int count = 0;
    int verified = 0;
    ScanReport report = scan_folders(desc, Random(0), [&](const FoundPictures& part) {
        for (const FolderEntry& file : part.files) {
            if (desc.stop.stop_requested()) return;
            if (++verified > kMaxVerified || holds_picture(part.folder / file.name)) ++count;
        }
        if (progress) progress(count);
    });
    report.pictures = count;
    return report;
}

}  // namespace dc
