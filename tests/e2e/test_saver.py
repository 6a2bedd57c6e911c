"""The released .scr, full screen."""
import re
import subprocess
import time

import numpy as np
import pytest
from PIL import Image

from running import POINTER_HOME, WM_ACTIVATEAPP, WM_POINTERDOWN, WM_CLOSE, WM_SYSCOMMAND, Running
from screen import changed_share, desktop_picture, wait_for
from wine import NO_OPENGL, OLD_OPENGL, SAVER

WINDOWS_10_DLLS = {"advapi32", "comctl32", "dwmapi", "gdi32", "imm32", "kernel32", "msvcrt", "ole32", "oleaut32",
                   "powrprof", "shcore", "shell32", "shlwapi", "user32", "uxtheme", "windowscodecs", "wtsapi32"}
WINDOWS_OF = {"software": 1, "opengl": 2}
WM_KEYUP, SC_SCREENSAVE = 0x101, 0xF140
both_renderers = pytest.mark.parametrize("renderer", WINDOWS_OF)


def test_it_imports_only_what_windows_10_has_and_not_opengl():
    headers = subprocess.check_output(["x86_64-w64-mingw32-objdump", "-p", SAVER], text=True)
    imports = {name.lower() for name in re.findall(r"DLL Name: (\S+)\.(?:dll|DLL)", headers)}
    assert "kernel32" in imports and imports <= WINDOWS_10_DLLS
    assert "(Windows GUI)" in headers
    assert not re.search("GetAsyncKeyState|GetKeyboardState", headers)
    assert b"injected" not in SAVER.read_bytes()


@both_renderers
def test_the_hold_is_the_desktop_with_no_flash_on_the_way_in(wine, saver, renderer):
    desktop = wine.screen.set_desktop()
    wine.set_settings(renderer=renderer, hold=600, size=120, seed=5)
    running = Running(wine, saver, "/s")

    def steady_until_chosen():
        assert wine.screen.shows(desktop)
        return f"renderer: {renderer}" in wine.log() and len(running.windows()) == WINDOWS_OF[renderer]
    wait_for(steady_until_chosen, "the renderer", pause=0.005)
    running.wait_for_windows(WINDOWS_OF[renderer])
    wait_for(lambda: running.shows_through_a_new_desktop(desktop), "the exact picture")
    assert "monitors: 683x385 at 0,0 (primary)" in wine.log() and "seed: 5" in wine.log()
    wine.screen.run("xdotool", "click", 1)
    running.wait_for_end("a button")


@pytest.mark.parametrize("renderer, env, chosen", [
    ("software", {}, "renderer: software (the renderer setting"),
    ("opengl", {}, "renderer: opengl: llvmpipe"),
    ("auto", {}, "renderer: software (OpenGL is itself a software driver"),
    ("auto", NO_OPENGL, "renderer: software (no OpenGL 3.3"),
    ("opengl", OLD_OPENGL, "renderer: software (no OpenGL 3.3"),
], ids=["software", "opengl", "auto", "no OpenGL", "OpenGL 2.1"])
def test_the_wall_comes_down_and_a_key_ends_it(wine, saver, renderer, env, chosen):
    desktop = wine.screen.set_desktop()
    wine.set_settings(renderer=renderer, hold=0, size=120, speed=4, patterns="blast", seed=1)
    running = Running(wine, saver, "-S", env=env)
    wine.wait_for_log(chosen)
    wine.screen.wait_for_motion()
    wait_for(lambda: changed_share(wine.screen.shot(), desktop, 24) > 0.5, "most of the wall to fall")
    assert wine.screen.shot().mean() > 30
    assert wine.log().count("renderer: ") - wine.log().count("software for now") == 1
    running.wait_for_windows(2 if "opengl:" in chosen else 1)
    running.wake()


@both_renderers
def test_a_city_holds_as_the_exact_desktop_and_then_comes_down(wine, saver, renderer):
    desktop = wine.screen.set_desktop()
    wine.set_settings(renderer=renderer, structures="city", hold=600, size=120, quality="low", seed=1)
    running = Running(wine, saver, "/s")
    running.wait_for_windows(WINDOWS_OF[renderer])
    wait_for(lambda: running.shows_through_a_new_desktop(desktop), "the exact picture")
    running.wake()

    desktop = wine.screen.set_desktop()
    wine.set_settings(renderer=renderer, structures="city", hold=0, size=120, quality="low", speed=4, seed=1)
    running = Running(wine, saver, "/s")
    wait_for(lambda: changed_share(wine.screen.shot(), desktop, 24) > 0.5, "the city")
    assert re.search("fall 1: .*city", wine.log())
    running.wake()


@pytest.mark.parametrize("delay", [0.02, 0.05, 0.08, 0.11])
def test_it_ends_cleanly_while_the_driver_loads(wine, saver, delay):
    wine.set_settings(hold=600, size=270)
    running = Running(wine, saver, "/s")
    wait_for(lambda: running.has_loaded("libLLVM"), "the driver", pause=0.003)
    time.sleep(delay)
    wine.ask("post", wine.ask("find DesktopCrashWaker"), WM_CLOSE, 0, 0)
    running.wait_for_end("close")


def test_a_picture_beside_it_is_shown_and_an_unreadable_one_skipped(wine, saver, request):
    wine.screen.set_desktop()
    photo = desktop_picture(wine.screen.width, wine.screen.height, seed=9)
    Image.fromarray(photo).save(saver.parent / "photo.png")
    for name in "abc":
        (saver.parent / f"{name}.png").write_bytes((saver.parent / "photo.png").read_bytes()[:100])
    # It covers the screen until the photo is there, since the desktop is not captured.
    wallpaper = next(wine.prefix.glob("drive_c/users/*/AppData/Roaming")) / "Microsoft/Windows/Themes/TranscodedWallpaper"
    wallpaper.parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(255 - photo).save(wallpaper, "BMP")
    request.addfinalizer(wallpaper.unlink)
    wine.set_settings(renderer="software", hold=600, size=270)
    running = Running(wine, saver, "/S")

    def arrived():
        assert np.any(wine.screen.shot())
        return wine.screen.shows(photo)
    wait_for(arrived, "the photo", pause=0.005)
    running.wake()


@pytest.fixture
def holding(wine, saver):
    wine.screen.set_desktop()
    wine.set_settings(renderer="software", hold=600, size=270)
    running = Running(wine, saver, "/s")
    running.wait_for_windows()
    return running


def test_only_a_real_move_of_the_mouse_ends_it(wine, holding):
    x, y = POINTER_HOME
    cover = wine.ask("find DesktopCrashCover")
    for dx, dy in ((2, 0), (-2, 0), (0, 2), (0, -2)) * 2:
        wine.screen.run("xdotool", "mousemove", x + dx, y + dy)
    wine.ask("post", cover, WM_KEYUP, 13, 0)
    assert wine.ask("send", cover, WM_SYSCOMMAND, SC_SCREENSAVE, 0) == 0
    assert wine.ask("cursor") == 0
    with pytest.raises(subprocess.TimeoutExpired):
        holding.process.wait(0.5)
    for step in range(1, 11):
        wine.screen.run("xdotool", "mousemove", x + step, y, "sleep", 0.02)
    holding.wait_for_end("the pointer")


@pytest.mark.parametrize("button, cause", [(3, "a button"), (4, "the wheel")])
def test_the_mouse_ends_it(wine, holding, button, cause):
    wine.screen.run("xdotool", "click", button)
    holding.wait_for_end(cause)


@pytest.mark.parametrize("message, cause", [(WM_CLOSE, "close"), (WM_POINTERDOWN, "a touch"),
                                            (WM_ACTIVATEAPP, "another program")])
def test_a_message_ends_it(wine, holding, message, cause):
    cover = wine.ask("find DesktopCrashCover")

    def ended():
        wine.ask("send", cover, message, 0, 0)
        return not holding.alive()
    wait_for(ended, "the end")
    holding.wait_for_end(cause)
