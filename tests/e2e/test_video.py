"""Clips: their length, colours and loop, and what is left when making one fails."""
import itertools
import json
import os
import pty
import resource
import shutil
import signal
import subprocess

import numpy as np
import pytest
from PIL import Image

from command_line import QUICK, CommandLine, pixels_of, rmse
from screen import wait_for
from wine import TEST_BIN, windows_path

CLIP = ("render", "picture.png", *QUICK, "--renderer", "software")
# Flat, strong colours show a wrong matrix or range most.
PICTURE = np.asarray(Image.fromarray(np.array([[(255, 0, 0), (0, 200, 40)], [(20, 40, 255), (240, 240, 240)]], np.uint8))
                     .resize((128, 72), Image.BILINEAR))


@pytest.fixture
def cli(tmp_path):
    Image.fromarray(PICTURE).save(tmp_path / "picture.png")
    return CommandLine(tmp_path)


def stream_of(path):
    words = ["ffprobe", "-v", "error", "-count_frames", "-show_streams", "-of", "json", path]
    return json.loads(subprocess.check_output(words))["streams"][0]


def frames_of(path):
    words = ["ffmpeg", "-v", "error", "-i", path, "-vsync", "0", "-sws_flags", "accurate_rnd+full_chroma_int",
             "-pix_fmt", "rgb24", "-f", "rawvideo", "-"]
    return np.frombuffer(subprocess.check_output(words), np.uint8).reshape(-1, *PICTURE.shape)


def with_ffmpeg(cli, script):
    (cli.folder / "bin").mkdir()
    (cli.folder / "bin/ffmpeg").write_text("#!/bin/sh\n" + script)
    (cli.folder / "bin/ffmpeg").chmod(0o755)
    cli.env["PATH"] = f"{cli.folder / 'bin'}:{cli.env['PATH']}"


@pytest.mark.parametrize("ending", ["mp4", "webm", "gif"])
def test_a_clip_has_its_frames_and_its_colours(cli, ending):
    clip = cli.folder / f"-a $(x); 動画.{ending}"
    cli.succeeds(*CLIP, "--hold", 0.2, "--duration", 1.2, "--fps", 25, "--out", clip.name)
    assert set(cli.folder.iterdir()) == {cli.folder / "picture.png", clip}
    stream = stream_of(clip)
    assert (stream["nb_read_frames"], stream["r_frame_rate"]) == ("30", "25/1")
    frames = frames_of(clip)
    assert rmse(frames[0], PICTURE) < (0.04 if ending == "gif" else 0.02)
    assert rmse(frames[25], cli.still("picture.png", "--hold", 0.2, "--time", 1)) < 0.05
    assert rmse(frames[25], PICTURE) > 0.1
    if ending != "gif":
        assert (stream["color_space"], stream["color_range"], stream["color_primaries"]) == ("bt709", "tv", "bt709")


def test_an_odd_size_works_or_is_refused_by_name(cli):
    cli.succeeds(*CLIP, "--duration", 0.1, "--resolution", "65x37", "--out", "odd.webm")
    assert stream_of(cli.folder / "odd.webm")["width"] == 65
    assert "65x37" in cli.fails(*CLIP, "--duration", 0.1, "--resolution", "65x37", "--out", "odd.mp4")
    Image.new("RGB", (65, 37)).save(cli.folder / "picture.png")
    cli.succeeds(*CLIP, "--duration", 0.1, "--out", "even.mp4")
    assert stream_of(cli.folder / "even.mp4")["width"] == 64


def test_a_cycle_goes_through_the_pictures_and_ends_on_the_first(cli):
    Image.fromarray(255 - PICTURE).save(cli.folder / "second.png")
    cli.env["PATH"] = ""
    cli.succeeds(*CLIP, "second.png", "--duration", "cycle", "--fps", 15, "--speed", 4, "--hold", 0.2, "--out", "f.png")
    frames = [pixels_of(path) for path in sorted(cli.folder.glob("f-*.png"))]
    assert np.array_equal(frames[0], PICTURE) and np.array_equal(frames[-1], PICTURE)
    assert any(np.array_equal(frame, 255 - PICTURE) for frame in frames)
    assert not np.array_equal(frames[-3], PICTURE)


def test_a_folder_is_gone_through_once(cli):
    (cli.folder / "album").mkdir()
    for level in (0, 100, 200):
        Image.new("RGB", (64, 36), (level, 50, 50)).save(cli.folder / f"album/{level}.png")
    quick = ("render", "album", *QUICK, "--renderer", "software", "--fps", 15, "--speed", 4, "--order", "name")
    cli.succeeds(*quick, "--hold", 0.2, "--duration", "cycle", "--out", "f.png")
    frames = [pixels_of(path) for path in sorted(cli.folder.glob("f-*.png"))]
    held = [int(frame[0, 0, 0]) for frame in frames if (frame == frame[0, 0]).all()]
    assert [level for level, _ in itertools.groupby(held)] == [0, 100, 200, 0]
    for number in range(5):
        Image.new("RGB", (64, 36), (50, number, 50)).save(cli.folder / f"album/more {number}.png")
    assert "limit of 3600 seconds" in cli.fails(*quick, "--hold", 600, "--out", "clip.mp4")


def test_time_and_duration_give_that_stretch(cli):
    cli.succeeds(*CLIP, "--hold", 0, "--time", 1, "--duration", 0.2, "--fps", 20, "--out", "f.png")
    assert len(list(cli.folder.glob("f-*.png"))) == 4
    assert np.array_equal(pixels_of(cli.folder / "f-0001.png"), cli.still("picture.png", "--hold", 0, "--time", 1))
    assert np.array_equal(pixels_of(cli.folder / "f-0003.png"), cli.still("picture.png", "--hold", 0, "--time", 1.1))


def test_motion_blur_averages_the_first_half_of_each_frame_and_leaves_a_hold_exact(cli):
    timing = ("--hold", 1, "--speed", 0.5)
    cli.succeeds(*CLIP, *timing, "--duration", 0.1, "--fps", 60, "--motion-blur", "--out", "hold.png")
    assert np.array_equal(pixels_of(cli.folder / "hold-0006.png"), PICTURE)
    cli.succeeds(*CLIP, *timing, "--time", 4, "--duration", 1 / 30, "--fps", 30, "--motion-blur", "--out", "blur.png")
    # At 240 frames a second the first four cover the same time as the eight moments of that one frame.
    cli.succeeds(*CLIP, *timing, "--time", 4, "--duration", 1 / 30, "--fps", 240, "--out", "sharp.png")
    sharp = np.array([pixels_of(path) for path in sorted(cli.folder.glob("sharp-*.png"))]) / 255
    errors = [rmse(pixels_of(cli.folder / "blur-0001.png"), 255 * (sharp[:count] ** 2.2).mean(axis=0) ** (1 / 2.2))
              for count in (4, 1, 8)]
    assert errors[0] < min(errors[1:]) / 2


def test_the_default_gif_of_a_busy_photo_is_under_10_mb_and_loops(cli):
    Image.merge("RGB", [Image.effect_noise((480, 480), 80) for _ in range(3)]).save(cli.folder / "picture.png")
    said = cli.succeeds(*CLIP, "--out", "loop.gif")
    assert (cli.folder / "loop.gif").stat().st_size < 10_000_000
    gif = Image.open(cli.folder / "loop.gif")
    first = np.asarray(gif.convert("RGB"))
    gif.seek(gif.n_frames - 1)
    assert gif.info["loop"] == 0 and rmse(np.asarray(gif.convert("RGB")), first) < 0.01
    assert 240 < gif.width < 480 and f"{gif.width}x{gif.height}" in said


def test_a_terminal_shows_a_bar_with_the_time_left(cli):
    ours, its = pty.openpty()
    code, _, _ = cli.run(*CLIP, "--duration", 0.1, "--out", "f.png", stderr=its)
    os.close(its)
    with open(ours, "rb", buffering=0) as terminal:
        assert code == 0 and b"#] 100%  frame 6 of 6, 0:00 left" in terminal.read(4096)


def test_a_missing_ffmpeg_is_named(cli):
    cli.env["PATH"] = str(cli.folder)
    line = cli.fails(*CLIP, "--duration", 1, "--out", "clip.mp4")
    assert "needs ffmpeg" in line and "apt install ffmpeg" in line


@pytest.mark.parametrize("script, cause", [
    ("echo Unknown encoder >&2; echo more >&2; exit 1", "ffmpeg failed: Unknown encoder"),
    ('for last; do :; done; cat > "${last#file:}"; exit 3', "exit code 3"),
    ("exit 0", "stopped before the end"),
    ("cat > /dev/null", "wrote nothing"),
])
def test_a_failing_ffmpeg_leaves_the_old_file(cli, script, cause):
    with_ffmpeg(cli, script)
    (cli.folder / "clip.mp4").write_text("precious")
    assert cause in cli.fails(*CLIP, "--duration", 1, "--out", "clip.mp4")


@pytest.mark.parametrize("out", ["clip.mp4", "clip.webm", "clip.gif", "clip.png"])
def test_a_disk_that_takes_no_more_leaves_the_old_file(cli, out):
    (cli.folder / out).write_text("precious")
    line = cli.fails(*CLIP, "--hold", 0, "--duration", 0.4, "--fps", 15, "--out", out,
                     preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)))
    assert "File too large" in line


@pytest.mark.parametrize("system, out", [("linux", "clip.mp4"), ("linux", "clip.png"), ("windows", "clip.png")])
def test_ctrl_c_leaves_the_old_file(cli, request, system, out):
    if system == "windows":
        cli = CommandLine(cli.folder, request.getfixturevalue("wine"))
    (cli.folder / out).write_text("precious")
    before = cli.files()
    with cli.start(*CLIP, "--duration", 3000, "--out", out) as process:
        try:
            wait_for(lambda: next(cli.folder.glob(".desktop-crash-*/*"), None), "the first output")
            process.send_signal(signal.SIGINT)
            _, errors = process.communicate(timeout=60)
        finally:
            process.kill()
    assert (process.returncode, errors) == (130, "desktop-crash: interrupted; nothing was written\n")
    assert cli.files() == before


def test_on_windows_ffmpeg_is_found_started_and_heard(cli, wine):
    cli = CommandLine(cli.folder, wine)
    assert "winget install" in cli.fails(*CLIP, "--duration", 0.1, "--out", "clip.mp4")
    (cli.folder / "道具 & more").mkdir()
    shutil.copy(TEST_BIN / "echo_child.exe", cli.folder / "道具 & more/ffmpeg.exe")
    cli.env["WINEPATH"] = windows_path(cli.folder / "道具 & more")
    line = cli.fails(*CLIP, "--duration", 0.1, "--out", "道具 & more/clip.mp4")
    assert "ffmpeg failed: [-nostdin]" in line and "道具 & more\\.desktop-crash-" in line
    assert line.endswith(f"]{6 * 128 * 72 * 4}\n")
