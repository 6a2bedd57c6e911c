"""It never lets go: faults, power and a short soak, in the test-only saver."""
import subprocess

import numpy as np
import pytest

import leaks
from running import WM_QUERYENDSESSION, WM_WTSSESSION_CHANGE, Faulty
from screen import changed_share, wait_for
from wine import WINDOWS_CLI

QUICK = {"hold": 0, "size": 270, "speedup": 8, "patterns": "blast", "renderer": "software"}
WTS_SESSION_LOCK = 7


def goes_on_covered(saver, windows=1):
    saver.screen.run("xsetroot", "-solid", "#ff00ff")
    saver.wait_for_more("frames", 3)
    shot = saver.screen.wait_for_motion()
    assert not (shot == (255, 0, 255)).all(axis=2).any()
    saver.wait_for_windows(windows)


@pytest.fixture(autouse=True)
def desktop(wine):
    return wine.screen.set_desktop()


def test_a_worker_that_fails_in_any_way_is_replaced(wine):
    saver = Faulty(wine, **QUICK)
    for restarts, (fault, line) in enumerate([("worker_throws", "the show failed: an injected exception"),
                                              ("worker_crashes", "exception 0xc0000005 at FaultyCrash.scr+"),
                                              ("worker_aborts", "an abort")], 1):
        saver.strike(fault)
        wine.wait_for_log(line)
        wine.wait_for_log(f"seed: {1 + restarts}")
        goes_on_covered(saver)
    saver.wake()


def test_a_stack_overflow_leaves_the_screen_covered(wine):
    """Wine ends that thread without telling the process, so the show starts again only after minutes."""
    saver = Faulty(wine, **QUICK)
    saver.strike("worker_overflows")
    with pytest.raises(subprocess.TimeoutExpired):
        saver.process.wait(1)
    saver.wait_for_windows()
    saver.wake()


def test_it_outlasts_a_lack_of_memory_and_wakes_during_one(wine):
    saver = Faulty(wine, **QUICK)
    saver.wait_for_more("frames", 3)
    saver.tell("no_memory")
    saver.wait_for_more("refusals", 3)
    assert saver.windows()
    saver.tell("none")
    wine.wait_for_log("seed: 2")
    goes_on_covered(saver)
    saver.tell("no_memory")
    saver.wake()


@pytest.mark.parametrize("fault, line", [("context_lost", "renderer: software (the OpenGL context was lost"),
                                         ("drawing_hangs", "starting again, without OpenGL")])
def test_software_takes_over_from_a_driver_that_fails(wine, fault, line):
    saver = Faulty(wine, **{**QUICK, "renderer": "opengl", "hang": 4 if fault == "drawing_hangs" else 60})
    saver.wait_for_more("frames", 2)
    saver.strike(fault)
    wine.wait_for_log(line)
    goes_on_covered(saver)
    saver.wake()


def test_a_shader_that_does_not_compile_is_logged_with_the_drivers_message(wine):
    saver = Faulty(wine, **{**QUICK, "renderer": "opengl", "fault": "bad_shader"})
    wine.wait_for_log("syntax error")
    goes_on_covered(saver)
    saver.wake()


def test_it_wakes_while_the_threads_that_draw_and_own_the_front_window_hang(wine):
    saver = Faulty(wine, **{**QUICK, "renderer": "opengl"})
    saver.wait_for_windows(2)
    saver.strike("drawing_hangs")
    saver.tell("gl_thread_hangs")
    wine.screen.run("xdotool", "mousemove_relative", 30, 30)
    saver.wait_for_end("the pointer")


@pytest.mark.parametrize("way", ["key", "pointer"])
def test_it_wakes_while_the_heap_is_locked_and_the_main_thread_waits_for_it(wine, way):
    saver = Faulty(wine, **QUICK)
    saver.wait_for_windows()
    saver.tell("lock_heap")
    cover = wine.ask("find DesktopCrashCover")
    wait_for(lambda: wine.ask("send", cover, 0, 0, 0) == -1, "the main thread to hang")
    assert saver.alive()
    if way == "key":
        wine.ask("key", ord("A"))
    else:
        wine.screen.run("xdotool", "mousemove_relative", 30, 30)
    saver.wait_for_end()


def test_it_listens_to_the_raw_mouse_and_not_the_keyboard(wine):
    mouse_usage = 2
    saver = Faulty(wine, **QUICK)
    saver.wait_for_windows()
    assert saver.tell("resources")["raw_input"] == 1 << mouse_usage
    saver.wake()


def renderer_of_the_next_run(wine):
    wine.clear_log()
    saver = Faulty(wine, renderer="opengl", size=270, hold=600)
    wine.wait_for_log("renderer: ")
    saver.wait_for_windows(2 if "renderer: opengl" in wine.log() else 1)
    saver.wake()
    return wine.log().split("renderer: ")[1]


def test_a_run_that_died_inside_opengl_keeps_the_next_ones_in_software(wine):
    assert Faulty(wine, renderer="opengl", size=270, fault="driver_dies").process.wait(60) != 0
    for _ in range(2):
        assert renderer_of_the_next_run(wine).startswith("software (an earlier run died inside OpenGL")
    assert "an earlier run died inside OpenGL" in wine.run(WINDOWS_CLI, "doctor").stdout


@pytest.mark.parametrize("signing_out", [False, True], ids=["in a hold", "inside the driver, at sign-out"])
def test_being_killed_is_no_death_inside_opengl(wine, signing_out):
    saver = Faulty(wine, **{**QUICK, "renderer": "opengl", "hold": 0 if signing_out else 600})
    saver.wait_for_windows(2)
    if signing_out:
        saver.strike("drawing_hangs")
        assert wine.ask("send", wine.ask("find DesktopCrashCover"), WM_QUERYENDSESSION, 0, 0) == 1
    else:
        saver.wait_until_idle()
    wine.stop_programs()
    assert renderer_of_the_next_run(wine).startswith("opengl")


def test_a_crash_on_the_main_thread_leaves_the_screen_black_until_a_key(wine):
    saver = Faulty(wine, **QUICK)
    saver.wait_for_windows()
    saver.strike("main_crashes")
    wine.wait_for_log("the main thread failed")
    saver.wait_until_black()
    saver.wake()


def test_nothing_runs_while_the_display_is_off_and_a_battery_lowers_the_quality(wine):
    saver = Faulty(wine, **QUICK)
    saver.wait_for_more("frames", 3)
    saver.tell("display 0")
    wine.wait_for_log("power: display off")

    def rests():
        before = saver.tell(), saver.cpu_seconds()
        with pytest.raises(subprocess.TimeoutExpired):
            saver.process.wait(0.7)
        assert saver.tell()["frames"] == before[0]["frames"]
        return saver.tell()["pictures"] == before[0]["pictures"] and saver.cpu_seconds() - before[1] < 0.03
    wait_for(rests, "the worker to rest")
    for command in ("battery 1", "saving 1", "display 2"):
        saver.tell(command)
    wine.wait_for_log("power: display on, battery, power saving")
    wine.wait_for_log("quality: low, 20 frames a second")
    goes_on_covered(saver)
    saver.wake()


@pytest.mark.parametrize("renderer", ["software", "opengl"])
def test_black_after(wine, renderer):
    saver = Faulty(wine, renderer=renderer, size=270, hold=600, black_after=0.025)
    saver.wait_until_black()
    saver.wake()


@pytest.mark.parametrize("renderer, windows, notice", [("software", 1, False), ("opengl", 2, True)],
                         ids=["without a notice", "with a notice"])
def test_locking_the_session_takes_the_desktop_off_the_screen(wine, desktop, renderer, windows, notice):
    saver = Faulty(wine, renderer=renderer, size=270, hold=600)
    saver.wait_for_windows(windows)
    if notice:
        wine.ask("post", wine.ask("find DesktopCrashSaver"), WM_WTSSESSION_CHANGE, WTS_SESSION_LOCK, 0)
    else:
        saver.tell("session_locked")
    wine.wait_for_log("capture: dropped")

    def another_picture():
        shot = wine.screen.shot()
        return bool(np.ptp(shot) > 100 and changed_share(shot, desktop, 4) > 0.95)
    wait_for(another_picture, "a picture that is not the desktop")
    saver.wait_for_windows(windows)
    saver.wake()


def test_a_short_soak_leaks_nothing(wine):
    """Without the drawing calls no frame runs late, so the governor adds no targets of its own midway."""
    samples = leaks.soak(wine, cycles=16, renderer="opengl", fault="no_gpu")
    assert not leaks.growth(samples)
