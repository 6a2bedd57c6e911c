"""Patterns in Lua, as the command line and the saver take them."""
import queue
import shutil
import threading

import pytest
from PIL import Image

from command_line import CommandLine
from running import Running
from screen import changed_share, desktop_picture, wait_for

PICTURE = desktop_picture(161, 91)
NOTEPAD = "\ufeff-- 崩れる\r\nfunction plan(wall)\r\n  print('first')\r\n  topple_out(wall.cuboids)\r\nend\r\n"
BROKEN = "function plan(wall)\n  print('private')\n  error('saw ' .. wall.cuboids[1].red)\nend\n"


@pytest.fixture(params=["linux", "windows"])
def cli(request, tmp_path):
    Image.fromarray(PICTURE).save(tmp_path / "picture.png")
    (tmp_path / "崩壊 2.LUA").write_bytes(NOTEPAD.encode())
    (tmp_path / "broken.lua").write_text(BROKEN)
    return CommandLine(tmp_path, request.getfixturevalue("wine") if request.param == "windows" else None)


def test_render_plays_a_file_or_fails_with_its_error(cli):
    assert changed_share(cli.still("picture.png", "--patterns", "崩壊 2.LUA"), PICTURE, tolerance=20) > 0.3
    assert "broken.lua:3: saw " in cli.fails("render", "picture.png", "--patterns", "broken.lua", "--time", 0, "--out", "a.png")
    assert "no such file" in cli.fails("render", "picture.png", "--patterns", "missing.lua", "--out", "a.png")


def test_a_script_that_was_saved_wrongly_is_told_so(cli):
    (cli.folder / "ansi.lua").write_bytes("about = '表示'".encode("cp932"))
    (cli.folder / "pasted.lua").write_bytes(NOTEPAD.replace("  ", "\u00a0\u00a0").encode())
    (cli.folder / "sweep.lua.txt").write_bytes(NOTEPAD.encode())
    for name, cause in [("ansi.lua", "UTF-8"), ("pasted.lua", ":3: there is a no-break space"), ("sweep.lua", "sweep.lua.txt")]:
        assert cause in cli.fails("patterns", "--check", name)
    assert "sweep.lua.txt" in cli.fails("render", "picture.png", "--patterns", "sweep.lua", "--out", "a.png")
    cli.still("picture.png", "--patterns", "sweep.lua.txt", "--time", 0)


def test_no_output_replaces_a_script_by_any_link(cli):
    (cli.folder / "soft.png").symlink_to("崩壊 2.LUA")
    (cli.folder / "frames-0002.png").symlink_to("soft.png")
    (cli.folder / "hard.mp4").hardlink_to(cli.folder / "崩壊 2.LUA")
    (cli.folder / "alias.lua").symlink_to("hard.mp4")
    for script, *out in [["崩壊 2.LUA", "soft.png"], ["崩壊 2.LUA", "frames.png", "--duration", 0.1], ["alias.lua", "hard.mp4"]]:
        assert "would replace" in cli.fails("render", "picture.png", "--patterns", script, "--out", *out)


def test_a_printed_source_passes_the_check_and_a_fault_on_one_wall_does_not(cli):
    (cli.folder / "mine.lua").write_text(cli.succeeds("patterns", "--source", "example"), encoding="utf-8")
    assert "39960 cuboids" in cli.succeeds("patterns", "--check", "mine.lua")
    assert "function plan" in cli.succeeds("patterns", "--source", "Peel")
    assert "peel" in cli.fails("patterns", "--source", "blast")
    (cli.folder / "mine.lua").write_text("function plan(wall)\n  release(wall.cuboids[100])\nend\n")
    error = cli.fails("patterns", "--check", "mine.lua")
    assert "mine.lua:2: release" in error and "largest cuboids" in error


def test_play_starts_again_when_the_file_is_saved_and_outlives_an_error(cli, wine):
    cli.env["DISPLAY"] = wine.screen.env["DISPLAY"]
    wine.set_settings()
    script = cli.folder / "崩壊 2.LUA"
    words = ["play", "picture.png", "--patterns", script.name, "--size", 270, "--resolution", "160x90", "--hold", 600]
    with cli.start(*words, "--renderer", "software") as process:
        lines = queue.Queue()
        for stream in (process.stdout, process.stderr):
            threading.Thread(target=lambda source: [lines.put(line) for line in source], args=[stream], daemon=True).start()

        def wait_for_line(text):
            while text not in lines.get(timeout=60):
                pass
        try:
            wait_for_line("first")
            script.write_text(BROKEN)
            wait_for_line(f"{script.name}:3: saw ")
            script.write_bytes(NOTEPAD.replace("first", "second").encode())
            wait_for_line("second")
            wine.screen.run("xdotool", "key", "Escape")
            assert process.wait(timeout=60) == 0
        finally:
            process.kill()


@pytest.mark.parametrize("place", ["profile", "beside"])
def test_the_saver_finds_a_script_and_logs_only_where_it_broke(wine, saver, place):
    profile = wine.state_folder().parents[1] / "Roaming/DesktopCrash"
    folder = (profile if place == "profile" else saver.parent) / "patterns"
    folder.mkdir(parents=True, exist_ok=True)
    try:
        (folder / "My_Fall 2.lua").write_text(BROKEN)
        desktop = wine.screen.set_desktop()
        wine.set_settings(patterns="My_Fall 2", renderer="software", size=270, hold=0, source="desktop")
        running = Running(wine, saver, "/s")
        wine.wait_for_log("My_Fall 2.lua:3")
        wait_for(lambda: changed_share(wine.screen.shot(), desktop, tolerance=20) > 0.3, "another pattern's fall")
        running.wake()
        assert "saw" not in wine.log() and "private" not in wine.log()
    finally:
        shutil.rmtree(folder)
