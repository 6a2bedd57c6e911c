#include "saver/dialog/folder_field.h"

#include <shobjidl.h>

#include <algorithm>
#include <atomic>

#include "platform/detached.h"
#include "platform/windows/handle.h"
#include "platform/windows/text.h"
#include "saver/dialog/strings.h"
#include "settings/text.h"
#include "sources/picture_folder.h"

namespace dc {

std::optional<std::string> pick_folder(HWND owner) {
    ComPtr<IFileOpenDialog> picker;
    ComPtr<IShellItem> folder;
    wchar_t* text = nullptr;
    if (FAILED(CoCreateInstance(__uuidof(FileOpenDialog), nullptr, CLSCTX_INPROC_SERVER, IID_PPV_ARGS(&picker))) ||
        FAILED(picker->SetOptions(FOS_PICKFOLDERS | FOS_FORCEFILESYSTEM | FOS_PATHMUSTEXIST | FOS_NOCHANGEDIR)) ||
        FAILED(picker->Show(owner)) || FAILED(picker->GetResult(&folder)) ||
        FAILED(folder->GetDisplayName(SIGDN_FILESYSPATH, &text))) {
        return std::nullopt;
    }
    return to_utf8(OwnedComText(text).get());
}

struct FolderCount::Progress {
    enum class Phase { counting, counted, no_folder, unreachable };

    std::atomic<Phase> phase = Phase::counting;
    std::atomic<int> pictures = 0;
    std::atomic<int> missing_folders = 0;
    ScanReport report;  // to be read only once the phase is `counted`

    Phase count(const Settings& settings, const std::stop_token& stop) {
        try {
            std::optional<FolderDesc> folder = picture_folders(settings, system_places());
            if (!folder) return Phase::no_folder;
            const auto is_missing = [](const std::filesystem::path& path) {
                const std::optional<FolderEntry> entry = entry_of(path);
                return !entry || entry->kind != FolderEntry::Kind::folder;
            };
            missing_folders = static_cast<int>(std::ranges::count_if(folder->paths, is_missing));
            if (missing_folders == std::ssize(folder->paths)) return Phase::unreachable;
            folder->stop = stop;
            report = count_pictures(*folder, [this](int so_far) { pictures = so_far; });
            pictures = report.pictures;
            return Phase::counted;
        } catch (const std::exception&) {
            return Phase::unreachable;
        }
    }
};

FolderCount::FolderCount(const Settings& settings)
    : progress_(std::make_shared<Progress>()), chosen_(!settings.folder.empty()) {
    start_detached([progress = progress_, settings, stop = stop_.get_token()] {
        progress->phase = progress->count(settings, stop);
    });
}

bool FolderCount::finished() const {
    return progress_->phase != Progress::Phase::counting;
}

std::string FolderCount::text() const {
    const Progress::Phase phase = progress_->phase;
    const int pictures = progress_->pictures;
    const std::string number = with_separators(pictures);
    if (phase == Progress::Phase::no_folder) return localized("No folder chosen", "フォルダーは未選択です");
    if (phase == Progress::Phase::unreachable)
        return localized("Cannot find any folder listed", "フォルダーが見つかりません");
    if (phase == Progress::Phase::counting) return localized("Looking… ", "検索中… ") + (pictures > 0 ? number : "");
    std::string found = pictures == 0 ? localized("No pictures found", "画像はありません")
                                      : localized(number + (pictures == 1 ? " picture found" : " pictures found"),
                                                  "画像が " + number + " 枚あります");
    if (!chosen_)
        return localized("No folder chosen. " + found + " beside the screensaver",
                         "未選択です。スクリーンセーバーと同じ場所に" + found);
    if (const int online = progress_->report.online_only; online > 0) {
        found += localized("; " + with_separators(online) + " online-only left out",
                           " (オンラインのみの " + with_separators(online) + " 枚は除く)");
    }
    if (progress_->missing_folders == 0) return found;
    const std::string missing = std::to_string(progress_->missing_folders);
    return found +
           localized("; cannot find " + missing + " of the folders", " (見つからないフォルダー: " + missing + ")");
}

std::string FolderCount::exclusion_text() const {
    if (progress_->phase != Progress::Phase::counted || progress_->report.unmatched.empty()) {
        return localized("A name such as Screenshots or *.png applies at any depth.",
                         "Screenshots や *.png などの名前は、どの階層でも除外します。");
    }
    return localized("Warning: nothing matches ", "警告: 該当するものがありません: ") +
           join_names(progress_->report.unmatched, " | ");
}

bool FolderCount::has_met_pictures() const {
    if (progress_->pictures > 0) return true;
    return progress_->phase == Progress::Phase::counted &&
           progress_->report.excluded + progress_->report.online_only > 0;
}

}  // namespace dc
