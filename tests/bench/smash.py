"""The game's steps under a player who hammers ten times a second, and its size after ten minutes of wild play."""
import json
import subprocess

from physics import BENCH, Figures, row

MOST_GROWTH = 2  # megabytes, in the second five minutes


def play(*flags: str) -> Figures:
    output = subprocess.run([BENCH, "smash", *flags], check=True, stdout=subprocess.PIPE).stdout
    figures: Figures = json.loads(output.splitlines()[-1])
    return figures


def step_times(figures: Figures) -> str:
    return f"mean {figures['mean_ms']:.1f} ms, 99th percentile {figures['p99_ms']:.1f} ms, {figures['pieces']} pieces"


def main() -> bool:
    wall = play()
    held = [row("A step, wall", step_times(wall), "8 ms", wall["p99_ms"] < 8)]
    for structure in ("city", "tower", "planks", "dominoes", "steps"):
        row(f"A step, {structure}", step_times(play("--structures", structure)))
    wild = play("--player", "wild", "--seconds", "600")
    grown = wild["end_mb"] - wild["halfway_mb"]
    held.append(row("Ten wild minutes", f"{wild['bodies']} bodies, {wild['end_mb']} MB, of which {grown} in the second half",
                    f"{MOST_GROWTH} MB", grown <= MOST_GROWTH and wild["overloads"] == 0))
    return all(held)
