"""An X display of our own, with a window manager, and what tests do with it."""
import os
import subprocess
import time
from pathlib import Path
from typing import Callable, TypeVar

import numpy as np
from PIL import Image, ImageDraw, ImageGrab

Pixels = np.ndarray  # rows, columns, RGB bytes
Monitors = tuple[tuple[int, int, int, int], ...]  # x, y, width, height; the first is the primary
Found = TypeVar("Found")
MOST_MONITORS = 4


def wait_for(probe: Callable[[], Found | None], what: str, seconds: float = 60, pause: float = 0.05) -> Found:
    """Polls until `probe` gives something other than None or False, and returns that."""
    deadline = time.monotonic() + seconds
    while True:
        found = probe()
        if found is not None and found is not False:
            return found
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {seconds} s for {what}")
        time.sleep(pause)


def changed_share(a: Pixels, b: Pixels, tolerance: int = 0) -> float:
    """The share of pixels that differ by more than `tolerance` in some channel."""
    return float(((np.maximum(a, b) - np.minimum(a, b)) > tolerance).any(axis=2).mean())


def desktop_picture(width: int, height: int, seed: int = 1) -> Pixels:
    """Wallpaper, icons, windows and a task bar, with noise, so that a shift of one pixel shows anywhere."""
    random = np.random.default_rng(seed)
    ends = random.integers(40, 220, (2, 3))
    mix = np.add.outer(np.linspace(0, 0.6, height), np.linspace(0, 0.4, width))[..., None]
    image = Image.fromarray((ends[0] * (1 - mix) + ends[1] * mix).astype(np.uint8))
    draw = ImageDraw.Draw(image)
    unit = max(min(width, height) // 24, 2)
    for row in range(5):
        draw.rectangle((unit, unit * (1 + 3 * row), unit * 2.5, unit * (2.5 + 3 * row)), (250, 200 - 40 * row, 60))
    for left, top, bar in ((0.18, 0.1, (200, 50, 50)), (0.45, 0.33, (30, 90, 200))):
        x, y, right, bottom = left * width, top * height, (left + 0.45) * width, (top + 0.5) * height
        draw.rectangle((x, y, right, bottom), (240, 240, 235), (40, 40, 40))
        draw.rectangle((x, y, right, y + unit), bar)
        for line in range(int(y) + 2 * unit, int(bottom) - unit, unit):
            draw.line((x + unit, line, x + (right - x) * random.uniform(0.4, 0.9), line), (60, 60, 60), 2)
    draw.rectangle((0, height - unit * 1.2, width, height), (30, 34, 44))
    return np.asarray(image) ^ random.integers(0, 4, (height, width, 3), dtype=np.uint8)


class Screen:
    """Xorg's dummy driver, with openbox. Unlike Xvfb it has several outputs, without which Wine 10 sees one monitor."""

    def __init__(self, width: int, height: int, folder: Path, monitors: Monitors = ()) -> None:
        self.width, self.height, self.folder = width, height, folder
        folder.mkdir(parents=True, exist_ok=True)
        reader, writer = os.pipe()
        self._server = subprocess.Popen(
            ["/usr/lib/xorg/Xorg", "-displayfd", str(writer), "-config", Path(__file__).with_name("xorg.conf"),
             "-logfile", folder / "xorg.log", "-nocursor", "-noreset", "-nolisten", "tcp"],
            pass_fds=[writer], stderr=subprocess.DEVNULL)
        os.close(writer)
        with os.fdopen(reader) as answer:
            self.env = {**os.environ, "DISPLAY": f":{int(answer.readline())}"}
        self.set_monitors(monitors or ((0, 0, width, height),))
        self._manager = subprocess.Popen(["openbox"], env=self.env, stdout=subprocess.DEVNULL,
                                         stderr=subprocess.DEVNULL)
        wait_for(lambda: "window id" in self.run("xprop", "-root", "_NET_SUPPORTING_WM_CHECK"), "openbox")

    def close(self) -> None:
        self._manager.kill()
        self._server.terminate()
        self._manager.wait()
        self._server.wait()

    def run(self, *command: object) -> str:
        """Runs an X client such as xdotool, and returns what it printed."""
        return subprocess.run([str(word) for word in command], env=self.env, text=True, capture_output=True,
                              timeout=60).stdout

    def set_monitors(self, monitors: Monitors) -> None:
        words = ["--fb", f"{self.width}x{self.height}"]
        for index, (x, y, width, height) in enumerate(monitors):
            output, mode = f"DUMMY{index}", f"m{width}x{height}"
            self.run("xrandr", "--newmode", mode, width * height * 60 / 1e6, *[width] * 4, *[height] * 4)
            self.run("xrandr", "--addmode", output, mode)
            words += ["--output", output, "--mode", mode, "--pos", f"{x}x{y}", *["--primary"] * (index == 0)]
        for index in range(len(monitors), MOST_MONITORS):
            words += ["--output", f"DUMMY{index}", "--off"]
        subprocess.run(["xrandr", *words], env=self.env, check=True)
        self.run("xrandr")  # the driver calls an output connected only when it is asked

    def shot(self) -> Pixels:
        return np.asarray(ImageGrab.grab(xdisplay=self.env["DISPLAY"]))

    def shows(self, picture: Pixels) -> bool:
        return np.array_equal(self.shot(), picture)

    def set_desktop(self, picture: Pixels | None = None) -> Pixels:
        """Puts a picture on the root window, where Wine captures it. No other window may be showing."""
        wanted = desktop_picture(self.width, self.height) if picture is None else picture
        Image.fromarray(wanted).save(self.folder / "root.bmp")
        self.run("display", "-window", "root", self.folder / "root.bmp")
        wait_for(lambda: self.shows(wanted), "the root picture")
        return wanted

    def windows(self, program: str = "desktopcrash.scr") -> list[str]:
        """The visible windows of a program, by their X class."""
        return self.run("xdotool", "search", "--onlyvisible", "--class", program).split()

    def wait_for_motion(self, seconds: float = 60) -> Pixels:
        """Waits until the screen has changed visibly three times, and returns the last picture."""
        last = self.shot()
        for _ in range(3):
            def moved() -> Pixels | None:
                now = self.shot()
                return now if changed_share(now, last, tolerance=24) > 0.01 else None
            last = wait_for(moved, "the show to move", seconds)
        return last
