"""Draw docs/images with the built programs.

usage: make_images.py [clip] [smash] [gallery] [structures] [stages] [figures] [samples] [dialog]
"""
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from itertools import cycle
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

ROOT = Path(__file__).resolve().parents[1]
sys.path.append(str(ROOT / "tests/e2e"))

from sample_desktop import draw_desktop
from screen import Screen
from session_tool import Dialogs
from wine import LINUX_CLI, Wine, copy_saver

IMAGES = ROOT / "docs/images"
WALLPAPER_SEED = 13
# A pattern's seed, and the second after the hold at which it looks most like itself.
GALLERY = {
    "crumble": (1, 3.2), "blast": (2, 3.6), "wrecking-ball": (3, 3.2), "cannonade": (4, 4.5), "topple": (2, 4.4),
    "domino": (6, 4.5), "implode": (7, 3.8), "earthquake": (8, 4.5), "vortex": (9, 3.2), "hourglass": (10, 6.5),
    "zero-gravity": (11, 3.2), "windows": (12, 5.9), "twist": (13, 4.5), "ripple": (14, 4.7),
    "peel": (3, 5), "shatter": (1, 4.8), "galaxy": (3, 6.4), "fireworks": (3, 4.2), "silhouette": (1, 5.4),
    "layers": (2, 4), "unzip": (1, 7.8), "pull": (5, 8), "bowling": (3, 4.6),
}
# A structure's pattern, seed and stage, and two seconds after the hold: as it is discovered, and as it falls.
STRUCTURES = {
    "city": ("domino", 2, "desert", 3.6, 6.6), "tower": ("cannonade", 3, "terrace", 4.6, 8.8),
    "planks": ("pull", 5, "snow", 3.6, 9), "dominoes": ("domino", 2, "void", 3.6, 11), "steps": ("crumble", 1, "lake", 3.6, 8),
}
# Each stage with a material that suits it. The gallery goes through them in turn.
LOOKS = {"terrace": "stone", "night": "glow", "lake": "plastic", "void": "metal", "desert": "wood", "snow": "glass"}
# What the player of the game does: a key, then from which second to which and from where to where the button is held.
MOVES = [
    ("1", 0.7, 0.8, (150, 120), (150, 120)), ("1", 1.2, 1.3, (330, 150), (330, 150)), ("1", 1.6, 1.7, (240, 90), (240, 90)),
    ("2", 2.2, 2.3, (390, 100), (390, 100)), ("3", 3.2, 3.3, (170, 140), (170, 140)), ("4", 4.5, 5.8, (410, 160), (250, 185)),
    ("5", 6.8, 8.8, (120, 215), (330, 225)),
]
REBUILD_SECOND, SMASH_SECONDS = 9.2, 12


def render(out: Path, *pictures: Path, **flags: object) -> Path:
    words = [f"--{name.replace('_', '-')}" + ("" if value is True else f"={value}") for name, value in flags.items()]
    subprocess.run([LINUX_CLI, "render", *pictures, *words, "--out", out], check=True)
    return out


def painting(folder: Path, seed: int) -> Path:
    return render(folder / f"painting-{seed}.png", seed=seed, time=0, resolution="1920x1080", renderer="software")


def desktop(folder: Path) -> Path:
    wallpaper, *photos = (Image.open(painting(folder, seed)) for seed in (WALLPAPER_SEED, 3, 11, 12, 14, 16, 17))
    draw_desktop(wallpaper, photos, ROOT / "src/show/patterns/blast.cpp").save(folder / "desktop.png")
    return folder / "desktop.png"


def clip(picture: Path) -> None:
    """Three falls, with an ending each. Sped up, small and in WebP, to stay at about 5 MB."""
    fps = 15
    paintings = (picture.with_name(f"painting-{seed}.png") for seed in (11, 3))
    render(picture.with_name("frame.png"), picture, *paintings, renderer="opengl", quality="medium", in_turn=True,
           structures="wall,city,tower", patterns="blast,wrecking-ball,unzip", stages="lake,night,desert", materials="plastic,glow,wood",
           endings="reveal,rewind,rebuild", seed=2, size=45, hold=0.6, speed=2.6, fps=fps, resolution="512x288",
           duration="cycle")
    first, *others = (Image.open(name) for name in sorted(picture.parent.glob("frame-*.png")))
    first.save(IMAGES / "show.webp", save_all=True, append_images=others, duration=1000 // fps, quality=26, kmax=1)


def smash(picture: Path) -> None:
    """Each tool in turn, and then R."""
    rate, every = 60, 4
    times = [0.0, *(second for move in MOVES for second in move[1:3])]
    places = [(280, 200), *(place for move in MOVES for place in move[3:])]

    def pointer(frame: int) -> tuple[float, float]:
        x, y = (float(np.interp(frame / rate, times, axis)) for axis in zip(*places))
        return x, y

    inputs = [(frame, "move -") for frame in range(SMASH_SECONDS * rate)] + [(round(REBUILD_SECOND * rate), "press r")]
    for key, start, end, _, _ in MOVES:
        inputs += [(round((start - 0.3) * rate), f"press {key}"), (round(start * rate), "press left"), (round(end * rate), "release left")]
    script, folder = picture.with_name("moves.txt"), picture.with_name("smash")
    script.write_text("".join("{} {} {} {}\n".format(frame, what, *pointer(frame)) for frame, what in inputs))
    folder.mkdir()
    subprocess.run([LINUX_CLI.with_name("desktop-crash-bench"), "smash", "--player", script, "--picture", picture, "--opengl",
                    "--resolution=512x288", "--size=40", "--stages=terrace", "--materials=plastic",
                    f"--seconds={SMASH_SECONDS}", f"--every={every}", "--frames", folder], check=True)
    frames = []
    for frame in range(0, SMASH_SECONDS * rate, every):
        frames.append(Image.open(folder / f"{frame}.png").convert("RGB"))
        x, y = pointer(frame)
        arrow = [(x + dx, y + dy) for dx, dy in ((0, 0), (0, 15), (4, 11), (6, 17), (9, 16), (7, 10), (11, 10))]
        ImageDraw.Draw(frames[-1]).polygon(arrow, "white", "black")
    frames[0].save(IMAGES / "smash.webp", save_all=True, append_images=frames[1:], duration=1000 * every // rate, quality=35)


def draw(picture: Path, stage: str, *later: Path, **flags: object) -> Image.Image:
    drawn = render(picture.with_name("still.png"), picture, *later, renderer="opengl", quality="medium", stages=stage,
                   materials=LOOKS[stage], hold=0, resolution="1120x630", **flags)
    return Image.open(drawn).convert("RGB").resize((560, 315), Image.LANCZOS)


def still(picture: Path, name: str, stage: str, **flags: object) -> None:
    draw(picture, stage, endings="rebuild", in_turn=True, **flags).save(IMAGES / f"{name}.jpg", quality=85)


def structures(picture: Path) -> None:
    sheet = Image.new("RGB", (2 * 560, len(STRUCTURES) * 315))
    for row, (name, (pattern, seed, stage, *seconds)) in enumerate(STRUCTURES.items()):
        for column, second in enumerate(seconds):
            drawn = draw(picture, stage, picture.with_name("painting-3.png"), structures=name, patterns=pattern, seed=seed, time=second)
            sheet.paste(drawn, (column * 560, row * 315))
    sheet.save(IMAGES / "structures.jpg", quality=85)


def gallery(picture: Path) -> None:
    for (pattern, (seed, second)), stage in zip(GALLERY.items(), cycle(LOOKS)):
        still(picture, pattern, stage, patterns=pattern, seed=seed, time=second)


def stages(picture: Path) -> None:
    for stage in LOOKS:
        still(picture, f"stage-{stage}", stage, patterns="blast", seed=2, time=4.5)


def figures(picture: Path) -> None:
    logo = Image.new("RGBA", (1200, 1200))
    pen = ImageDraw.Draw(logo)
    pen.ellipse((50, 50, 1150, 1150), outline=(235, 70, 40, 255), width=190)
    pen.regular_polygon((600, 600, 290), 3, fill=(250, 200, 30, 255))
    logo.save(picture.with_name("logo.png"))
    colours = picture.with_name("painting-3.png")
    drawn = [draw(colours, "snow", source="clock", at="10:47:30", seed=1), draw(colours, "night", source="clock", at="10:50:00.6", seed=1),
             draw(colours, "void", text="Happy birthday", patterns="blast", time=3.9, seed=2),
             draw(picture.with_name("logo.png"), "lake", time=0, seed=1)]
    sheet = Image.new("RGB", (2 * 560, 2 * 315))
    for number, image in enumerate(drawn):
        sheet.paste(image, (number % 2 * 560, number // 2 * 315))
    sheet.save(IMAGES / "figures.jpg", quality=85)


def samples(_: Path) -> None:
    subprocess.run([LINUX_CLI.with_name("desktop-crash-bench"), "samples", "--out", IMAGES], check=True)


def dialog(picture: Path) -> None:
    folder = picture.parent
    with closing(Screen(1920, 1080, folder)) as screen, closing(Wine(screen)) as wine:
        screen.run("display", "-window", "root", picture)
        wine.set_settings(seed=2)
        wine.start(copy_saver(folder / "saver"), "/c")
        Dialogs(wine).wait_for_text("Size 30 makes")
        time.sleep(5)  # into the preview's first fall
        screen.run("import", "-window", screen.run("xdotool", "getactivewindow").strip(), "-strip", IMAGES / "dialog.png")


def main(names: list[str]) -> None:
    makers = {maker.__name__: maker for maker in (clip, smash, gallery, structures, stages, figures, samples, dialog)}
    if set(names) - set(makers):
        sys.exit(f"the images are: {', '.join(makers)}")
    IMAGES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        picture = desktop(Path(folder))
        for name in names or makers:
            makers[name](picture)


if __name__ == "__main__":
    main(sys.argv[1:])
