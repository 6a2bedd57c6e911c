"""Run the benchmarks. Each module here has `main() -> bool`, which prints its figures and says if its targets hold.

usage: run.py [NAME...]
"""
import importlib
import os
import re
import sys
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
NAMES = ("physics", "pictures", "released", "render", "saver", "smash", "soak", "sound")


def hardware() -> str:
    cpus = Path("/proc/cpuinfo").read_text()
    model = re.findall(r"model name\s*: (.*)", cpus)[0]
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    return (f"{model}, {len(os.sched_getaffinity(0))} cores, {'AVX2' if ' avx2' in cpus else 'SSE2'}, "
            f"{memory:.0f} GB; load average {os.getloadavg()[0]:.1f}")


def main(names: list[str]) -> int:
    if set(names) - set(NAMES):
        sys.exit(f"the benchmarks are: {', '.join(NAMES)}")
    sys.path.append(str(HERE.parent / "e2e"))  # for its display and Wine helpers
    print(hardware(), flush=True)
    missed = []
    for name in names or NAMES:
        print(f"\n== {name}", flush=True)
        start = time.monotonic()
        if not importlib.import_module(name).main():
            missed.append(name)
        print(f"({time.monotonic() - start:.0f} s)", flush=True)
    print(f"\nTargets missed in: {', '.join(missed)}" if missed else "\nAll targets hold.")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
