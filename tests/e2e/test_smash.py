"""`desktop-crash smash` on a screen, with the mouse's and the keyboard's real events."""
import re
import subprocess
from contextlib import closing

import numpy as np
import pytest
from PIL import Image

from command_line import CommandLine
from screen import Screen, changed_share, desktop_picture, wait_for
from wine import NO_OPENGL, WINDOWS_CLI

LEVEL = ("--size", 90, "--seed", 1, "--stages", "void", "--materials", "plastic")
PROGRAM = "desktop-crash.exe"
WM_WTSSESSION_CHANGE, WTS_SESSION_LOCK = 0x2B1, 7


def middle(pixels):
    """Without the edges, where the tool bar and the help are."""
    return pixels[len(pixels) // 8:-len(pixels) // 8]


@pytest.fixture
def silent(tmp_path):
    """An environment in which the sound libraries find no device."""
    (tmp_path / "alsa.conf").write_text("")
    return {"ALSA_CONFIG_PATH": str(tmp_path / "alsa.conf"), "PULSE_SERVER": f"unix:{tmp_path}/none"}


@pytest.fixture
def desktop(wine):
    wine.set_settings()
    wine.screen.run("xdotool", "mousemove", 100, 200)
    return wine.screen.set_desktop()


def wait_for_cover(screen, desktop):
    def covered():
        shot = screen.shot()
        return np.array_equal(middle(shot), middle(desktop)) and changed_share(shot[-30:], desktop[-30:]) > 0.05
    wait_for(covered, "the exact desktop, with a line of help")


def hit(screen, desktop, x, y):
    screen.run("xdotool", "mousemove", x, y, "click", 1)
    around = np.s_[y - 15:y + 15, x - 15:x + 15]
    wait_for(lambda: changed_share(screen.shot()[around], desktop[around], tolerance=30) > 0.3, "a hole")


@pytest.mark.parametrize("renderer", ["software", "opengl"])
def test_it_covers_the_desktop_breaks_at_a_click_comes_back_and_leaves(wine, desktop, silent, renderer):
    screen = wine.screen
    before = set(wine.prefix.glob("drive_c/users/**/*"))
    game = wine.start(WINDOWS_CLI, "smash", *LEVEL, "--renderer", renderer, "--quality", "low", env=silent)
    wait_for_cover(screen, desktop)
    hit(screen, desktop, 450, 150)
    screen.run("xdotool", "key", 4, "mousedown", 1, "mousemove", 200, 250)
    wait_for(lambda: changed_share(screen.shot(), desktop, tolerance=30) > 0.4, "a ruin")
    screen.run("xdotool", "mouseup", 1, "key", "r")
    wait_for(lambda: screen.shows(desktop), "the exact picture")
    assert screen.windows(PROGRAM)
    screen.run("xdotool", "key", "Escape")
    assert game.wait(timeout=30) == 0
    assert set(wine.prefix.glob("drive_c/users/**/*")) == before, "nothing is written"


def test_no_input_reaches_the_program_beneath_and_alt_tab_and_alt_f4_work(wine, desktop, silent, tmp_path):
    screen = wine.screen
    events = tmp_path / "events"
    words = ["stdbuf", "-oL", "xev", "-geometry", "300x200+50+80", "-event", "button", "-event", "keyboard"]
    with events.open("w") as file, subprocess.Popen(words, env=screen.env, stdout=file) as beneath:
        try:
            wait_for(lambda: "Event Tester" in screen.run("xdotool", "getactivewindow", "getwindowname"), "xev")
            game = wine.start(WINDOWS_CLI, "smash", *LEVEL, env={**silent, **NO_OPENGL})
            wait_for(lambda: changed_share(screen.shot()[-30:], desktop[-30:]) > 0.05, "the help")
            screen.run("xdotool", "mousemove", 150, 150, "click", 1, "click", 3, "click", 4, "key", 3, "x", "click", 1)
            wait_for(lambda: changed_share(screen.shot(), desktop, tolerance=30) > 0.5, "a ruin")
            assert not re.search("(Button|Key)(Press|Release)", events.read_text())

            screen.run("xdotool", "key", "alt+Tab")
            wait_for(lambda: np.array_equal(screen.shot()[:, 400:], desktop[:, 400:]), "the real desktop")
            screen.run("xdotool", "key", "x")
            wait_for(lambda: "keysym 0x78" in events.read_text(), "a key in the other program")
            if wine.run("--version").stdout.startswith("wine-10.0"):
                pytest.skip("Wine 10.0 does not tell a full-screen window that it has been restored")
            screen.run("xdotool", "key", "alt+Tab")
            wait_for(lambda: changed_share(screen.shot(), desktop, tolerance=30) > 0.5, "the ruin again")
            screen.run("xdotool", "key", "alt+F4")
            assert game.wait(timeout=30) == 0
        finally:
            beneath.kill()


def test_the_start_menus_program_has_no_console_and_a_lock_ends_it(wine, desktop, silent):
    launcher = WINDOWS_CLI.with_name("DesktopCrashSmash.exe")
    assert "Windows GUI" in subprocess.check_output(["x86_64-w64-mingw32-objdump", "-p", launcher], text=True)
    game = wine.start(launcher, *LEVEL, env={**silent, **NO_OPENGL})
    wait_for_cover(wine.screen, desktop)
    assert not wine.screen.windows("conhost.exe")
    wine.ask("post", wine.ask("find", "GLFW30"), WM_WTSSESSION_CHANGE, WTS_SESSION_LOCK, 0)
    assert game.wait(timeout=30) == 0
    wait_for(lambda: wine.screen.shows(desktop), "the desktop")


@pytest.fixture
def screen(tmp_path):
    """Without Wine, which may keep its grab of the pointer after a full-screen program has ended."""
    with closing(Screen(683, 385, tmp_path / "screen")) as opened:
        yield opened


def test_on_linux_a_window_shows_the_picture_and_a_blow_is_heard(screen, silent, tmp_path):
    sound = tmp_path / "sound.raw"
    Image.new("RGB", (16, 9), (255, 0, 200)).save(tmp_path / "flat.png")
    # A device that takes samples as fast as they come, and keeps the first few that are not silent.
    (tmp_path / "alsa.conf").write_text(
        f'pcm.default {{ type file; slave.pcm {{ type null }}; file "|tr -d \'\\\\000\\\\200\' | (head -c 4000 >{sound}; cat >/dev/null)" }}')
    cli = CommandLine(tmp_path)
    cli.env.update(silent, DISPLAY=screen.env["DISPLAY"])

    def pink():
        return np.argwhere((screen.shot() == (255, 0, 200)).all(axis=2))

    with cli.start("smash", "flat.png", *LEVEL, "--resolution", "320x180", "--renderer", "software") as game:
        try:
            wait_for(lambda: 0.7 < len(pink()) / (320 * 180) < 1, "the picture")
            assert not sound.exists() or sound.stat().st_size == 0
            y, x = pink().mean(axis=0).astype(int)
            screen.run("xdotool", "mousemove", x, y, "click", 1)
            wait_for(lambda: sound.exists() and sound.stat().st_size == 4000, "a sound")
            screen.run("xdotool", "key", "Escape")
            assert game.wait(timeout=30) == 0
        finally:
            game.kill()


def test_a_mistake_is_one_line(tmp_path):
    cli = CommandLine(tmp_path)
    assert "cannot open a window" in cli.fails("smash")
    assert "missing.png" in cli.fails("smash", "missing.png")
    assert "one picture" in cli.fails("smash", "a.png", "b.png")
    assert "--hold" in cli.fails("smash", "--hold", 1)


def test_it_covers_the_monitor_that_the_pointer_is_on(wine_at, silent):
    wine = wine_at(800, 300, ((0, 0, 400, 300), (400, 0, 400, 300)))
    screen = wine.screen
    wine.set_settings()
    desktop = screen.set_desktop(desktop_picture(800, 300))
    screen.run("xdotool", "mousemove", 600, 150)
    game = wine.start(WINDOWS_CLI, "smash", *LEVEL, env={**silent, **NO_OPENGL})
    wait_for_cover(screen, desktop)
    hit(screen, desktop, 600, 150)
    assert np.array_equal(screen.shot()[:, :400], desktop[:, :400])
    screen.run("xdotool", "key", "alt+F4")
    assert game.wait(timeout=30) == 0
