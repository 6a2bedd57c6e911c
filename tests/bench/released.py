"""This build in turns with release 1.0.0: the solver, and a frame of every structure against the released wall."""
import json
import statistics
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from physics import BENCH, SEEDS, write_wall
from render import TIERS, holds

ROOT = Path(__file__).resolve().parents[2]
COMMIT = "06bdd18"
TREE = ROOT / "build/released"
RELEASED_BENCH = TREE / BENCH.relative_to(ROOT)
LEAST_SPEEDUP = 1.3
SLOWEST_STRUCTURE = 1.4  # times the released wall's frame
ROUNDS = 5
FRAMES = {"software": 30, "opengl": 4}

Result = dict[str, Any]


def build_released() -> None:
    """The release's own ./dev installs what it needs."""
    TREE.mkdir(exist_ok=True)
    subprocess.run(["tar", "-x", "-C", TREE], input=subprocess.check_output(["git", "archive", COMMIT], cwd=ROOT), check=True)
    subprocess.run([TREE / "dev", "build"], check=True, stdout=subprocess.DEVNULL)


def results(program: Path, *arguments: object) -> list[Result]:
    lines = subprocess.check_output([program, *map(str, arguments)], text=True).splitlines()
    return [json.loads(line) for line in lines if line.startswith("{")]


def in_turns(commands: list[list[object]], *flags: str) -> tuple[float, list[tuple[Result, float]]]:
    """Each command is a round, and only this build gets the flags.

    Returns the release's median time, and for each line that this build prints, its median ratio to the release.
    """
    rounds = [(results(RELEASED_BENCH, *command)[0]["mean_ms"], results(BENCH, *command, *flags)) for command in commands]
    ratios = [(line, statistics.median(lines[index]["mean_ms"] / released for released, lines in rounds))
              for index, line in enumerate(rounds[0][1])]
    return statistics.median(released for released, _ in rounds), ratios


def solver_holds() -> bool:
    with tempfile.TemporaryDirectory() as folder:
        scenes = [write_wall(Path(folder), 160, 90, seed) for seed in SEEDS]
        released, [(_, ratio)] = in_turns([["physics", "--scene", scene] for scene in scenes] * ROUNDS)
    return holds(f"a step of the 160x90 wall is {1 / ratio:.2f} times as fast as the released {released:.1f} ms",
                 f"{LEAST_SPEEDUP} or more", 1 / ratio >= LEAST_SPEEDUP)


def frames_hold(renderer: str, tier: str) -> bool:
    """The wall is seen through the released camera, and each other structure through its own."""
    command: list[object] = ["render", "--renderer", renderer, "--quality", tier, "--frames", FRAMES[renderer]]
    released, ratios = in_turns([command] * ROUNDS, "--structures", "all")
    (_, wall), *others = ratios
    figures = ", ".join(f"{line['structure']} {ratio:.2f}" for line, ratio in others)
    return all([holds(f"{renderer}, {tier}: the wall takes {wall:.2f} times the released {released:.0f} ms", "1 or less", wall <= 1),
                holds(f"{renderer}, {tier}: {figures}", f"{SLOWEST_STRUCTURE} or less",
                      max(ratio for _, ratio in others) <= SLOWEST_STRUCTURE)])


def main() -> bool:
    build_released()
    return all([solver_holds(), *(frames_hold(renderer, tier) for renderer in FRAMES for tier in TIERS)])
