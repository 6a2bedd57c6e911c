"""A clip's sound, measured by ffmpeg."""
import re
import subprocess

import numpy as np
import pytest

from command_line import CommandLine

RATE = 48000
FPS = 30
CLIP = ("render", "--resolution", "64x36", "--size", 120, "--seed", 1, "--renderer", "software", "--stages", "void",
        "--fps", FPS, "--hold", 1, "--sound")


@pytest.fixture
def cli(tmp_path):
    return CommandLine(tmp_path)


def samples_of(path):
    data = subprocess.check_output(["ffmpeg", "-v", "error", "-i", path, "-vn", "-f", "f32le", "-"])
    return np.frombuffer(data, np.float32).reshape(-1, 2)


def loudness_and_peak(path):
    words = ["ffmpeg", "-nostats", "-i", path, "-vn", "-af", "ebur128=peak=true", "-f", "null", "-"]
    report = subprocess.run(words, check=True, capture_output=True, text=True).stderr
    return [float(re.findall(name + r": +(\S+)", report)[-1]) for name in ("I", "Peak")]


def test_a_loop_is_silent_in_its_hold_loud_enough_and_never_clips(cli):
    said = cli.succeeds(*CLIP, "--patterns", "topple", "--materials", "metal", "--endings", "rewind", "--speed", 4,
                        "--out", "a.mp4")
    samples = samples_of(cli.folder / "a.mp4")
    seconds = int(re.search(r"(\d+) frames", said)[1]) / FPS
    assert len(samples) / RATE == pytest.approx(seconds, abs=1 / FPS)
    assert np.abs(samples[:RATE]).max() < 1e-4 and np.abs(samples[-RATE // FPS:]).max() < 1e-4
    assert np.abs(samples[-RATE * 3 // 2:]).max() > 0.1, "the rewind is heard"
    loudness, peak = loudness_and_peak(cli.folder / "a.mp4")
    assert -23 < loudness < -14 and peak < -1


@pytest.mark.parametrize("out, speed", [("a.mp4", 1), ("a.webm", 2)])
def test_a_sound_starts_at_its_event_and_a_seed_gives_one_track(cli, out, speed):
    (cli.folder / "bang.lua").write_text("function plan(wall) explosion{time = 0.5, centre = {0.6, 0.5, 0}, radius = 0.2} end")
    tracks = []
    for _ in range(2):
        cli.succeeds(*CLIP, "--patterns", "bang.lua", "--speed", speed, "--time", 0.9, "--duration", 0.8, "--out", out)
        tracks.append(samples_of(cli.folder / out))
    assert np.array_equal(*tracks)
    onset = np.argmax(np.abs(tracks[0]).max(axis=1) > 0.05) / RATE
    assert onset == pytest.approx(0.1 + 0.5 / speed, abs=1 / 60)
    left, right = (tracks[0] ** 2).sum(axis=0)
    assert right > 2 * left
