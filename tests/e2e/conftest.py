"""Fixtures. A display and a running Wine are shared between tests, since each takes seconds to start."""
from pathlib import Path
from typing import Callable, Iterator

import pytest

from screen import Monitors, Screen
from wine import Wine, copy_saver


class SharedWine:
    """The one display and Wine that run at a time."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._layout: tuple[int, int, Monitors] | None = None
        self.wine: Wine | None = None

    def open(self, width: int, height: int, monitors: Monitors = ()) -> Wine:
        if self.wine is None or self._layout != (width, height, monitors):
            self.close()
            screen = Screen(width, height, self._folder, monitors)
            self._layout, self.wine = (width, height, monitors), Wine(screen)
        self.wine.forget_runs()
        return self.wine

    def close(self) -> None:
        if self.wine is not None:
            self.wine.close()
            self.wine.screen.close()
            self.wine = None


@pytest.fixture(scope="session")
def shared_wine(tmp_path_factory: pytest.TempPathFactory) -> Iterator[SharedWine]:
    shared = SharedWine(tmp_path_factory.mktemp("screen"))
    yield shared
    shared.close()


@pytest.fixture
def wine_at(shared_wine: SharedWine) -> Iterator[Callable[..., Wine]]:
    """wine_at(width, height, monitors=()): Wine on such a screen, with no trace of earlier runs. A new layout costs seconds."""
    yield shared_wine.open
    if shared_wine.wine is not None:
        shared_wine.wine.stop_programs()


@pytest.fixture
def wine(wine_at: Callable[..., Wine]) -> Wine:
    """Wine on a small screen that no cuboid size divides. The registry is as the last test left it."""
    return wine_at(683, 385)


@pytest.fixture
def saver(tmp_path: Path) -> Path:
    """The .scr, alone in an empty folder."""
    return copy_saver(tmp_path / "saver")
