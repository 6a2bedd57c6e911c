"""Large libraries and huge photos: the time to the first picture, and the memory that they add to one ordinary photo's."""
import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from PIL import Image

from physics import BENCH, Figures, row

PHOTOS_A_FOLDER = 20
ORIGINALS = 100  # the others are hard links to these, which spares the disk


def write_photo(path: Path, size: tuple[int, int], progressive: bool = False) -> Path:
    """With about a phone photo's bytes for each pixel, and a date taken."""
    grain = Image.merge("RGB", [Image.effect_noise((size[0] // 6, size[1] // 6), 40) for _ in range(3)])
    exif = Image.Exif()
    exif[0x8769] = {0x9003: "2019:07:14 16:05:59"}
    path.parent.mkdir(parents=True, exist_ok=True)
    grain.resize(size, Image.BILINEAR).save(path, quality=90, exif=exif, progressive=progressive)
    return path


def write_library(folder: Path, photo: Path, count: int, different: int = ORIGINALS) -> Path:
    originals: list[Path] = []
    for number in range(count):
        album = number // PHOTOS_A_FOLDER
        path = folder / str(2000 + album % 25) / f"Holiday number {album}" / f"IMG_20190714_{number:06}.jpg"
        path.parent.mkdir(parents=True, exist_ok=True)
        if number < different:
            path.write_bytes(photo.read_bytes() + bytes(number))  # or they would all count as copies of one photo
            originals.append(path)
        else:
            os.link(originals[number % different], path)
    return folder


def fetch(folder: Path, *flags: object) -> Figures:
    # Through a shell, since a child of this process would inherit its peak memory.
    words = ["sh", "-c", '"$@"; exit', "sh", BENCH, "pictures", "--folder", folder, *flags]
    output = subprocess.run(list(map(str, words)), check=True, stdout=subprocess.PIPE).stdout
    figures: Figures = json.loads(output.splitlines()[-1])
    return figures


def libraries(scratch: Path, photo: Path) -> bool:
    held = []
    alone = fetch(photo.parent)
    for count in (10_000, 100_000):
        library = write_library(scratch / str(count), photo, count)
        history = scratch / f"{count}.bin"
        subprocess.run([BENCH, "pictures", "--history", history, "--fill-history", str(count)], check=True)
        for order in ("shuffle", "name", "date"):
            run = fetch(library, "--order", order, "--history", history, "--pause", 2)
            added = run["peak_mb"] - alone["peak_mb"]
            held.append(row(f"{count:,} photos, {order}", f"first in {run['first_seconds']:.2f} s, adds {added:.0f} MB",
                            "2 s, 50 MB", run["first_seconds"] < 2 and added < 50))
    return all(held)


def copies_of_one(scratch: Path, photo: Path) -> bool:
    seconds = fetch(write_library(scratch / "copies", photo, 10_000, different=1))["first_seconds"]
    return row("10,000 copies of one photo", f"first in {seconds:.2f} s, and every wall has it", "2 s", seconds < 2)


def huge_photos(scratch: Path, photo: Path) -> bool:
    held = []
    baseline = write_photo(scratch / "baseline/huge.jpg", (16320, 12240))
    for monitors, height in ((1, 1080), (3, 1080), (3, 2160)):
        flags = ("--monitors", monitors, "--height", height)
        run = fetch(baseline.parent, *flags)
        added = run["peak_mb"] - fetch(photo.parent, *flags)["peak_mb"]
        held.append(row(f"16320x12240 JPEG, {monitors} x {height}p", f"peak {run['peak_mb']:.0f} MB, adds {added:.0f} MB; "
                        f"on every monitor in {run['first_seconds']:.1f} s", "adds under 150 MB", added < 150))
    progressive = write_photo(scratch / "progressive/huge.jpg", (16320, 12240), progressive=True)
    row("The same, progressive, 1 x 1080p", f"peak {fetch(progressive.parent)['peak_mb']:.0f} MB")
    return all(held)


def among_text_files(scratch: Path, photo: Path) -> bool:
    folder = scratch / "notes"
    folder.mkdir()
    shutil.copy(photo, folder)
    for number in range(100_000):
        (folder / f"{number}.txt").write_text("a note")
    seconds = fetch(folder)["first_seconds"]
    return row("One photo, 100,000 text files", f"first in {seconds:.2f} s, and every wall has it", "2 s", seconds < 2)


def main() -> bool:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        photo = write_photo(scratch / "alone/photo.jpg", (4032, 3024))
        small = write_photo(scratch / "small/photo.jpg", (640, 480))
        return all([libraries(scratch, photo), copies_of_one(scratch, photo), huge_photos(scratch, small),
                    among_text_files(scratch, photo)])
