"""Both renderers on one fixed collapse: their speed in each tier, how it scales, and how alike their frames are."""
import json
import statistics
import subprocess
from pathlib import Path
from typing import Any

BENCH = Path(__file__).resolve().parents[2] / "build/linux/bin/desktop-crash-bench"
GPU_TARGET_MS = 4
TIERS = ("low", "medium", "high")
SLOWEST_PAIR = 1.5  # times the default pair's frame
TIMED_AGAIN = 3
ROUNDS = 5

Result = dict[str, Any]


def measure_all(renderer: str, resolution: str, size: int, frames: int, *flags: str) -> list[Result]:
    lines = subprocess.check_output([str(BENCH), "render", "--renderer", renderer, "--resolution", resolution,
                                     "--size", str(size), "--frames", str(frames), *flags], text=True).splitlines()
    return [json.loads(line) | {"name": lines[0].removeprefix("renderer: ")} for line in lines[1:]]


def measure(renderer: str, resolution: str, size: int, frames: int, *flags: str) -> Result:
    result = measure_all(renderer, resolution, size, frames, *flags)[-1]
    result["mid_fps"] = 1000 / result["mid_collapse"]["mean_ms"]
    print(f"{' '.join((renderer, *flags)):36} {resolution:>9} {result['cuboids']:6} cuboids: "
          f"mean {result['mean_ms']:7.1f} ms, p99 {result['p99_ms']:7.1f} ms, "
          f"mid-collapse {result['mid_fps']:5.1f} fps", flush=True)
    return result


def holds(measured: str, target: str, met: bool) -> bool:
    print(f"{'ok    ' if met else 'MISSED'} {measured} (target: {target})", flush=True)
    return met


def pairs_hold(renderer: str, tier: str) -> bool:
    """Every stage with every material, against the first pair, which is the default.

    The machine's speed drifts over so long a run, so the slowest few are timed again, in turns with the default.
    """
    def time_pairs(stages: str, materials: str) -> list[Result]:
        return measure_all(renderer, "1920x1080", 30, 30 if renderer == "software" else 3,
                           "--quality", tier, "--stages", stages, "--materials", materials)

    def mean_ms(pair: Result) -> float:
        return float(time_pairs(pair["stage"], pair["material"])[0]["mean_ms"])

    default, *others = time_pairs("all", "all")
    slowest = sorted(others, key=lambda pair: pair["mean_ms"])[-TIMED_AGAIN:]
    rounds = [[mean_ms(pair) for pair in (default, *slowest)] for _ in range(ROUNDS)]
    ratio, name = max((statistics.median(times[index] / times[0] for times in rounds), f"{pair['material']} on {pair['stage']}")
                      for index, pair in enumerate(slowest, 1))
    return holds(f"{renderer}, {tier}: {name} takes {ratio:.2f} times the default pair",
                 f"{SLOWEST_PAIR} or less", ratio <= SLOWEST_PAIR)


def main() -> bool:
    soft = measure("software", "1920x1080", 30, 120, "--compare")
    for tier in TIERS[:-1]:
        measure("software", "1920x1080", 30, 120, "--quality", tier)
    soft_4k = measure("software", "3840x2160", 30, 60)
    soft_many = measure("software", "1920x1080", 9, 60)
    gl = {tier: measure("opengl", "1920x1080", 30, 9, "--quality", tier) for tier in TIERS}
    gl_floor = measure("opengl", "1920x1080", 30, 3, "--floor", "software", "--compare")
    llvmpipe = "llvmpipe" in gl_floor["name"]
    gl_most = measure("opengl", "3840x2160", 8, 3 if llvmpipe else 120)
    print(f"{soft['name']}; OpenGL on {gl_floor['name']}")

    pixels = soft_4k["mean_ms"] / soft["mean_ms"]
    cuboids = soft_many["mean_ms"] / soft["mean_ms"]
    results = [
        holds(f"software in mid-collapse: {soft['mid_fps']:.1f} fps", "30 or more", soft["mid_fps"] >= 30),
        holds(f"software against OpenGL: RMSE {soft['rmse']:.3f}", "under 0.08", soft["rmse"] < 0.08),
        holds(f"software floor against OpenGL: RMSE {gl_floor['rmse']:.3f}", "under 0.08", gl_floor["rmse"] < 0.08),
        holds(f"software, 4 times the pixels: {pixels:.2f} times the time", "4 or less", pixels <= 4),
        holds(f"software, {soft_many['cuboids'] / soft['cuboids']:.1f} times the cuboids: {cuboids:.2f} times the time",
              "10 or less", cuboids <= 10),
    ]
    if llvmpipe:
        ratio = gl["low"]["mean_ms"] / soft["mean_ms"]
        results.append(holds(f"software is {ratio:.1f} times as fast as llvmpipe's lowest tier", "3 or more", ratio >= 3))
        print(f"There is no GPU here, so the target of {GPU_TARGET_MS} ms for 32,400 cuboids at 3840x2160 is not judged.")
    else:
        results.append(holds(f"32,400 cuboids at 3840x2160: {gl_most['mean_ms']:.2f} ms", f"{GPU_TARGET_MS} ms or less",
                             gl_most["mean_ms"] <= GPU_TARGET_MS))
    results += [pairs_hold(renderer, tier) for renderer in ("software", "opengl") for tier in TIERS]
    return all(results)
