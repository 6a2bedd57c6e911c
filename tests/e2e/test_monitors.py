"""Several monitors: a landscape primary and, to its left and higher up, a portrait one. So origins are negative."""
import numpy as np
import pytest

from running import Running
from screen import changed_share, wait_for

SCREEN = (640, 402)
MONITORS = ((227, 61, 413, 233), (0, 0, 227, 402))
AREAS = [np.s_[y:y + height, x:x + width] for x, y, width, height in MONITORS]


@pytest.fixture
def desk(wine_at):
    return wine_at(*SCREEN, MONITORS)


@pytest.mark.parametrize("renderer", ["software", "opengl"])
@pytest.mark.parametrize("mode", ["each", "primary", "span"])
def test_each_mode_holds_exactly_and_all_close_together(desk, saver, mode, renderer):
    screen = desk.screen
    wanted = screen.set_desktop().copy()
    playing = AREAS[:1] if mode == "primary" else AREAS
    if mode == "primary":
        wanted[AREAS[1]] = 0
    windows = len(AREAS) + (len(playing) if renderer == "opengl" else 0)

    desk.set_settings(monitors=mode, renderer=renderer, hold=600, size=200)
    running = Running(desk, saver, "/s")
    running.wait_for_windows(windows)
    screen.run("xsetroot", "-solid", "magenta")
    wait_for(lambda: all(np.array_equal(screen.shot()[area], wanted[area]) for area in AREAS), "the exact hold")
    assert "monitors: 413x233 at 0,0 (primary); 227x402 at -227,-61" in desk.log()
    running.wake()


@pytest.mark.parametrize("mode, renderer", [("each", "software"), ("span", "software"), ("span", "opengl")])
def test_the_wall_falls_on_every_monitor(desk, saver, mode, renderer):
    desktop = desk.screen.set_desktop()
    desk.set_settings(monitors=mode, renderer=renderer, hold=0, size=200, speed=4, patterns="blast")
    running = Running(desk, saver, "/s")
    for area in AREAS:
        wait_for(lambda: changed_share(desk.screen.shot()[area], desktop[area], 24) > 0.5, "a wall to fall")
    running.wake()


def test_a_monitor_that_is_removed_resized_or_plugged_in_is_covered(desk, saver):
    screen = desk.screen
    screen.set_desktop()
    desk.set_settings(renderer="software", hold=600, size=200)
    # The pointer is on the monitor that stays. X would move it off the other before Wine tells the saver of the change.
    running = Running(desk, saver, "/s", pointer=(400, 150))
    running.wait_for_windows(2)
    screen.run("xsetroot", "-solid", "#ff00ff")
    for monitors in (((0, 0, *SCREEN),), MONITORS):
        desk.clear_log()
        screen.set_monitors(monitors)
        desk.wait_for_log("monitors: {}x{} at 0,0".format(*monitors[0][2:]))
        running.wait_for_windows(len(monitors))
        for x, y, width, height in monitors:
            def has_a_picture():
                part = screen.shot()[y:y + height, x:x + width]
                return bool(np.ptp(part) > 50 and not (part == (255, 0, 255)).all(axis=2).any())
            wait_for(has_a_picture, "a picture over the whole monitor")
    running.wake()
