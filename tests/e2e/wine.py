"""A Wine prefix of our own, and programs that run in it."""
import os
import shutil
import subprocess
from pathlib import Path

from screen import Screen, wait_for

ROOT = Path(__file__).resolve().parents[2]
SAVER = ROOT / "build/windows/bin/DesktopCrash.scr"
WINDOWS_CLI = ROOT / "build/windows/bin/desktop-crash.exe"
NATIVE_PRESET = os.environ.get("DC_NATIVE_PRESET", "linux")
LINUX_CLI = ROOT / "build" / NATIVE_PRESET / "bin/desktop-crash"
NO_BACKGROUND = ROOT / "build" / NATIVE_PRESET / "test-bin/libno_background.so"
TEST_BIN = ROOT / "build/windows/test-bin"
# Each process of a parallel run has a prefix of its own.
PREFIX = ROOT / "build" / f"wine-e2e-{os.environ.get('PYTEST_XDIST_WORKER', 'gw0')}"
SETTINGS_KEY = r"HKEY_CURRENT_USER\Software\DesktopCrash"
NO_ADDONS = "mscoree=;mshtml=;winemenubuilder.exe="
NO_OPENGL = {"WINEDLLOVERRIDES": f"{NO_ADDONS};opengl32="}
OLD_OPENGL = {"MESA_GL_VERSION_OVERRIDE": "2.1"}

Values = dict[str, str | int | None]  # a number is a DWORD; None deletes the value


def windows_path(path: Path) -> str:
    return "Z:" + str(path.resolve()).replace("/", "\\")


def _reg_line(name: str, value: str | int | None) -> str:
    if isinstance(value, str):
        return '"{}"="{}"'.format(name, value.replace("\\", "\\\\").replace('"', '\\"'))
    return f'"{name}"=-' if value is None else f'"{name}"=dword:{value:08x}'


class Wine:
    """A prefix that shows its windows on `screen`. The prefix is made once and kept; it serves one screen at a time."""

    def __init__(self, screen: Screen, prefix: Path = PREFIX) -> None:
        self.screen, self.prefix = screen, prefix
        self.env = {**screen.env, "WINEPREFIX": str(prefix), "WINEDEBUG": "-all", "WINEDLLOVERRIDES": NO_ADDONS,
                    "LC_ALL": "C.UTF-8", "LD_PRELOAD": str(NO_BACKGROUND)}
        self._started: list[subprocess.Popen[bytes]] = []
        self._stop_server()
        subprocess.run([ROOT / "scripts/make-wine-prefix.sh", prefix], check=True)
        self._start_server()

    def _quietly(self, *command: str) -> None:
        subprocess.run(command, env=self.env, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, timeout=600)

    def _start_server(self) -> None:
        # Wine's services and its desktop process take seconds to start, so the test host keeps them up.
        self._quietly("wineserver", "-p")
        self._host = subprocess.Popen(["wine", TEST_BIN / "host.exe"], env=self.env, stdin=subprocess.PIPE,
                                        stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        assert self._host.stdout and self._host.stdout.readline(), "build the target `host` of the windows preset"

    def _stop_server(self) -> None:
        self._quietly("wineserver", "-k")
        self._quietly("wineserver", "-w")

    def close(self) -> None:
        self.stop_programs()
        self._stop_server()
        self._host.communicate()

    def start(self, *command: object, env: dict[str, str] | None = None) -> subprocess.Popen[bytes]:
        """Starts a Windows program, whose pid is that of the result. stop_programs() ends it."""
        process = subprocess.Popen(["wine", *map(str, command)], env={**self.env, **(env or {})},
                                   stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        self._started.append(process)
        return process

    def run(self, *command: object, env: dict[str, str] | None = None,
            timeout: float = 120) -> subprocess.CompletedProcess[str]:
        return subprocess.run(["wine", *map(str, command)], env={**self.env, **(env or {})}, capture_output=True,
                              stdin=subprocess.DEVNULL, encoding="utf-8", errors="replace", timeout=timeout)

    def ask(self, *words: object) -> int:
        """Gives a command to the test host (host/host.cpp), and returns its answer."""
        assert self._host.stdin and self._host.stdout
        self._host.stdin.write(" ".join(map(str, words)).encode() + b"\n")
        self._host.stdin.flush()
        return int(self._host.stdout.readline())

    def stop_programs(self) -> None:
        while self._started:
            with self._started.pop() as process:
                process.kill()

    def set_registry(self, keys: dict[str, Values | None]) -> None:
        """Keys by their full names, in order; None deletes one. A name that starts with "!" is emptied first."""
        lines = ["Windows Registry Editor Version 5.00"]
        for key, values in keys.items():
            name = key.removeprefix("!")
            if values is None or name != key:
                lines.append(f"[-{name}]")
            if values is not None:
                lines += [f"[{name}]", *(_reg_line(*item) for item in values.items())]
        script = self.prefix / "values.reg"
        script.write_text("\r\n".join(lines) + "\r\n", encoding="utf-16")
        self._quietly("wine", "reg", "import", windows_path(script))

    def registry(self, key: str) -> dict[str, str]:
        """A key's values as `reg query` prints them; empty if there is no such key."""
        rows = (line.split("    ", 3) for line in self.run("reg", "query", key).stdout.splitlines())
        return {row[1]: row[3] for row in rows if len(row) == 4}

    def set_settings(self, **settings: object) -> None:
        """Replaces the stored settings. Write _ for - in a key. The time of day and the other structures count
        only where a test asks."""
        settings = {"night_hours": "off", "structures": "wall", **settings}
        values: Values = {key.replace("_", "-"): str(value) for key, value in settings.items()}
        self.set_registry({"!" + SETTINGS_KEY: values})

    def log(self) -> str:
        return "".join(path.read_text(encoding="utf-8", errors="replace") for path in self._logs())

    def wait_for_log(self, text: str, seconds: float = 60) -> None:
        try:
            wait_for(lambda: text in self.log(), f"{text!r} in the log", seconds)
        except TimeoutError as error:
            raise TimeoutError(f"{error}:\n{self.log()}") from None

    def clear_log(self) -> None:
        for path in self._logs():
            os.remove(path)

    def state_folder(self) -> Path:
        return next(self.prefix.glob("drive_c/users/*/AppData/Local")) / "DesktopCrash"

    def forget_runs(self) -> None:
        """Removes the log, and all else that one run leaves for the next."""
        shutil.rmtree(self.state_folder(), ignore_errors=True)

    def _logs(self) -> list[Path]:
        return list(self.prefix.glob("drive_c/users/*/AppData/Local/DesktopCrash/log.txt"))


def copy_saver(folder: Path, program: Path = SAVER) -> Path:
    """The .scr alone in a folder, where it finds only the pictures that a test puts there."""
    folder.mkdir(parents=True, exist_ok=True)
    return Path(shutil.copy(program, folder))
