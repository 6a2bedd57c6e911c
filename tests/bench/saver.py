"""The saver under Wine at 1920x1080 and the default size: start-up, memory, waking, processor time, and the preview."""
import re
import statistics
import subprocess
import tempfile
import time
from contextlib import closing
from pathlib import Path
from typing import Callable

import numpy as np

from running import Faulty, Running
from screen import Pixels, Screen, changed_share, wait_for
from wine import Wine, copy_saver

LAUNCHES = 5
WAYS_TO_WAKE = {"key": ("key", "a"), "button": ("click", "1"), "wheel": ("click", "4"),
                "mouse": ("mousemove_relative", "9", "0")}


def report(what: str, value: float, unit: str, limit: float | None) -> bool:
    met = limit is None or value < limit
    target = "" if limit is None else f"target under {limit:g}" + ("" if met else "  MISSED")
    print(f"{what:<66}{value:8.1f} {unit:<3} {target}", flush=True)
    return met


def ms_until(happened: Callable[[], bool], start: float, what: str) -> float:
    wait_for(happened, what, pause=0.002)
    return 1000 * (time.monotonic() - start)


def ms_to_wake(saver: Running, way: str) -> float:
    """From before xdotool starts until the process has gone, and its windows with it."""
    start = time.monotonic()
    with subprocess.Popen(["xdotool", *WAYS_TO_WAKE[way]], env=saver.screen.env):
        return ms_until(lambda: not saver.alive(), start, "the end")


def core_percent(saver: Running, meanwhile: Callable[[], None]) -> float:
    start, used = time.monotonic(), saver.cpu_seconds()
    meanwhile()
    return 100 * (saver.cpu_seconds() - used) / (time.monotonic() - start)


def start_and_wake(wine: Wine, program: Path) -> list[bool]:
    """The cover looks like the desktop, so the window manager's list tells when it is up."""
    wine.set_settings(seed=1, hold=0)
    covers, wakes = [], []
    spy = subprocess.Popen(["xprop", "-spy", "-root", "_NET_CLIENT_LIST"], env=wine.screen.env, text=True,
                           stdout=subprocess.PIPE)
    assert spy.stdout
    for launch in range(LAUNCHES):
        wine.screen.set_desktop()
        saver = Running(wine, program, "/s")
        next(line for line in spy.stdout if "0x" in line)
        covers.append(1000 * (time.monotonic() - saver.launched))
        wine.screen.wait_for_motion()
        wakes.append(ms_to_wake(saver, list(WAYS_TO_WAKE)[launch % len(WAYS_TO_WAKE)]))
        next(line for line in spy.stdout if "0x" not in line)
    spy.kill()
    spy.communicate()
    return [report(f"launch to cover, median of {LAUNCHES}", statistics.median(covers), "ms", 500),
            report("input to end of process in mid-collapse, worst of four ways", max(wakes), "ms", 100)]


def wake_after_faults(wine: Wine) -> bool:
    wakes = []
    for fault in ("worker_crashes", "no_memory", "context_lost", "drawing_hangs"):
        saver = Faulty(wine, hold=0, renderer="opengl" if fault == "context_lost" else "software", speedup=4)
        saver.wait_for_more("frames", 2)
        if fault == "no_memory":
            saver.tell(fault)
        else:
            saver.strike(fault)
        time.sleep(0.5)
        wakes.append(ms_to_wake(saver, "key"))
    return report("the same after a crash, no memory, a lost context or a hang, worst", max(wakes), "ms", 100)


def long_hold(wine: Wine, program: Path) -> bool:
    wine.clear_log()
    wine.set_settings(seed=1, hold=600)
    saver = Running(wine, program, "/s")
    saver.wait_for_windows()
    saver.wait_until_idle()
    used = core_percent(saver, lambda: time.sleep(5))
    saver.wake()
    return report("processor in a long hold, share of a core", used, "%", 2)


def clock_minutes(wine: Wine, program: Path, minutes: int = 3) -> bool:
    """On a stage that mirrors and glows."""
    wine.forget_runs()
    wine.set_settings(seed=1, source="clock", renderer="software", stages="night")
    saver = Running(wine, program, "/s")
    wine.wait_for_log("clock: ")
    saver.wait_until_idle()
    used = core_percent(saver, lambda: time.sleep(60 * minutes))
    saver.wake()
    return report(f"processor for the clock over {minutes} minutes, drawing in software", used, "%", 10)


def whole_cycles(wine: Wine, cycles: int, **options: object) -> tuple[float, float]:
    """Share of a core, and percentage of moving frames that are not 1/30 s apart, between two fetches of a picture."""
    wine.screen.set_desktop()
    wine.forget_runs()
    saver = Faulty(wine, **options)
    wait_for(lambda: saver.tell()["pictures"] >= 3, "the first hold to end")
    before = saver.tell()
    used = core_percent(saver, lambda: saver.wait_for_more("pictures", cycles, seconds=120 * cycles))
    after = saver.tell()
    moving, even = (after[counter] - before[counter] for counter in ("moving_frames", "frames_at_30"))
    wine.stop_programs()
    return used, 100 * (1 - even / moving)


def cycle_costs(wine: Wine, structures: str, cycles: int) -> list[bool]:
    """The targets are for the wall. The other structures have rows without one."""
    def row(what: str, value: float, limit: float) -> bool:
        wall = structures == "wall"
        return report(f"{'wall' if wall else 'others'}: {what}", value, "%", limit if wall else None)

    undrawn, _ = whole_cycles(wine, cycles, renderer="opengl", fault="no_gpu", structures=structures)
    used, uneven = whole_cycles(wine, cycles, structures=structures)
    lost = 100 - min(map(int, re.findall(r"quality: .*resolution (\d+)%", wine.log())))
    return [row("processor over cycles, with OpenGL's drawing calls skipped", undrawn, 15),
            row("processor over cycles, drawing in software", used, 100),
            row("their moving frames that are over a fifth off 1/30 s", uneven, 5),
            row("resolution that they gave up, at most", lost, 33.4)]


def peak_memory(wine: Wine) -> bool:
    """Structures, stages and materials are dealt without repeats, so these cycles have them all."""
    wine.screen.set_desktop()
    wine.forget_runs()
    saver = Faulty(wine, speedup=20, hold=0, fps=15)
    saver.wait_for_more("pictures", 12, seconds=600)
    peak = saver.status("VmHWM") / 1024
    wine.stop_programs()
    return report("peak resident memory over ten cycles, Wine's and Mesa's included", peak, "MB", 350)


def preview(wine: Wine, program: Path) -> list[bool]:
    """Wine shows a preview only in the desktop window, so this screen is as small as the panel's."""
    desktop = wine.screen.set_desktop()
    wine.set_settings(seed=1, patterns="crumble")
    shown = Running(wine, program, "/p", wine.ask("desktop"))
    wine.wait_for_log("a generated picture")  # its own window is all that there is to capture

    def picture() -> Pixels | None:
        shot = wine.screen.shot()
        return shot if shot.any() and not np.array_equal(shot, desktop) else None
    first = wait_for(picture, "the picture", pause=0.002)
    moving = ms_until(lambda: changed_share(wine.screen.shot(), first, 24) > 0.02, shown.launched, "motion")
    wine.stop_programs()

    panel = wine.ask("panel 152 112")
    child = Running(wine, program, "/p", panel)
    wait_for(lambda: wine.ask("child", panel) or None, "the child")
    time.sleep(1)
    start = time.monotonic()
    wine.ask("close")
    return [report("preview: launch to visible motion", moving, "ms", 2000),
            report("preview: end of its parent to end of process",
                   ms_until(lambda: not child.alive(), start, "the end"), "ms", 1000)]


def main() -> bool:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        program = copy_saver(folder / "saver")
        with closing(Screen(1920, 1080, folder)) as screen, closing(Wine(screen)) as wine:
            met = [*start_and_wake(wine, program), wake_after_faults(wine), long_hold(wine, program)]
            met += [*cycle_costs(wine, "wall", 3), *cycle_costs(wine, "city,tower,planks,dominoes,steps", 5)]
            met += [clock_minutes(wine, program), peak_memory(wine)]
        with closing(Screen(152, 112, folder)) as screen, closing(Wine(screen)) as wine:
            wine.clear_log()
            met += preview(wine, program)
    return all(met)
