"""The share of a core that the mixer takes in the densest rubble."""
import json
import subprocess

from physics import BENCH, row


def main() -> bool:
    held = []
    for material in ("stone", "glass", "metal"):
        output = subprocess.run([BENCH, "sound", "--materials", material], check=True, stdout=subprocess.PIPE).stdout
        percent = json.loads(output.splitlines()[-1])["core_percent"]
        held.append(row(f"The mixer, {material}", f"{percent:.1f}% of a core", "5%", percent < 5))
    return all(held)
