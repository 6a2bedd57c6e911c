"""The saver as the idle timer starts it: on a desktop of its own, with and without a password."""
import time

import numpy as np
import pytest
from PIL import Image

from running import Running
from screen import changed_share, desktop_picture, wait_for
from session_tool import DESKTOP_KEY, SessionTool, start_as_idle
from wine import WINDOWS_CLI, windows_path

POLICY_KEY = r"HKEY_CURRENT_USER\Software\Policies\Microsoft\Windows\Control Panel\Desktop"
MACHINE_KEY = r"HKEY_LOCAL_MACHINE\Software\Microsoft\Windows\CurrentVersion\Policies\System"
SECRET = (255, 0, 255)
PLACE = (200, 60, 300, 200)


def locks(box=None, policy=None, inactivity=None, running=None):
    """`running` is where Wine keeps SPI_GETSCREENSAVERRUNNING."""
    return {DESKTOP_KEY: {"ScreenSaverIsSecure": box, "WINE_ScreenSaverRunning": running},
            POLICY_KEY: {"ScreenSaverIsSecure": policy},
            MACHINE_KEY: {"InactivityTimeoutSecs": inactivity}}


def secret_pixels(pixels):
    """Those that are the window's magenta, in any light."""
    red, green, blue = np.moveaxis(pixels.astype(int), 2, 0)
    return int(((red > 120) & (blue > 120) & (green < 40)).sum())


def open_window(wine, place, colour, *style):
    tool = SessionTool(wine, "window", *place, "%02x%02x%02x" % colour[::-1], *style)
    assert tool.read() == "shown"
    x, y, width, height = place
    wait_for(lambda: bool((wine.screen.shot()[y:y + height, x:x + width] == colour).all()), "the window")
    return tool


class PrivateDesktop:
    """A wallpaper, and a window that passers-by must not see."""

    def __init__(self, wine, saver):
        self.wine, self.saver, self.screen, self.run = wine, saver, wine.screen, None
        self.screen.set_desktop()
        self.wallpaper = desktop_picture(self.screen.width, self.screen.height, seed=9)
        self.file = next(wine.prefix.glob("drive_c/users/*/AppData/Roaming")) / "Microsoft/Windows/Themes/TranscodedWallpaper"
        self.file.parent.mkdir(parents=True, exist_ok=True)
        Image.fromarray(self.wallpaper).save(self.file, "PNG")
        self.window = open_window(wine, PLACE, SECRET)
        x, y, width, height = PLACE
        self.composed = self.wallpaper.copy()
        self.composed[y:y + height, x:x + width] = SECRET

    def go_idle(self, lock, **settings):
        self.wine.set_registry(lock)
        self.wine.set_settings(**{"renderer": "software", "hold": 600, "seed": 3, **settings})
        self.run = start_as_idle(self.wine, self.saver)

    def wait_until_shown(self, picture):
        wait_for(lambda: self.screen.shows(picture), "the picture")

    def watch_until(self, what, holds):
        """Checks every screenshot from the moment that the cover is up."""
        wait_for(lambda: secret_pixels(self.screen.shot()) == 0, "the cover", pause=0.005)

        def look():
            shot = self.screen.shot()
            assert secret_pixels(shot) == 0
            return shot if holds(shot) else None
        return wait_for(look, what, pause=0.01)


@pytest.fixture
def desktop(wine, saver):
    scene = PrivateDesktop(wine, saver)
    yield scene
    if scene.run and scene.run.process.poll() is None:
        scene.run.close()
    scene.file.unlink(missing_ok=True)
    wine.set_registry(locks())
    assert "Secret title" not in wine.log()


@pytest.mark.parametrize("lock, settings", [(locks(box="0"), {}), (locks(box="1"), {"desktop_when_locked": "yes"})],
                         ids=["no password", "opted in"])
def test_the_desktop_is_composed_from_its_windows(desktop, lock, settings):
    desktop.go_idle(lock, **settings)
    desktop.wait_until_shown(desktop.composed)
    desktop.wine.wait_for_log("picture source: the desktop composed from its windows")
    assert "desktop: Screen-saver" in desktop.wine.log()


@pytest.mark.parametrize("lock", [locks(box="1"), locks(), locks(box="0", policy="1"), locks(box="0", inactivity=900)],
                         ids=["password", "unknown", "policy", "inactivity limit"])
def test_the_wallpaper_stands_in_for_the_windows(desktop, lock):
    desktop.go_idle(lock, source="desktop")
    desktop.watch_until("the wallpaper", lambda shot: np.array_equal(shot, desktop.wallpaper))
    desktop.wine.wait_for_log("picture source: the wallpaper")
    assert "capture: none" in desktop.wine.log()


@pytest.mark.parametrize("source", ["folder", "auto"])
def test_a_folder_that_is_gone_never_brings_up_the_windows(desktop, source):
    desktop.go_idle(locks(box="0"), source=source, folder=r"C:\Gone")
    desktop.watch_until("the wallpaper", lambda shot: np.array_equal(shot, desktop.wallpaper))
    desktop.wine.wait_for_log("picture source: the wallpaper")
    assert "capture: none" in desktop.wine.log()


def test_with_a_password_and_no_wallpaper_there_is_still_a_show(desktop):
    desktop.file.unlink()
    # Some seeds paint a balloon in the window's magenta. This one paints nothing like it.
    desktop.go_idle(locks(box="1"), seed=6, hold=0, size=120, patterns="blast", stages="terrace", materials="stone")
    last = desktop.watch_until("a picture", lambda shot: shot.std() > 10)
    for _ in range(4):
        last = desktop.watch_until("motion", lambda shot: changed_share(shot, last, tolerance=24) > 0.02)
    desktop.wine.wait_for_log("picture source: a generated picture")


def test_a_run_that_the_user_starts_shows_the_windows_despite_a_password(desktop):
    desktop.wine.set_registry(locks(box="1"))
    desktop.wine.set_settings(renderer="software", hold=600)
    before = desktop.screen.shot()
    desktop.wine.start(desktop.saver, "/s")
    desktop.wine.wait_for_log("picture source: the screen")
    wait_for(lambda: desktop.screen.windows() or None, "the cover")
    desktop.wait_until_shown(before)


def test_the_password_rule_holds_on_the_default_desktop_if_windows_says_that_it_started_the_saver(desktop):
    desktop.wine.set_registry(locks(box="1", running="1"))
    desktop.wine.set_settings(renderer="software", hold=600, source="desktop")
    desktop.wine.start(desktop.saver, "/s")
    desktop.watch_until("the wallpaper", lambda shot: np.array_equal(shot, desktop.wallpaper))
    desktop.wine.wait_for_log("desktop: Default, started by Windows")


@pytest.mark.parametrize("lock, waits", [(locks(box="1"), True), (locks(), True), (locks(box="0"), False)],
                         ids=["password", "unknown", "no password"])
def test_opengl_is_not_loaded_within_the_grace_period(desktop, lock, waits):
    started = time.monotonic()
    desktop.go_idle(lock, renderer="opengl", hold=0, size=270)
    desktop.wine.wait_for_log("renderer: opengl")
    assert ("OpenGL waits" in desktop.wine.log()) == waits and "software for now" not in desktop.wine.log()
    assert not waits or time.monotonic() - started > 5


@pytest.mark.parametrize("box", ["0", "1"], ids=["no password", "password"])
def test_the_arrow_keys_browse_unless_resuming_needs_a_password(desktop, box):
    wine, screen = desktop.wine, desktop.screen
    photos = [desktop_picture(screen.width, screen.height, seed) for seed in (20, 21, 22)]
    for name, photo in zip("abc", photos):
        Image.fromarray(photo).save(desktop.saver.parent / f"{name}.png")
    wine.set_registry(locks(box=box))
    wine.set_settings(renderer="software", hold=600, size=270, order="name", arrow_keys="yes", seed=1)
    running = Running(wine, desktop.saver, "/s")
    running.wait_for_windows()
    desktop.wait_until_shown(photos[0])
    if box == "1":
        screen.run("xdotool", "key", "Right")
        running.wait_for_end("a key")
        return
    def shows(number, paused):
        differing = (screen.shot() != photos[number]).any(axis=2)
        return not differing[screen.height // 6:].any() and differing.any() == paused  # the sign is near the top

    for key, number, paused in (("Right", 1, False), ("space", 1, True), ("Right", 2, True), ("space", 2, False),
                                ("Left", 1, False), ("Left", 0, False)):
        screen.run("xdotool", "key", key, "sleep", 0.3)
        wait_for(lambda: bool(shows(number, paused)), f"photo {number} after {key}")
    running.wake()


def test_a_layered_window_is_left_out_only_if_each_pixel_has_its_own_alpha(desktop):
    """Were it not left out, it would be drawn or counted as failed."""
    assert SessionTool(desktop.wine, "window", 20, 20, 150, 100, "00ff00", "per-pixel").read() == "shown"
    open_window(desktop.wine, (20, 200, 150, 100), (0, 0, 255), "keyed")
    desktop.composed[200:300, 20:170] = (0, 0, 255)
    desktop.go_idle(locks(box="0"))
    desktop.wine.wait_for_log("hung or failed: 0")
    desktop.wait_until_shown(desktop.composed)


def test_a_hung_window_is_left_out_and_holds_up_neither_start_nor_exit(desktop):
    assert open_window(desktop.wine, (20, 20, 150, 100), (0, 255, 0)).ask() == "hung"
    desktop.go_idle(locks(box="0"))
    desktop.wine.wait_for_log("hung or failed: 1")
    desktop.wait_until_shown(desktop.composed)
    for x in (100, 300):
        desktop.screen.run("xdotool", "mousemove", x, 300)
    desktop.screen.run("xdotool", "click", 1)
    assert desktop.run.read() == "ended at high priority"
    assert desktop.run.process.wait(60) == 0


def test_the_idle_test_reports_the_run_that_follows_it(desktop):
    wine = desktop.wine
    wine.set_registry({DESKTOP_KEY: {"SCRNSAVE.EXE": r"C:\Windows\System32\Bubbles.scr"}})
    refused = wine.run(WINDOWS_CLI, "doctor", "--idle-test")
    assert refused.returncode != 0 and "Bubbles.scr" in refused.stderr

    wine.set_registry({DESKTOP_KEY: {"SCRNSAVE.EXE": windows_path(desktop.saver)}})
    doctor = wine.start(WINDOWS_CLI, "doctor", "--idle-test")
    assert any(b"Let go" in line for line in doctor.stdout)
    desktop.go_idle(locks(box="1"))  # Wine ignores SC_SCREENSAVE
    report = doctor.stdout.read().decode()
    wine.set_registry({DESKTOP_KEY: {"SCRNSAVE.EXE": None}})
    assert doctor.wait() == 0
    assert "desktop: Screen-saver; password on resume: yes" in report and "picture source: the wallpaper" in report
