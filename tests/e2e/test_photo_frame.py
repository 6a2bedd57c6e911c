"""Libraries of photos: what the saver remembers from run to run, and files from other encoders than ours."""
import numpy as np
from PIL import Image

from command_line import QUICK, CommandLine, pixels_of, rmse
from running import Running
from screen import desktop_picture, wait_for


def test_each_run_carries_on_where_the_last_stopped(wine, saver):
    photos = [desktop_picture(wine.screen.width, wine.screen.height, seed) for seed in (30, 31, 32)]
    for name, photo in zip(["holiday 9", "holiday 10", "holiday 11"], photos):
        Image.fromarray(photo).save(saver.parent / f"{name}.png")
    wine.forget_runs()
    history = wine.state_folder() / "history.bin"
    wine.set_settings(renderer="software", hold=600, size=270, order="name")
    for number in (0, 1):
        running = Running(wine, saver, "/s")
        running.wait_for_windows()
        wait_for(lambda: wine.screen.shows(photos[number]), f"photo {number}")
        running.wake()
        assert history.stat().st_size == 12 * (number + 1)
    assert b"holiday" not in history.read_bytes().replace(b"\0", b"")
    wine.forget_runs()


def test_webp_and_a_progressive_panorama_open_on_windows(wine, tmp_path):
    cli = CommandLine(tmp_path, wine)
    picture = Image.fromarray(desktop_picture(96, 32))
    picture.save(tmp_path / "lossy.webp", quality=90)
    assert rmse(cli.still("lossy.webp", "--time", 0), pixels_of(tmp_path / "lossy.webp")) < 0.005
    picture.save(tmp_path / "whole.jpg", progressive=True)
    whole = (tmp_path / "whole.jpg").read_bytes()
    (tmp_path / "unmarked.jpg").write_bytes(whole[:-2] + b"ftypmp42\xff\xc0 a video")
    assert rmse(cli.still("unmarked.jpg", "--time", 0), pixels_of(tmp_path / "whole.jpg")) < 0.005
    (tmp_path / "cut.jpg").write_bytes(whole[:whole.rindex(b"\xff\xda")])
    assert "cut off" in cli.fails("render", "cut.jpg", "--out", "still.png")


def test_render_names_an_exclusion_that_matches_nothing(tmp_path):
    (tmp_path / "photos/2024/Screenshots").mkdir(parents=True)
    photo = desktop_picture(64, 36)
    Image.fromarray(photo).save(tmp_path / "photos/photo.bmp")
    Image.fromarray(255 - photo).save(tmp_path / "photos/2024/Screenshots/a.bmp")
    Image.fromarray(photo // 2).save(tmp_path / "photos/a.PNG")
    code, _, errors = CommandLine(tmp_path).run("render", "photos", *QUICK, "--renderer", "software", "--time", 0, "--order",
                                                "name", "--exclude", "Screenshots|*.png|Privat", "--out", "still.png")
    assert (code, errors) == (0, 'desktop-crash: exclude: "Privat" matches nothing\n')
    assert np.array_equal(pixels_of(tmp_path / "still.png"), photo)
