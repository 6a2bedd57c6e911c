"""The command line's stills, messages and pictures, native and under Wine."""
import resource
import struct
import subprocess
import zlib

import numpy as np
import pytest
from PIL import Image, ImageOps

from command_line import QUICK, CommandLine, pixels_of, rmse
from screen import changed_share, desktop_picture, wait_for
from wine import SETTINGS_KEY, windows_path

PICTURE = desktop_picture(161, 91)


@pytest.fixture(params=["linux", "windows"])
def cli(request, tmp_path):
    Image.fromarray(PICTURE).save(tmp_path / "picture.png")
    return CommandLine(tmp_path, request.getfixturevalue("wine") if request.param == "windows" else None)


def test_help_version_and_patterns(cli):
    assert cli.succeeds("--version").startswith("desktop-crash 1.")
    everything = cli.succeeds("--help")
    assert all(word in everything for word in ["render", "doctor", "--idle-test", "--fit auto|fill|fit", "--fps 15..240"])
    assert "--duration" in cli.succeeds("render", "--help")
    assert cli.succeeds("help", "play").startswith("Usage: desktop-crash play")
    names = [line.split()[0] for line in cli.succeeds("patterns").splitlines()]
    assert len(names) >= 12 and {"crumble", "wrecking-ball", "zero-gravity"} <= set(names)


@pytest.mark.parametrize("renderer", ["software", "opengl"])
def test_a_still_is_the_picture_at_first_and_a_ruin_later(cli, renderer):
    assert np.array_equal(cli.still("picture.png", "--time", 0, renderer=renderer), PICTURE)
    assert changed_share(cli.still("picture.png", renderer=renderer), PICTURE, tolerance=20) > 0.3


def test_with_no_picture_a_seed_gives_the_same_bytes_twice(cli):
    first = cli.still("--resolution", "128x72", "--hold", 0, "--time", "1,5")
    assert first.shape == (72, 128, 3)
    assert np.array_equal(cli.still("--resolution", "128x72", "--hold", 0, "--time", "1.5"), first)


def test_names_are_only_names(cli):
    (cli.folder / "[旅 2024]").mkdir()
    (cli.folder / "picture.png").rename(cli.folder / "[旅 2024]" / "é 🙂.JPG")
    out = cli.succeeds("render", "[旅 2024]", "--time", 0, "--renderer", "software", "--out", "-a $(x); 絵.png")
    assert "-a $(x); 絵.png" in out
    assert np.array_equal(pixels_of(cli.folder / "-a $(x); 絵.png"), PICTURE)


def test_a_failure_is_one_line_and_changes_nothing(cli):
    (cli.folder / "out.png").write_text("precious")
    (cli.folder / "cut.png").write_bytes((cli.folder / "picture.png").read_bytes()[:-100])
    for words, cause in [
        (["無い.png", "--out", "out.png"], "無い.png: No such file"),
        (["picture.png", "cut.png", "--out", "out.png"], "cut.png: the file is cut off"),
        (["--out", "out.png", "--patterns", "melt"], "wrecking-ball"),
        (["--out", "out.png", "--sise", "20"], "--sise"),
        (["--out", "gone/out.png"], "gone/out.png"),
        (["picture.png", "--out", "picture.png"], "would replace"),
    ]:
        assert cause in cli.fails("render", *words)


def test_no_output_replaces_a_photo(cli):
    (cli.folder / "photos").mkdir()
    for name in ["IMG-0001.jpg", "photos/only.jpg"]:
        Image.fromarray(PICTURE).save(cli.folder / name)
    (cli.folder / "link.jpg").symlink_to("photos/only.jpg")
    for words in [["IMG-0001.jpg", "--duration", 0.1, "--out", "IMG.jpg"], ["photos", "--out", "photos/only.jpg"],
                  ["--folder", "photos", "--out", "link.jpg"]]:
        assert "would replace" in cli.fails("render", *words)


def test_a_replaced_output_keeps_its_permissions(cli):
    (cli.folder / "still.png").touch(0o600)
    cli.still("picture.png", "--time", 0)
    # Wine shows the system account's entry in the file's access list as the group's bits.
    assert (cli.folder / "still.png").stat().st_mode & (0o007 if cli.windows else 0o077) == 0


def test_a_caption_is_drawn_on_the_photo(cli):
    assert 0.005 < changed_share(cli.still("picture.png", "--time", 0, "--captions", "name"), PICTURE, tolerance=5) < 0.2


def test_a_folder_may_be_named_through_a_variable(wine, tmp_path):
    (tmp_path / "Pictures").mkdir()
    Image.fromarray(PICTURE).save(tmp_path / "Pictures/a.png")
    cli = CommandLine(tmp_path, wine)
    cli.env["FAMILY"] = windows_path(tmp_path)
    assert np.array_equal(cli.still("--folder", r"%Family%\Pictures", "--time", 0), PICTURE)
    try:
        wine.set_registry({"!" + SETTINGS_KEY: {"folder": r"%FAMILY%\Pictures"}})
        assert "picture source: the folder" in cli.succeeds("doctor", "--renderer", "software")
    finally:
        wine.set_settings()


def test_pictures_as_people_save_them(cli):
    picture = Image.fromarray(PICTURE)
    exif = Image.Exif()
    exif[0x0112] = 7
    picture.save(cli.folder / "progressive.jfif", "JPEG", progressive=True, subsampling=0, exif=exif)
    picture.convert("L").save(cli.folder / "grey.jpg")
    picture.convert("CMYK").save(cli.folder / "cmyk.jpg", quality=95)
    picture.save(cli.folder / "moving.gif", save_all=True, append_images=[picture.rotate(180)], interlace=True)
    picture.quantize(16).save(cli.folder / "palette.bmp")
    subprocess.run(["convert", "picture.png", "-interlace", "PNG", "PNG48:deep.png"], cwd=cli.folder, check=True)
    names = ["progressive.jfif", "grey.jpg", "cmyk.jpg", "moving.gif", "palette.bmp", "deep.png"]
    if cli.windows:
        picture.save(cli.folder / "scan.tif", compression="tiff_lzw")
        picture.convert("CMYK").save(cli.folder / "print.tif")
        picture.convert("L").save(cli.folder / "grey.tif")
        names += ["scan.tif", "print.tif", "grey.tif"]
    for name in names:
        expected = np.asarray(ImageOps.exif_transpose(Image.open(cli.folder / name)).convert("RGB"))
        assert rmse(cli.still(name, "--time", 0), expected) < 0.005, name


def test_transparency_lies_over_a_plain_ground(tmp_path):
    cli = CommandLine(tmp_path)
    logo = Image.new("RGB", (8, 8), "red")
    logo.paste("blue", (0, 0, 4, 8))
    logo.save(tmp_path / "keyed.png", transparency=(255, 0, 0))
    indexed = logo.quantize(2)
    for name in ["indexed.png", "indexed.gif"]:
        indexed.save(tmp_path / name, transparency=indexed.getpixel((7, 0)))
    Image.open(tmp_path / "keyed.png").convert("RGBA").save(tmp_path / "alpha.png")
    for name in ["keyed.png", "indexed.png", "indexed.gif", "alpha.png"]:
        shown = cli.still(name, "--time", 0, "--fit", "fit")
        assert (shown[:, :4] == (0, 0, 255)).all() and (shown[:, 4:] == (118, 121, 126)).all(), name


def test_a_picture_for_which_memory_runs_out_is_refused(tmp_path):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = struct.pack(">IIBBBBB", 16384, 12288, 16, 6, 0, 0, 0)
    (tmp_path / "vast.png").write_bytes(b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header)
                                        + chunk(b"IDAT", zlib.compress(bytes(99))) + chunk(b"IEND", b""))
    line = CommandLine(tmp_path).fails("render", "vast.png", "--out", "out.png",
                                       preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (1_500_000_000,) * 2))
    assert "vast.png: not enough memory" in line


def test_doctor_says_what_would_be_used_and_why(cli):
    report = cli.succeeds("doctor", "--size", 44, "--renderer", "software", "--folder", ".")
    assert all(word in report for word in ["Monitors", "Picture source", "44 (flag)", "software", "why"])


def test_doctor_reads_stored_settings_and_render_does_not(wine, tmp_path):
    cli = CommandLine(tmp_path, wine)
    wine.set_registry({"!" + SETTINGS_KEY: {"Size": 77, "speed": " 1,5 ", "shape": "blob", "hold": "0"}})
    try:
        report = cli.succeeds("doctor", "--renderer", "software")
        assert all(word in report for word in ["77 (stored)", "1.5 (stored)", '"blob"'])
        size = ("--resolution", "64x36")
        assert np.array_equal(cli.still(*size, "--time", 3), cli.still(*size, "--time", 0))
    finally:
        wine.set_settings()


def test_play_needs_a_display(tmp_path):
    assert "cannot open a window" in CommandLine(tmp_path).fails("play")


@pytest.mark.parametrize("renderer", ["software", "opengl"])
def test_play_shows_the_picture_breaks_it_and_ends_on_escape(cli, wine, renderer):
    screen = wine.screen
    cli.env["DISPLAY"] = screen.env["DISPLAY"]
    screen.set_desktop(np.zeros_like(screen.shot()))
    Image.new("RGB", (16, 9), (255, 0, 200)).save(cli.folder / "flat.png")
    wine.set_settings()

    def pink():
        return int((screen.shot() == (255, 0, 200)).all(axis=2).sum())

    with cli.start("play", "flat.png", *QUICK, "--resolution", "160x90", "--hold", 2, "--renderer", renderer) as process:
        try:
            wait_for(lambda: pink() == 160 * 90 or None, "the picture")
            wait_for(lambda: pink() < 160 * 45 or None, "the collapse")
            screen.run("xdotool", "key", "Escape")
            assert process.wait(timeout=60) == 0
        finally:
            process.kill()


def test_play_has_the_arrow_keys(cli, wine):
    screen = wine.screen
    cli.env["DISPLAY"] = screen.env["DISPLAY"]
    screen.set_desktop(np.zeros_like(screen.shot()))
    colours = {"a.png": (255, 0, 200), "b.png": (0, 200, 90)}
    for name, colour in colours.items():
        Image.new("RGB", (16, 9), colour).save(cli.folder / name)
    wine.set_settings()
    with cli.start("play", *colours, *QUICK, "--resolution", "160x90", "--hold", 600, "--night-hours", "off") as process:
        try:
            for name, key in (("a.png", "Right"), ("b.png", "Left"), ("a.png", "q")):
                wait_for(lambda: int((screen.shot() == colours[name]).all(axis=2).sum()) == 160 * 90, name)
                screen.run("xdotool", "key", key)
            assert process.wait(timeout=60) == 0
        finally:
            process.kill()


def test_words_and_the_clock_stand_on_the_stage(cli):
    def lit_share(*words):
        return (cli.still("picture.png", "--stages", "void", "--time", 0, *words).max(axis=2) > 140).mean()

    assert 0.03 < lit_share("--text", 'お祝い|"R&D" %PATH%') < 0.4
    assert lit_share("--source", "clock", "--at", "11:11:30") < lit_share("--source", "clock", "--at", "10:08:30") < 0.4
    assert lit_share("--source", "clock", "--at", "23:08:30") == 0
    assert "too small to read" in cli.fails("render", "--text", "long " * 13, "--out", "a.png")


def test_a_logo_stands_as_its_shape_unless_it_is_to_fill_or_fit(cli):
    y, x = np.mgrid[:91, :61]
    disc = np.zeros((91, 61, 4), np.uint8)
    disc[np.hypot(x - 30, y - 45) < 25] = (250, 0, 0, 255)
    (cli.folder / "logos").mkdir()
    Image.fromarray(disc).save(cli.folder / "logos/a.png")
    Image.fromarray(desktop_picture(61, 91)).save(cli.folder / "logos/b.png")  # which is upright too, but no partner
    words = ("logos", "--order", "name", "--resolution", "160x90", "--stages", "void", "--time", 0)
    standing = cli.still(*words)
    assert standing[:10, :40].max() == 0 and standing[40, 80, 0] > 200 and standing[40, 80, 1] < 30
    assert tuple(cli.still(*words, "--fit", "fill")[0, 0]) == (118, 121, 126)
