// The controls hold the truth. Any change starts a short timer, and when that fires the whole form is read and the
// preview, the counts and the rest follow it. So no handler needs to know what depends on what.
#include "saver/dialog/dialog.h"

#include <commctrl.h>
#include <shellapi.h>

#include <chrono>
#include <filesystem>
#include <future>
#include <memory>
#include <stdexcept>

#include "base/log.h"
#include "base/path.h"
#include "base/version.h"
#include "platform/monitors.h"
#include "platform/session.h"
#include "platform/start_conditions.h"
#include "platform/windows/chosen_saver.h"
#include "platform/windows/places.h"
#include "saver/dialog/folder_field.h"
#include "saver/dialog/form.h"
#include "saver/dialog/ids.h"
#include "saver/dialog/pages.h"
#include "saver/dialog/strings.h"
#include "saver/dialog/theme.h"
#include "saver/preview.h"
#include "saver/rules/layout.h"
#include "saver/trial.h"
#include "settings/presets.h"
#include "settings/stored_settings.h"
#include "show/shuffler.h"
#include "show/wall/wall.h"
#include "sources/picture_source.h"
#include "sources/source_plan.h"

namespace dc {
namespace {

enum Timer : UINT_PTR { kChangeTimer = 1, kCountTimer, kPatternsTimer };
constexpr UINT kClickDelayMs = 10;
constexpr UINT kTypingDelayMs = 350;
constexpr UINT kPollPeriodMs = 100;
constexpr UINT kApplyTheme = WM_APP;

void show_warning(HWND dialog, const std::string& message) {
    MessageBoxW(dialog, to_wide(message).c_str(), L"Desktop Crash", MB_OK | MB_ICONWARNING);
}

// With the program that the user has for it.
void open_in_shell(HWND dialog, const std::filesystem::path& path) {
    SHELLEXECUTEINFOW what{.cbSize = sizeof what,
                           .fMask = SEE_MASK_FLAG_NO_UI,
                           .hwnd = dialog,
                           .lpFile = path.c_str(),
                           .nShow = SW_SHOWNORMAL};
    if (ShellExecuteExW(&what)) return;
    const std::string cause = system_message(GetLastError());
    show_warning(dialog, localized("Cannot open ", "開けません: ") + to_text(path) + "\n" + cause);
}

// The copy in System32 has its manual in the install folder.
void open_manual(HWND dialog) {
    for (const std::filesystem::path& folder : {program_path().parent_path(), all_users_folder()}) {
        // The installer uses the first name where the second is another program's.
        for (const char* name : {"DesktopCrash-Manual.html", "Manual.html"}) {
            const std::filesystem::path manual = folder / name;
            if (manual.is_absolute() && std::filesystem::exists(manual)) return open_in_shell(dialog, manual);
        }
    }
    show_warning(
        dialog,
        localized("Manual.html is not beside the screensaver. It comes with the installer and the portable zip.",
                  "スクリーンセーバーと同じ場所に Manual.html がありません。インストーラーとポータブル版の zip "
                  "に含まれています。"));
}

// The line beside the size: how many cuboids the settings make on these monitors together.
std::string size_caption(const Settings& settings, const std::vector<Monitor>& monitors) {
    if (!settings.size) return localized("A new size each time", "毎回ちがう大きさになります");
    const Shape shape = settings.shape.value_or(Shape::cube);
    int count = 0;
    for (const WallPlan& wall : plan_walls(monitors, settings)) {
        const Size canvas = wall.area.size();
        count += count_cuboids(canvas, size_within(canvas, *wall.settings.size, shape, wall.max_cuboids), shape);
    }
    const std::string size = std::to_string(*settings.size);
    const std::string number = with_separators(count);
    const bool exact = settings.shape && shape != Shape::mixed;
    return localized("Size " + size + " makes " + (exact ? "" : "up to ") + number + " cuboids",
                     "大きさ " + size + ": ブロック " + (exact ? "" : "最大 ") + number + " 個");
}

// The preview shows the user's windows even where the idle timer will not. This says so, and is empty otherwise.
std::string password_note(const Settings& settings, Password password) {
    if (password == Password::not_needed || settings.desktop_when_locked || !may_show_desktop(settings)) return {};
    const bool sure = password == Password::needed;
    return localized(std::string("Resuming ") + (sure ? "needs" : "may need") +
                         " a password, so your wallpaper will fall, not your windows. To change that, tick “Show my "
                         "windows even when the PC is locked” under Pictures.",
                     std::string("再開にパスワードが必要") + (sure ? "な" : "かもしれない") +
                         "ため、実際には壁紙が崩れます。変更するには「画像」の「ロック中も開いているウィンドウを表示す"
                         "る」をオンにします。");
}

class SettingsDialog {
public:
    explicit SettingsDialog(HWND window) : window_(window), form_(window, settings_), pages_(window) {
        apply_theme();
        control(IDC_VERSION).set_text(localized("Version ", "バージョン ") + version());
        follow_form();
        refresh();
    }

    // False for a message that it leaves to the dialog manager.
    bool handle(UINT message, WPARAM w, LPARAM l) {
        if (message == WM_COMMAND) {
            on_command(LOWORD(w), HIWORD(w));
        } else if (message == WM_NOTIFY) {
            on_notify(*reinterpret_cast<const NMHDR*>(l));
        } else if (message == WM_HSCROLL) {
            control(IDC_SIZE_RANDOM).set_ticked(false);
            follow_after(kClickDelayMs);
        } else if (message == WM_TIMER && w == kChangeTimer) {
            follow_form();
        } else if (message == WM_TIMER && w == kCountTimer) {
            show_folder_count();
        } else if (message == WM_TIMER && w == kPatternsTimer) {
            show_patterns();
        } else if (message == WM_HELP) {
            open_manual(window_);
        } else if (message == WM_ACTIVATE && LOWORD(w) != WA_INACTIVE) {
            refresh();
        } else if (message == WM_DPICHANGED) {
            PostMessageW(window_, kApplyTheme, 0, 0);  // for when the dialog manager has scaled the rest
        } else if (message == kApplyTheme) {
            apply_theme();
        }
        return message == WM_COMMAND || message == WM_HELP;
    }

private:
    Control control(int id) const { return {window_, id}; }

    void on_command(int id, int code) {
        // Whoever types the first letter of some words wants to see them.
        if (id == IDC_TEXT && code == EN_CHANGE && settings_.text.lines.empty() && GetFocus() == control(id).window())
            form_.show_source(Source::text);
        if (code == EN_CHANGE || code == CBN_EDITCHANGE) return follow_after(kTypingDelayMs);
        if (code != BN_CLICKED && code != CBN_SELCHANGE) return;
        follow_after(kClickDelayMs);
        // Enter after typing a name means to add it.
        if (id == IDOK && GetFocus() == control(IDC_EXCLUDED_NAME).window() && form_.take_excluded_name()) return;
        if (id == IDOK || id == IDC_TRY || id == IDC_ADD_EXCLUDED_NAME) form_.take_excluded_name();
        if (id == IDOK) save();
        if (id >= IDC_PRESET_1 && id <= IDC_PRESET_3) choose_preset(all_presets()[id - IDC_PRESET_1]);
        if (id == IDCANCEL) EndDialog(window_, IDCANCEL);
        if (id == IDC_DEFAULTS) show_defaults();
        if (id == IDC_MANUAL) open_manual(window_);
        if (id == IDC_ALL || id == IDC_NONE) form_.checklist(IDC_PATTERNS).tick_all(id == IDC_ALL);
        if (id == IDC_SCRIPT_FOLDER) open_script_folder();
        if (id == IDC_ADD_FOLDER) add_folder(IDC_FOLDERS);
        if (id == IDC_ADD_EXCLUDED) add_folder(IDC_EXCLUDED);
        if (id == IDC_REMOVE_FOLDER) form_.paths(IDC_FOLDERS).remove_selected();
        if (id == IDC_REMOVE_EXCLUDED) form_.paths(IDC_EXCLUDED).remove_selected();
        if (id == IDC_TRY && validate()) trial_ = start_trial(settings_);
        if (id == IDC_USE) use_as_screensaver();
    }

    void on_notify(const NMHDR& notice) {
        if (notice.idFrom == IDC_TABS && notice.code == TCN_SELCHANGE) pages_.show_chosen();
        if (notice.code == LVN_ITEMCHANGED) follow_after(kClickDelayMs);
    }

    void follow_after(UINT delay_ms) const { SetTimer(window_, kChangeTimer, delay_ms, nullptr); }

    void follow_form() {
        KillTimer(window_, kChangeTimer);
        form_.read(settings_);
        control(IDC_SIZE_COUNT).set_text(size_caption(settings_, monitors_));
        control(IDC_SCRIPT_NOTE).set_text(form_.script_note());
        const Settings wanted = form_.with_selections(settings_);
        if (!count_ || wanted.folder != playing_.folder || wanted.exclude != playing_.exclude ||
            wanted.subfolders != playing_.subfolders) {
            count_.emplace(wanted);
            SetTimer(window_, kCountTimer, kPollPeriodMs, nullptr);
        }
        form_.show_preset(settings_);
        show_password_note();
        if (!source_ || (!captured_ && may_show_desktop(wanted))) open_source(wanted);
        if (!preview_) {
            preview_.emplace(control(IDC_PREVIEW).window(), wanted, kMaxCuboids, source_);
        } else if (wanted != playing_) {
            preview_->restart(wanted);
        }
        playing_ = wanted;
    }

    // The desktop is captured only for settings that could show it: before the dialog appears, or when they are chosen.
    void open_source(const Settings& wanted) {
        captured_ = may_show_desktop(wanted);
        preview_.reset();
        source_ = std::make_shared<PictureSource>(Settings{.source = captured_ ? Source::desktop : Source::folder},
                                                  areas_of(monitors_));
    }

    void show_password_note() const {
        const bool shows_photos = settings_.source == Source::automatic && count_->has_met_pictures();
        control(IDC_PASSWORD_NOTE).set_text(shows_photos ? "" : password_note(settings_, password_));
    }

    // The user may have been to Windows' own settings, or have saved a script.
    void refresh() {
        password_ = password_on_resume(read_launch().lock);
        show_password_note();
        try {
            show_when_it_starts();
        } catch (const std::runtime_error& error) {
            control(IDC_START).set_text(error.what());  // closing a warning would bring us here again
        }
        patterns_.refresh();
        SetTimer(window_, kPatternsTimer, kPollPeriodMs, nullptr);
    }

    void show_patterns() {
        std::optional<PatternLister::News> news = patterns_.news();
        if (!news) return;
        if (news->finished) KillTimer(window_, kPatternsTimer);
        form_.list_patterns(std::move(news->listings));
        control(IDC_SCRIPT_NOTE).set_text(form_.script_note());
        if (!news->first) return;
        follow_form();
        if (form_.user_script_is_selected()) preview_->restart(playing_);
    }

    void open_script_folder() {
        const std::filesystem::path folder = prepare_script_folder();
        refresh();
        open_in_shell(window_, folder);
    }

    void show_folder_count() {
        if (count_->finished()) KillTimer(window_, kCountTimer);
        control(IDC_FOLDER_COUNT).set_text(count_->text());
        control(IDC_EXCLUDED_NOTE).set_text(count_->exclusion_text());
        show_password_note();
    }

    void apply_theme() {
        theme_ = std::make_unique<Theme>(window_);
        form_.lay_out();
    }

    // If not, it says why, and puts the cursor there.
    bool validate() {
        const std::optional<FieldError> error = form_.read(settings_);
        if (!error) return true;
        pages_.reveal(error->control);
        control(error->control).focus();
        show_warning(window_, error->message);
        return false;
    }

    void save() {
        if (!validate()) return;
        save_settings(settings_, list_names);
        EndDialog(window_, IDOK);
    }

    // The user's folders and words have no default.
    void show_defaults() {
        form_.read(settings_);
        Settings defaults;
        defaults.folder = settings_.folder;
        defaults.text = settings_.text;
        defaults.exclude = settings_.exclude;
        form_.show(defaults);
    }

    void choose_preset(const Preset& preset) {
        form_.read(settings_);
        form_.show(with_preset(settings_, preset, list_names));
    }

    void add_folder(int list) {
        const std::optional<std::string> folder = pick_folder(window_);
        if (!folder) return;
        form_.paths(list).add(*folder);
        follow_after(kClickDelayMs);
        // Whoever picks a folder wants to see its pictures.
        if (list == IDC_FOLDERS && (settings_.source == Source::desktop || settings_.source == Source::wallpaper)) {
            form_.show_source(Source::folder);
        }
    }

    void use_as_screensaver() {
        set_timeout_ = choose_this_saver();
        show_when_it_starts();
        if (this_saver_is_chosen()) return;
        show_warning(window_,
                     localized("A policy on this PC sets the screensaver, so your choice has no effect for now.",
                               "この PC ではスクリーンセーバーがポリシーで指定されているため、設定は反映されません。"));
    }

    void show_when_it_starts() const {
        const std::string news =
            localized("Windows had no waiting time, so one was set. ", "待ち時間が未設定だったので設定しました。");
        control(IDC_START).set_text((set_timeout_ ? news : "") + describe(*start_conditions(), uses_japanese()));
        const bool done = nothing_left_to_choose();
        control(IDC_USE).set_text(done ? localized("This is your screensaver", "スクリーンセーバーに設定済み")
                                       : localized("Use as m&y screensaver", "スクリーンセーバーに設定(&Y)"));
        control(IDC_USE).set_enabled(!done);
    }

    HWND window_;
    bool set_timeout_ = false;
    Settings settings_ = load_settings(list_names);  // the form's; the last good value for a field that makes no sense
    Settings playing_;
    std::vector<Monitor> monitors_ = list_monitors();
    Password password_ = Password::not_needed;
    std::shared_ptr<PictureSource> source_;
    bool captured_ = false;
    Form form_;
    Pages pages_;
    std::unique_ptr<Theme> theme_;
    std::optional<FolderCount> count_;
    PatternLister patterns_{settings_.patterns};
    std::optional<Preview> preview_;
    std::unique_ptr<Process> trial_;
};

INT_PTR CALLBACK dialog_procedure(HWND window, UINT message, WPARAM w, LPARAM l) {
    if (message == WM_CTLCOLORSTATIC || message == WM_CTLCOLORBTN) {
        return reinterpret_cast<INT_PTR>(colour_control(reinterpret_cast<HWND>(l), reinterpret_cast<HDC>(w)));
    }
    if (message == WM_ERASEBKGND) {
        paint_background(window, reinterpret_cast<HDC>(w));
        SetWindowLongPtrW(window, DWLP_MSGRESULT, TRUE);
        return TRUE;
    }
    auto* dialog = reinterpret_cast<SettingsDialog*>(GetWindowLongPtrW(window, DWLP_USER));
    try {
        if (message != WM_INITDIALOG) return dialog && dialog->handle(message, w, l);
        dialog = &reinterpret_cast<std::optional<SettingsDialog>*>(l)->emplace(window);
        SetWindowLongPtrW(window, DWLP_USER, reinterpret_cast<LONG_PTR>(dialog));
    } catch (const std::exception& error) {
        log_line(error.what());
        show_warning(window, error.what());
        if (!dialog) EndDialog(window, IDCANCEL);
    }
    return TRUE;
}

}  // namespace

void run_settings_dialog(HWND owner) {
    const ComScope com(COINIT_APARTMENTTHREADED);  // as the folder picker needs
    const INITCOMMONCONTROLSEX controls{sizeof controls, ICC_STANDARD_CLASSES | ICC_WIN95_CLASSES};
    InitCommonControlsEx(&controls);
    std::optional<SettingsDialog> dialog;
    const int layout = uses_japanese() ? IDD_JAPANESE : IDD_ENGLISH;
    if (DialogBoxParamW(GetModuleHandleW(nullptr), MAKEINTRESOURCEW(layout), owner, dialog_procedure,
                        reinterpret_cast<LPARAM>(&dialog)) <= 0) {
        log_line("cannot open the dialog: " + system_message(GetLastError()));
    }
}

}  // namespace dc
