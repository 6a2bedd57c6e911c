"""The settings dialog, by keyboard alone."""
import itertools
import os
import re
import shutil
import subprocess

import numpy as np
import pytest
from PIL import Image

from screen import desktop_picture, wait_for
from session_tool import DESKTOP_KEY, POLICY_KEY, Dialogs, SessionTool
from wine import ROOT, SETTINGS_KEY, windows_path

ID = {name: int(number) for name, number in
      re.findall(r"#define IDC_(\w+) (\d+)", (ROOT / "src/saver/dialog/ids.h").read_text())}
TITLE = "Desktop Crash Settings"
SETUP_KEY = SETTINGS_KEY + ".Setup"
LIGHT = {"renderer": "software", "size": 120}


@pytest.fixture
def wine(wine_at):
    return wine_at(1024, 768)


@pytest.fixture
def dialogs(wine):
    return Dialogs(wine)


def open_dialog(wine, dialogs, saver, *arguments, env=None):
    process = wine.start(saver, *arguments, env=env)
    dialogs.wait("the dialog", lambda state: state.focus == ID["SIZE_SLIDER"])
    return process


def stored(wine):
    return wine.registry(SETTINGS_KEY)


def wait_for_dialog(dialogs, focus):
    dialogs.wait(f"the focus on {focus}", lambda state: state.title == TITLE and state.focus == ID[focus])


def pick_folder(dialogs, path):
    dialogs.wait("the picker", lambda state: state.title != TITLE)
    dialogs.type(windows_path(path))
    dialogs.press("Return")
    dialogs.wait("the dialog", lambda state: state.title == TITLE)


@pytest.fixture
def japanese(tmp_path):
    subprocess.run(["localedef", "-i", "ja_JP", "-f", "UTF-8", tmp_path / "ja_JP.UTF-8"], check=True)
    return {"LOCPATH": str(tmp_path), "LC_ALL": "ja_JP.UTF-8"}


@pytest.fixture
def scripts(wine):
    folder = next(wine.prefix.glob("drive_c/users/*/AppData/Roaming")) / "DesktopCrash/patterns"
    shutil.rmtree(folder, ignore_errors=True)
    yield folder
    shutil.rmtree(folder, ignore_errors=True)


def test_ok_stores_size_and_patterns_and_the_next_run_uses_them(wine, dialogs, saver):
    wine.set_settings(**LIGHT, hold=0, sparkle="lots", stone="marble")
    process = open_dialog(wine, dialogs, saver, "/c")
    dialogs.press("Left")
    dialogs.wait_for_text("Size 108 makes 140 cuboids")
    dialogs.press("alt+n")
    dialogs.press("alt+p", "Down", "space", "Return")
    assert process.wait(60) == 0
    values = stored(wine)
    assert (values["size"], values["patterns"]) == ("108", "blast")
    assert (values["sparkle"], values["stone"]) == ("lots", "marble")

    wine.clear_log()
    wine.start(saver, "/s")
    wine.wait_for_log("fall 1: blast, size 108")


def test_every_setting_has_a_control(wine, dialogs, saver, tmp_path):
    photos, more, private = tmp_path / "photos", tmp_path / "more; 2", tmp_path / "photos/private"
    for file in (photos / "a.png", photos / "deeper/b.bmp", private / "c.png", more / "d.jpg"):
        file.parent.mkdir(parents=True, exist_ok=True)
        Image.fromarray(desktop_picture(64, 48)).save(file)
    wine.set_settings(**LIGHT, structures="all", folder=rf"C:\Gone|{windows_path(photos)}")
    process = open_dialog(wine, dialogs, saver)

    def fill(**texts):
        for key, text in texts.items():
            dialogs.press(f"alt+{key}")
            dialogs.type(text)

    dialogs.press("alt+m", "alt+h", "End", "Up", "alt+c", "Down", "alt+p", "space")
    fill(e="1,5", l="12", r="4")
    dialogs.press("ctrl+Tab", "alt+g", "End", "space", "alt+a", "Down", "space", "alt+i", "space", "alt+o", "Home")

    dialogs.press("ctrl+Tab", "alt+w", "End", "Up", "Up", "alt+k")
    dialogs.wait_for_text("3 pictures found; cannot find 1 of the folders")
    dialogs.press("alt+v", "alt+a")
    pick_folder(dialogs, more)
    dialogs.wait_for_text("4 pictures found")
    dialogs.press("alt+x", "Tab", "space")
    pick_folder(dialogs, private)
    dialogs.wait_for_text("3 pictures found")
    fill(n="*.bmp | Scanz")
    dialogs.press("Return")
    assert dialogs.wait_for_text("2 pictures found").texts[ID["EXCLUDED_NOTE"]] == "Warning: nothing matches Scanz"
    dialogs.press("alt+u")

    dialogs.press("ctrl+Tab", "alt+o", "End", "alt+v", "End", "alt+a", "End", "Up", "alt+i", "End")
    dialogs.press("alt+p", "space", "Tab", "space", "alt+n", "alt+g")
    dialogs.press("ctrl+Tab", "alt+w", "End", "space", "alt+a")
    fill(o='Say "hi" | R&D')
    dialogs.press("ctrl+Tab", "alt+i", "End", "alt+q", "Home")
    fill(n="9 pm - 6 am", b="never")
    dialogs.press("ctrl+Tab", "alt+w", "Up", "alt+a", "End")
    fill(f="75", n="42")
    dialogs.press("Return")
    assert process.wait(60) == 0

    values = stored(wine)
    assert values.pop("patterns").startswith("blast,")
    assert values == {
        "size": "random", "shape": "mixed", "camera": "fixed", "speed": "1.5", "hold": "12", "rest": "4",
        "stages": "terrace,night,void,lake,snow", "materials": "stone,metal,plastic,glass,glow", "stone": "soft",
        "structures": "wall,city,tower,planks,dominoes", "endings": "rewind,reveal", "night-hours": "21-6",
        "source": "text", "text": 'Say "hi"|R&D', "clock": "yes",
        "folder": f"{windows_path(photos)}|{windows_path(more)}",
        "exclude": f"{windows_path(private)}|*.bmp|Scanz", "favour": "none", "min-rating": "4",
        "subfolders": "no", "fit": "fit", "order": "date", "captions": "date,name,title", "arrow-keys": "yes",
        "desktop-when-locked": "yes",
        "monitors": "span", "quality": "low", "renderer": "opengl", "floor": "software", "fps": "75",
        "black-after": "never", "seed": "42"}


def test_the_preview_plays_the_selected_stage_without_ticking_it(wine, dialogs, saver):
    def black_share():
        return (wine.screen.shot().max(axis=2) == 0).mean()

    wine.screen.set_desktop()
    wine.set_settings(**LIGHT, stages="terrace", materials="stone", patterns="topple", source="desktop", seed=1)
    process = open_dialog(wine, dialogs, saver)
    wine.screen.wait_for_motion()
    terrace = black_share()
    dialogs.press("ctrl+Tab", "alt+g", "Down", "Down", "alt+a", "End")
    wait_for(lambda: bool(0.03 < black_share() - terrace < 0.09), "the void round the wall")  # the preview is 0.1
    dialogs.press("Return")
    assert process.wait(60) == 0
    assert (stored(wine)["stages"], stored(wine)["materials"]) == ("terrace", "stone")


def test_a_selected_structure_is_previewed_and_ok_wants_a_pattern_that_suits_it(wine, dialogs, saver):
    wine.set_settings(**LIGHT, patterns="ripple", structures="wall")
    process = open_dialog(wine, dialogs, saver)
    dialogs.press(*["ctrl+Tab"] * 4, "alt+w", "space", "Down", "Down", "space")
    wine.wait_for_log(", tower, ")
    dialogs.press("Return")
    dialogs.wait_for_text("None of the ticked patterns")
    dialogs.press("Return")
    wait_for_dialog(dialogs, "STRUCTURES")
    dialogs.press("End", "space", "Return")
    assert process.wait(60) == 0
    assert (stored(wine)["structures"], stored(wine)["patterns"]) == ("tower,steps", "ripple")


def test_scripts_are_listed_previewed_and_a_broken_one_shows_its_error(wine, dialogs, saver, scripts):
    scripts.mkdir(parents=True)
    (scripts / "My_Fall 2.lua").write_text("function plan(wall)\n  for _, c in ipairs(wall.cuboids) do "
                                           "release(c, { time = 0.5 }) end\nend\n")
    (scripts / "zz.lua").write_text("function plan(wall)\n  explode_nicely()\nend\n")
    wine.set_settings(**LIGHT)
    process = open_dialog(wine, dialogs, saver)
    assert "zz.lua:2" in dialogs.wait_for_text("explode_nicely").texts[ID["SCRIPT_NOTE"]]
    dialogs.press("alt+n", "alt+p", "End", "Up", "space")
    wine.wait_for_log("fall 1: My_Fall 2")

    (scripts / "zz.lua").unlink()
    dialogs.press("F1")  # away and back, as from Notepad
    dialogs.wait_for_text("Manual.html")
    dialogs.press("Return")
    dialogs.wait_for_text("patterns of your own")
    dialogs.press("Return")
    assert process.wait(60) == 0
    assert stored(wine)["patterns"] == "My_Fall 2"


def test_the_dialog_works_whatever_is_in_the_patterns_folder(wine, dialogs, saver, scripts):
    (scripts / "folder.lua").mkdir(parents=True)
    with open(scripts / "huge.lua", "wb") as huge:
        huge.truncate(1 << 33)
    for number in range(500):
        (scripts / f"endless {number}.lua").write_text("while true do end")
        os.utime(scripts / f"endless {number}.lua", (1e9, 1e9))
    (scripts / "deep.lua").write_text('local f = ("x"):rep(300000):gmatch(("x?"):rep(300000))\n'
                                      "for _ = 1, 3 do pcall(f) end\nfunction plan(wall) end")
    (scripts / "ansi.lua").write_bytes("about = 'Würfel'".encode("cp1252"))
    os.mkfifo(scripts / "drain.lua")
    wine.set_settings(**LIGHT, patterns=r"blast,C:\gone.lua")
    process = open_dialog(wine, dialogs, saver)
    dialogs.wait_for_text("ansi.lua:1: it is saved as ANSI")
    dialogs.press("alt+p", "End", "Up", "space")
    dialogs.wait_for_text("1 MB at most")
    dialogs.press("Return")
    assert process.wait(60) == 0
    assert stored(wine)["patterns"] == r"blast,huge,C:\gone.lua"


def test_the_button_opens_the_patterns_folder_with_a_working_example(wine, dialogs, saver, scripts, tmp_path):
    # In place of Wine's file manager, which at times never shows. A console's window would take the focus away.
    opened, handler = tmp_path / "opened.lua", tmp_path / "open.vbs"
    handler.write_text(r'CreateObject("Scripting.FileSystemObject").CopyFile WScript.Arguments(0) & "\example.lua", '
                       f'"{windows_path(opened)}"')
    verb = r"HKEY_LOCAL_MACHINE\Software\Classes\folder\shell\open"
    wine.set_registry({verb: None, verb + r"\command": {"": f'wscript.exe "{windows_path(handler)}" "%1"'}})
    wine.set_settings(**LIGHT)
    open_dialog(wine, dialogs, saver)
    dialogs.press("alt+o")
    wait_for(lambda: opened.exists() and opened.read_bytes() == (scripts / "example.lua").read_bytes(), "the folder")
    assert (scripts / "example.lua").read_text().startswith("--")
    wait_for_dialog(dialogs, "SCRIPT_FOLDER")
    wait_for(lambda: dialogs.press("alt+p", "End") or "fall 1: example" in wine.log(), "the example", pause=0.5)


def test_a_script_named_by_its_path_outlasts_ok(wine, dialogs, saver):
    wine.set_settings(**LIGHT, patterns=r"blast,C:\My falls\sweep.lua")
    process = open_dialog(wine, dialogs, saver)
    dialogs.press("alt+p", "space", "Return")
    assert process.wait(60) == 0
    assert stored(wine)["patterns"] == r"crumble,blast,C:\My falls\sweep.lua"


def test_ok_says_why_it_cannot_save_and_cancel_stores_nothing(wine, dialogs, saver):
    wine.set_settings(renderer="software", size=131, patterns="blast,meteor")
    before = stored(wine)
    process = open_dialog(wine, dialogs, saver, f"/c:{wine.ask('panel', 50, 50)}")
    dialogs.wait_for_text("Size 131 makes")
    dialogs.press("alt+p", "Down", "space", "Return")
    dialogs.wait_for_text("Tick at least one pattern")
    dialogs.press("Return")
    wait_for_dialog(dialogs, "PATTERNS")

    dialogs.press("alt+d")
    dialogs.wait_for_text("Size 30 makes")
    dialogs.press("ctrl+shift+Tab", "alt+f", "9", "ctrl+Tab", "Return")
    dialogs.wait_for_text("Enter a whole number from 15 to 240")
    dialogs.press("Return")
    wait_for_dialog(dialogs, "FPS")
    dialogs.press("Escape")
    assert process.wait(60) == 0
    wine.ask("close")
    assert stored(wine) == before


def test_the_preview_and_the_trial_follow_unsaved_changes(wine, dialogs, saver, tmp_path):
    green = np.full((48, 64, 3), (0, 200, 0), np.uint8)
    (tmp_path / "photos").mkdir()
    Image.fromarray(green).save(tmp_path / "photos/green.png")

    def green_share():
        shot = wine.screen.shot().astype(int)
        return (shot[..., 1] > shot[..., 0] + shot[..., 2] + 80).mean()

    wine.screen.set_desktop()
    wine.set_settings(**LIGHT, hold=600, source="desktop", patterns="ripple", night_hours="off")
    open_dialog(wine, dialogs, saver, "/c")
    dialogs.press("alt+p", "Down")
    wine.wait_for_log("fall 1: blast")
    wine.screen.wait_for_motion()
    assert green_share() < 0.01
    dialogs.press("ctrl+Tab", "ctrl+Tab", "alt+a")
    pick_folder(dialogs, tmp_path / "photos")
    dialogs.wait_for_text("1 picture found")
    wait_for(lambda: bool(green_share() > 0.03), "the photo in the preview")

    dialogs.press("alt+t")
    wait_for(lambda: bool(green_share() == 1), "the trial")
    dialogs.press("a")
    wait_for(lambda: bool(green_share() < 0.5), "the trial to end")
    assert "folder" not in stored(wine)


def test_defaults_keeps_the_folders(wine, dialogs, saver):
    wine.set_settings(**LIGHT, folder=r"C:\Photos; old", exclude="Private", speed=2)
    process = open_dialog(wine, dialogs, saver)
    dialogs.press("alt+d", "Return")
    assert process.wait(60) == 0
    values = stored(wine)
    assert [values[key] for key in ("folder", "exclude", "size", "speed")] == [r"C:\Photos; old", "Private", "30", "1"]


def test_a_preset_sets_other_keys_and_keeps_the_folders(wine, dialogs, saver):
    wine.set_settings(**LIGHT, folder=r"C:\Photos", monitors="span")
    process = open_dialog(wine, dialogs, saver)
    dialogs.wait_for_text("Your own settings")
    dialogs.press("alt+w", "space")
    dialogs.wait_for_text("These are the defaults")
    dialogs.press("Tab", "space")
    dialogs.wait_for_text("Each photo stays for a minute")
    dialogs.press("Return")
    assert process.wait(60) == 0
    values = stored(wine)
    assert [values[key] for key in ("hold", "captions", "size", "folder", "monitors")] == [
        "60", "date", "30", r"C:\Photos", "span"]
    assert "peel" in values["patterns"] and "cannonade" not in values["patterns"]
    assert "capture: taking" not in wine.log()


def test_the_footer_says_when_the_previewed_windows_will_not_fall(wine, dialogs, saver):
    def wait_for_note(holds):
        return dialogs.wait("the note", lambda state: holds(state.texts.get(ID["PASSWORD_NOTE"], "")))

    wine.set_settings(**LIGHT)
    wine.set_registry({DESKTOP_KEY: {"ScreenSaverIsSecure": "1"}})
    try:
        open_dialog(wine, dialogs, saver)
        dialogs.press("ctrl+Tab", "ctrl+Tab")
        state = dialogs.wait_for_text("If resuming needs a password")
        note = state.texts[ID["PASSWORD_NOTE"]]
        assert note.startswith("Resuming needs a password") and state.texts[ID["WHEN_LOCKED"]].replace("&", "") in note
        dialogs.press("alt+k")
        wait_for_note(lambda text: not text)
        dialogs.press("alt+k")
        wait_for_note(bool)

        wine.set_registry({DESKTOP_KEY: {"ScreenSaverIsSecure": "0"}})
        dialogs.press("F1")  # away and back, as from Windows' own settings
        dialogs.wait_for_text("Manual.html")
        dialogs.press("Return")
        dialogs.wait("no note", lambda state: state.title == TITLE and not state.texts.get(ID["PASSWORD_NOTE"]))
    finally:
        wine.set_registry({DESKTOP_KEY: {"ScreenSaverIsSecure": None}})


def test_a_stored_kind_of_stone_opens_with_only_stone_ticked(wine, dialogs, saver):
    wine.set_settings(**LIGHT, stone="glossy")
    process = open_dialog(wine, dialogs, saver)
    dialogs.press("ctrl+Tab", "alt+a", "Down", "space", "Return")
    assert process.wait(60) == 0
    assert (stored(wine)["stone"], stored(wine)["materials"]) == ("glossy", "stone,wood")


@pytest.mark.parametrize("before, policy, after, sentence", [
    ("420", None, "420", "It starts after 7 minutes without input."),
    (None, None, "180", "Windows had no waiting time, so one was set. It starts after 3 minutes without input."),
    ("0", None, "180", "Windows had no waiting time, so one was set. It starts after 3 minutes without input."),
    (None, "0", None, "It will not start by itself: a policy sets no waiting time."),
])
def test_use_as_my_screensaver_sets_a_time_out_only_where_there_is_none(wine, dialogs, saver, before, policy, after,
                                                                        sentence):
    wine.set_settings(**LIGHT)
    mine = {"SCRNSAVE.EXE": r"C:\Other.scr", "ScreenSaverIsSecure": "1", "ScreenSaveTimeOut": before}
    wine.set_registry({DESKTOP_KEY: mine, POLICY_KEY: {"ScreenSaveTimeOut": policy}, SETUP_KEY: None})
    try:
        open_dialog(wine, dialogs, saver)
        dialogs.wait_for_text("It will not start by itself")
        dialogs.press("alt+y")
        assert dialogs.wait_for_text("This is your screensaver").texts[ID["START"]] == sentence
        values = wine.registry(DESKTOP_KEY)
        assert [values.get(name) for name in mine] == [windows_path(saver), "1", after]
        assert wine.registry(SETUP_KEY).get("EarlierTimeOut") == (None if after == before else before or "")
    finally:
        wine.set_registry({DESKTOP_KEY: dict.fromkeys(mine), POLICY_KEY: None, SETUP_KEY: None})


def test_it_shows_the_version_and_help_opens_the_manual(wine, dialogs, saver, tmp_path):
    wine.set_settings(**LIGHT)
    open_dialog(wine, dialogs, saver)
    assert re.fullmatch(r"Version \d+\.\d+\.\d+", dialogs.wait_for_text("Version").texts[ID["VERSION"]])
    dialogs.press("F1")
    dialogs.wait_for_text("Manual.html is not beside the screensaver")
    dialogs.press("Return")
    wait_for_dialog(dialogs, "SIZE_SLIDER")

    opened = tmp_path / "opened.html"
    saver.with_name("Manual.html").write_text("the manual")
    browser = r"HKEY_LOCAL_MACHINE\Software\Classes\htmlfile\shell\open"
    wine.set_registry({r"HKEY_LOCAL_MACHINE\Software\Classes\.html": {"": "htmlfile"}, browser + r"\ddeexec": None,
                       browser + r"\command": {"": f'cmd.exe /c copy "%1" "{windows_path(opened)}"'}})
    dialogs.press("shift+Tab", "space")  # round to the last button
    wait_for(lambda: opened.exists() and opened.read_text() == "the manual", "the manual")


def test_it_fits_above_the_taskbar_of_a_small_screen_in_both_languages(wine, dialogs, saver, japanese):
    frame, title_and_taskbar = 16, 39 + 48  # of Windows 11, at 100%
    wine.set_settings(**LIGHT)
    try:
        for (width, height, scale), env in itertools.product([(1366, 768, 1), (1920, 1080, 1.5)], [None, japanese]):
            wine.set_registry({DESKTOP_KEY: {"LogPixels": int(96 * scale)}})
            open_dialog(wine, dialogs, saver, env=env)
            wide, high = map(int, SessionTool(wine, "size").read().split())
            wine.stop_programs()
            dialogs = Dialogs(wine)
            assert 800 * scale < wide <= width - frame * scale and high <= height - title_and_taskbar * scale
    finally:
        wine.set_registry({DESKTOP_KEY: {"LogPixels": 96}})


def test_it_speaks_japanese_where_the_system_does(wine, dialogs, saver, japanese):
    wine.set_settings(**LIGHT)
    open_dialog(wine, dialogs, saver, env=japanese)
    dialogs.wait_for_text("自動では始まりません")
    dialogs.press("ctrl+Tab", "ctrl+Tab")
    state = dialogs.wait_for_text("画像はありません")
    assert (state.title, state.texts[ID["SHAPE"]]) == ("Desktop Crash の設定", "立方体")


def test_the_clock_preset_is_previewed_and_the_saver_then_shows_it_without_a_capture(wine, dialogs, saver):
    wine.set_settings(**LIGHT)
    process = open_dialog(wine, dialogs, saver)
    dialogs.press("alt+w", "Tab", "Tab", "space")
    dialogs.wait_for_text("The time in large digits")
    wine.wait_for_log(" clock: ")
    dialogs.press("Return")
    assert process.wait(60) == 0
    assert stored(wine)["source"] == "clock"

    desktop = wine.screen.set_desktop()
    wine.clear_log()
    wine.start(saver, "/s")
    wine.wait_for_log(" clock: ")
    wait_for(lambda: bool((shot := wine.screen.shot()).max() > 60 and (shot != desktop).any(axis=2).mean() > 0.9), "digits")
    assert "capture: none" in wine.log()
