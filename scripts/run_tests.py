"""Build and run every test, and print the time that each phase took. `./dev test` installs the packages and runs this.

Phases overlap. The end-to-end tests mostly wait for windows and timers, so their programs are built first, and the unit
tests are built and run in the processor time that they leave. Each phase's output is in build/logs.
"""
import os
import subprocess
import sys
import time
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LOGS = ROOT / "build/logs"
CORES = len(os.sched_getaffinity(0))
E2E_WORKERS = min(CORES + 1, 6)  # each has a display and a Wine of its own
PYTEST = f"{sys.executable} -m pytest -q --durations=10"


@dataclass(frozen=True)
class Phase:
    name: str
    command: str
    needs: tuple[str, ...] = ()  # it is skipped unless these pass
    after: tuple[str, ...] = ()  # it waits for these too, so that only one build takes memory at a time
    niceness: int = 0


def configure(preset: str) -> Phase:
    return Phase(f"configure {preset}", f"test -f build/{preset}/build.ninja || cmake --preset {preset}")


def build(preset: str, targets: str) -> str:
    return f"cmake --build --preset {preset} --parallel {CORES} --target {targets}"


PHASES = [
    configure("windows"),
    configure("quick"),
    configure("sanitize"),
    Phase("make a Wine prefix", 'scripts/make-wine-prefix.sh "$WINEPREFIX"'),
    Phase("test the scripts", f"{PYTEST} tests/scripts"),
    Phase("build the Windows programs", build("windows", "programs e2e_programs"), needs=("configure windows",)),
    Phase("build the Linux program", build("quick", "desktop-crash e2e_programs"), needs=("configure quick",),
          after=("build the Windows programs",)),
    Phase("test end to end", f"DC_NATIVE_PRESET=quick {PYTEST} -n {E2E_WORKERS} --dist loadfile tests/e2e",
          needs=("build the Windows programs", "build the Linux program", "make a Wine prefix")),
    Phase("build the Windows tests", build("windows", "unit_tests"), needs=("build the Windows programs",),
          after=("build the Linux program",), niceness=10),
    # Started by a test, Wine's services would inherit its output and hold it open until the last test ends.
    Phase("test under Wine", f"wineboot >/dev/null 2>&1; ctest --preset windows --parallel {CORES}",
          needs=("build the Windows tests", "make a Wine prefix"), niceness=5),
    Phase("build with sanitizers", build("sanitize", "unit_tests"), needs=("configure sanitize",),
          after=("build the Windows tests",), niceness=5),
    Phase("test with sanitizers", f"ctest --preset sanitize --parallel {CORES}", needs=("build with sanitizers",)),
]


def run(phase: Phase, results: dict[str, Future[bool]], logs: Path) -> bool:
    for name in phase.after:
        results[name].result()
    if not all([results[name].result() for name in phase.needs]):
        print(f"{phase.name:<28}skipped", flush=True)
        return False
    path = logs / f"{phase.name.lower().replace(' ', '-')}.log"
    start = time.monotonic()
    with path.open("w") as log:
        process = subprocess.Popen(["nice", "-n", str(phase.niceness), "sh", "-c", phase.command], cwd=ROOT,
                                   stdin=subprocess.DEVNULL, stdout=log, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    passed = process.returncode == 0
    line = (f"{phase.name:<28}{'passed' if passed else 'FAILED'} in {time.monotonic() - start:4.0f} s, "
            f"with {usage.ru_utime + usage.ru_stime:4.0f} s of processor time")
    print(line if passed else f"{path.read_text(errors='replace')}\n{line}", flush=True)
    return passed


def run_all(phases: list[Phase], logs: Path) -> list[str]:
    """Returns the names of the phases that did not pass. A phase comes after those that it waits for."""
    logs.mkdir(parents=True, exist_ok=True)
    results: dict[str, Future[bool]] = {}
    with ThreadPoolExecutor(len(phases)) as pool:
        for phase in phases:
            results[phase.name] = pool.submit(run, phase, results, logs)
    return [name for name, result in results.items() if not result.result()]


def main() -> int:
    os.environ.pop("DISPLAY", None)
    print(f"Building and testing. Each phase reports when it ends, and writes to {LOGS} meanwhile.", flush=True)
    start = time.monotonic()
    failed = run_all(PHASES, LOGS)
    verdict = f"These did not pass: {', '.join(failed)}." if failed else "Every test passed."
    print(f"{verdict} It took {time.monotonic() - start:.0f} s.")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
