"""desktop-crash, native or under Wine, behind one face."""
import os
import subprocess
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from screen import Pixels
from wine import LINUX_CLI, WINDOWS_CLI, Wine

QUICK = ("--size", "200", "--seed", "1", "--structures", "wall", "--patterns", "blast")


def pixels_of(path: Path) -> Pixels:
    return np.asarray(Image.open(path).convert("RGB"))


def rmse(a: Pixels, b: Pixels) -> float:
    """From 0 to 1."""
    return float(np.sqrt(np.mean(((a.astype(float) - b) / 255) ** 2)))


class CommandLine:
    """Runs in `folder`. The native program gets no display."""

    def __init__(self, folder: Path, wine: Wine | None = None) -> None:
        self.folder = folder
        self.windows = wine is not None
        self.program = ["wine", str(WINDOWS_CLI)] if wine else [str(LINUX_CLI)]
        self.env = dict(wine.env) if wine else {name: value for name, value in os.environ.items() if name != "DISPLAY"}

    def start(self, *words: object, **options: Any) -> subprocess.Popen[str]:
        options = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        return subprocess.Popen([*self.program, *map(str, words)], cwd=self.folder, env=self.env, encoding="utf-8",
                                **options)

    def run(self, *words: object, **options: Any) -> tuple[int, str, str]:
        with self.start(*words, **options) as process:
            try:
                out, errors = process.communicate(timeout=300)
            finally:
                process.kill()
        return process.returncode, out, errors

    def succeeds(self, *words: object) -> str:
        code, out, errors = self.run(*words)
        assert code == 0, errors
        return out

    def still(self, *words: object, renderer: str = "software") -> Pixels:
        self.succeeds("render", *QUICK, "--renderer", renderer, "--out", "still.png", *words)
        return pixels_of(self.folder / "still.png")

    def files(self) -> dict[Path, bytes | None]:
        return {path: path.read_bytes() if path.is_file() else None for path in self.folder.rglob("*")}

    def fails(self, *words: object, **options: Any) -> str:
        """The one line of a failure, which must leave the folder as it was."""
        before = self.files()
        code, _, errors = self.run(*words, **options)
        assert code in (1, 2), errors
        assert len(errors.splitlines()) == 1, errors
        assert self.files() == before
        return errors
