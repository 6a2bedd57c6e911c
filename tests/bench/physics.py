"""The solver beside Bullet, on walls of unit cubes that topple. Compare times only within one run."""
import json
import random
import statistics
import subprocess
import tempfile
from pathlib import Path

BENCH = Path(__file__).resolve().parents[2] / "build/linux/bin/desktop-crash-bench"
SEEDS = (1, 2)
REPEATS = 5  # of our short runs, whose median is taken
PITCH = 1.02  # edges between centres

Figures = dict[str, float]


def write_wall(folder: Path, columns: int, rows: int, seed: int) -> Path:
    """Every cube is free and a little disturbed, and the wall leans forward: the higher, the faster."""
    draw = random.Random(seed).uniform
    lines = ["x,y,z,vx,vy,vz,wx,wy,wz"]
    for index in range(columns * rows):
        row, column = divmod(index, columns)
        values = [PITCH * (column - columns / 2), PITCH * row + 0.5, 0, draw(-1, 1), 0, draw(-2, 2) + 3 * row / rows]
        values += [draw(-1, 1) for _ in range(3)]
        lines.append(",".join(f"{value:.6f}" for value in values))
    path = folder / f"wall-{columns}x{rows}-{seed}.csv"
    path.write_text("\n".join(lines) + "\n")
    return path


def run(scene: Path, *flags: str) -> Figures:
    output = subprocess.run([BENCH, "physics", "--scene", scene, *flags], check=True, stdout=subprocess.PIPE).stdout
    figures: Figures = json.loads(output.splitlines()[-1])
    return figures


def medians(*variants: tuple[Path, list[str]]) -> list[Figures]:
    """The variants, each a scene and flags, take turns, so that a slow spell of the machine falls on all of them."""
    rounds = [[run(scene, *flags) for scene, flags in variants] for _ in range(REPEATS)]
    return [{name: statistics.median(one[name] for one in runs) for name in runs[0]} for runs in zip(*rounds)]


def row(measure: str, figure: str, target: str = "", holds: bool = True) -> bool:
    verdict = f"  [{target}: {'ok' if holds else 'MISSED'}]" if target else ""
    print(f"{measure:<42}{figure}{verdict}", flush=True)
    return holds


def heap(figures: Figures) -> str:
    return ("height {mean_height:.2f}, spread {depth_spread:.1f}, tilted {tilted_share:.2f}, overlap {overlap_p99:.3f} "
            "(most {overlap_max:.3f}), sunk {sunk_max:.3f}, hanging {hanging:.0f}, awake {awake:.0f}").format(**figures)


def ratio(measure: str, ours: float, theirs: float, whose: str, least: float) -> bool:
    figure = f"{ours:.2f} ms against {theirs:.2f} for {whose}: {theirs / ours:.2f}x"
    return row(measure, figure, f"{least}x or more", theirs / ours >= least)


def beside_bullet(scene: Path, name: str) -> bool:
    bullet = run(scene, "--engine", "bullet")
    one, two, sse2 = medians((scene, []), (scene, ["--threads", "2"]), (scene, ["--sse2"]))
    like_peers = 1.1 <= one["mean_height"] <= 1.7 and 5 <= one["depth_spread"] <= 11
    return all([
        ratio(f"{name}, mean step", one["mean_ms"], bullet["mean_ms"], "Bullet", 5),
        ratio(f"{name}, 99th percentile", one["p99_ms"], bullet["p99_ms"], "Bullet", 3.5),
        ratio(f"{name}, two threads", two["mean_ms"], one["mean_ms"], "one", 1.5),
        row(f"{name}, SSE2 only", f"{sse2['mean_ms']:.2f} ms"),
        row(f"{name}, heap", heap(one), "believable, height 1.1-1.7, spread 5-11", bool(one["believable"]) and like_peers),
        row(f"{name}, Bullet's heap", heap(bullet)),
    ])


def larger_walls(folder: Path) -> bool:
    small, large = medians((write_wall(folder, 80, 45, SEEDS[0]), []), (write_wall(folder, 160, 90, SEEDS[0]), []))
    time, contacts = large["mean_ms"] / small["mean_ms"], large["mean_contacts"] / small["mean_contacts"]
    huge = run(write_wall(folder, 240, 135, SEEDS[0]), "--take", "--threads", "2")
    return all([
        row("160x90, heap", heap(large), "believable", bool(large["believable"])),
        row("160x90, growth over 80x45", f"{large['mean_ms']:.2f} ms: {time:.2f}x the time for {contacts:.2f}x the contacts",
            "no faster than contacts", time <= contacts),
        row("240x135, two threads, with its recording", f"finite, {huge['mean_ms']:.1f} ms a step, {huge['peak_mb']:.0f} MB",
            "under 500 MB", huge["peak_mb"] < 500),
        row("240x135, heap", heap(huge)),
    ])


def falls(*flags: str) -> list[Figures]:
    output = subprocess.check_output([BENCH, "fall", *flags], text=True)
    return [json.loads(line) for line in output.splitlines()]


def structures() -> bool:
    """The whole simulation of a fall, by each pattern of each structure but the wall, at the default size."""
    slowest: dict[str, Figures] = {}
    for fall in falls("--threads", "2", "--structures", "city,tower,planks,dominoes,steps"):
        name = str(fall["structure"])
        slowest[name] = max(slowest.get(name, fall), fall, key=lambda one: one["load"])
    return all([row(f"{name}, slowest pattern, two threads",
                    "{pattern}: {pieces:.0f} pieces, {load:.2f} s for each second, at most {behind:.1f} s behind".format(**fall),
                    "never behind", fall["behind"] == 0) for name, fall in slowest.items()])


def main() -> bool:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        small = [beside_bullet(write_wall(folder, 80, 45, seed), f"80x45 seed {seed}") for seed in SEEDS]
        return all([*small, larger_walls(folder), structures()])
