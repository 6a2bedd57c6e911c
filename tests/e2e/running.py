"""A saver that is running, seen from outside."""
import json
import os
import re
import subprocess
import time
from pathlib import Path

import numpy as np

from screen import Pixels, wait_for
from wine import TEST_BIN, Wine

FAULTY_SAVER = TEST_BIN / "FaultyCrash.scr"
POINTER_HOME = (100, 100)
WM_QUERYENDSESSION = 0x11
WM_CLOSE, WM_ACTIVATEAPP, WM_SYSCOMMAND, WM_POINTERDOWN, WM_WTSSESSION_CHANGE = 0x10, 0x1C, 0x112, 0x246, 0x2B1


class Running:
    def __init__(self, wine: Wine, *command: object, env: dict[str, str] | None = None,
                 pointer: tuple[int, int] = POINTER_HOME) -> None:
        self.wine, self.screen = wine, wine.screen
        self._class = Path(str(command[0])).name.lower()
        self.screen.run("xdotool", "mousemove", *pointer)
        self.launched = time.monotonic()
        self.process = wine.start(*command, env=env)

    def alive(self) -> bool:
        return self.process.poll() is None

    def windows(self) -> list[str]:
        return self.screen.windows(self._class)

    def wait_for_windows(self, count: int = 1) -> None:
        """Until that many show, and one of them has the keyboard."""
        def ready() -> bool:
            assert self.alive(), self.wine.log()
            windows = self.windows()
            return len(windows) == count and self.screen.run("xdotool", "getwindowfocus").strip() in windows
        wait_for(ready, f"{count} windows, one with the focus")

    def shows_through_a_new_desktop(self, picture: Pixels) -> bool:
        """Whether it shows `picture` of its own accord: the root window is painted over first."""
        self.screen.run("xsetroot", "-solid", "magenta")
        return self.screen.shows(picture)

    def wait_until_black(self) -> None:
        wait_for(lambda: not np.any(self.screen.shot()), "a black screen")

    def wait_for_end(self, cause: str = "") -> None:
        try:
            assert self.process.wait(30) == 0
        except subprocess.TimeoutExpired:
            raise TimeoutError(f"it did not end:\n{self.wine.log()}") from None
        # A busy machine may end before the line is written, but it must not name another cause.
        assert all(cause in line for line in re.findall("ended by .*", self.wine.log())), self.wine.log()
        wait_for(lambda: not self.windows(), "its windows to go")

    def wake(self) -> None:
        assert self.alive(), self.wine.log()
        self.screen.run("xdotool", "key", "a")
        self.wait_for_end("a key")

    def cpu_seconds(self) -> float:
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rsplit(")", 1)[1].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def wait_until_idle(self) -> None:
        def idle() -> bool:
            used = self.cpu_seconds()
            time.sleep(0.5)
            return self.cpu_seconds() - used < 0.03
        wait_for(idle, "it to have nothing to do")

    def has_loaded(self, library: str) -> bool:
        return library in Path(f"/proc/{self.process.pid}/maps").read_text()

    def status(self, field: str) -> int:
        """From /proc: VmRSS and VmHWM are in kB."""
        return int(re.findall(rf"{field}:\s*(\d+)", Path(f"/proc/{self.process.pid}/status").read_text())[0])


class Faulty(Running):
    """The test-only saver (faults/main.cpp). Write _ for - in a setting's key."""

    def __init__(self, wine: Wine, **options: object) -> None:
        options = {"source": "desktop", "seed": 1, "night_hours": "off", **options}
        super().__init__(wine, FAULTY_SAVER, *(f"{key.replace('_', '-')}={value}" for key, value in options.items()))

    def tell(self, command: str = "count") -> dict[str, int]:
        assert self.process.stdin and self.process.stdout
        self.process.stdin.write(command.encode() + b"\n")
        self.process.stdin.flush()
        return json.loads(self.process.stdout.readline())

    def strike(self, fault: str) -> None:
        self.tell(fault)
        wait_for(lambda: not self.tell()["armed"], f"{fault} to strike")

    def wait_for_more(self, counter: str, more: int, seconds: float = 60) -> None:
        goal = self.tell()[counter] + more
        wait_for(lambda: self.tell()[counter] >= goal, f"{more} more {counter}", seconds, pause=0.1)
