"""The packages: install, upgrade, run, uninstall."""
import re
import shutil
import subprocess
import tarfile
import zipfile

import pytest
from PIL import Image

from screen import desktop_picture, wait_for
from session_tool import DESKTOP_KEY, POLICY_KEY, Dialogs
from wine import ROOT, SAVER, SETTINGS_KEY, TEST_BIN, copy_saver, windows_path

APPS = r"\Software\Microsoft\Windows\CurrentVersion\Uninstall\DesktopCrash"
SETUP = r"\Software\DesktopCrash.Setup"
HIVES = ("HKEY_CURRENT_USER", "HKEY_LOCAL_MACHINE")
BEFORE = {"SCRNSAVE.EXE": r"C:\Windows\System32\Bubbles.scr", "ScreenSaverIsSecure": "1", "ScreenSaveTimeOut": "420"}
PACKED = {"DesktopCrash.scr", "DesktopCrashSmash.exe", "desktop-crash.exe", "Manual.html", "LICENSE.txt",
          "THIRD-PARTY-LICENSES.txt"}


@pytest.fixture(scope="module")
def dist(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    subprocess.run([ROOT / "installer/package.sh", folder], check=True)
    return folder


class Pc:
    def __init__(self, wine, dist):
        self.wine, self.setup, self.disk = wine, next(dist.glob("DesktopCrash-*-Setup.exe")), wine.prefix / "drive_c"
        self.own_folder = next(self.disk.glob("users/*/AppData/Local")) / "Programs/DesktopCrash"
        self.shared_folder = self.disk / "Program Files/DesktopCrash"
        self.listed = self.disk / "windows/system32/DesktopCrash.scr"

    def wipe(self, choice):
        self.wine.set_registry({DESKTOP_KEY: choice, **{hive + key: None for hive in HIVES for key in (APPS, SETUP)}})
        menus = [link.parent for link in self.shortcuts()]
        subprocess.run(["rm", "-rf", self.own_folder, self.shared_folder, self.listed, *menus], check=True)

    def install(self, *flags):
        assert self.wine.run(self.setup, "/S", *flags).returncode == 0

    def uninstall(self, folder, name="Uninstall.exe"):
        """An uninstaller returns at once unless it is told its folder, which must come without quotation marks."""
        shutil.copy(folder / name, self.disk / "uninstall-copy.exe")
        (self.disk / "uninstall.cmd").write_text(rf"C:\uninstall-copy.exe /S _?={self.path(folder)}")
        self.wine.run("cmd", "/c", r"C:\uninstall.cmd")

    def path(self, file):
        return "C:\\" + str(file.relative_to(self.disk)).replace("/", "\\")

    def choice(self):
        values = self.wine.registry(DESKTOP_KEY)
        return {name: values.get(name) for name in BEFORE}

    def chosen(self, file):
        return {**BEFORE, "SCRNSAVE.EXE": self.path(file)}

    def shortcuts(self):
        return [link for top in ("users/*/AppData/Roaming", "ProgramData")
                for link in self.disk.glob(f"{top}/Microsoft/Windows/Start Menu/Programs/Desktop Crash/*.lnk")]

    def shows_a_photo_from(self, folder, saver):
        photo = desktop_picture(self.wine.screen.width, self.wine.screen.height, seed=5)
        Image.fromarray(photo).save(folder / "写真.png")
        self.wine.start(saver, "/s")
        wait_for(lambda: self.wine.screen.shows(photo), "the photo")
        self.wine.stop_programs()


@pytest.fixture
def pc(wine, dist):
    machine = Pc(wine, dist)
    machine.wipe(BEFORE)
    wine.set_settings(renderer="software", hold=600)
    yield machine
    wine.stop_programs()
    machine.wipe(dict.fromkeys(BEFORE))


def test_the_zip_holds_the_programs_and_notices_and_the_checksums_match(dist):
    checked = subprocess.run(["sha256sum", "--check", "SHA256SUMS"], cwd=dist, check=True, text=True, capture_output=True)
    assert checked.stdout.count(": OK") == 2
    with zipfile.ZipFile(next(dist.glob("*.zip"))) as archive:
        files = {entry.filename.split("/")[1]: archive.read(entry) for entry in archive.infolist() if not entry.is_dir()}
    assert set(files) == PACKED and files["DesktopCrash.scr"] == SAVER.read_bytes()
    for holder in (b"Marcus Geelnard", b"David Herberth", b"G-Truc", b"Sean Barrett", b"RUNTIME LIBRARY EXCEPTION",
                   b"Independent JPEG Group", b"Marti Maria", b"PUC-Rio", b"WebM", b"Arseny Kapoulkine", b"Niels Lohmann",
                   b"David Reid"):
        assert holder in files["THIRD-PARTY-LICENSES.txt"]


def test_the_manual_is_one_file_whose_links_all_lead_somewhere(dist):
    with zipfile.ZipFile(next(dist.glob("*.zip"))) as archive:
        html = archive.read(next(name for name in archive.namelist() if name.endswith("Manual.html"))).decode()
    inner = {link for link in re.findall(r'href="([^"]*)"', html) if "://" not in link}
    assert inner and inner <= {"#" + anchor for anchor in re.findall(r' id="([^"]*)"', html)}
    assert set(re.findall(r'src="(.{11})', html)) == {"data:image/"}
    assert "<table>" in html and r"\|" not in html


def test_an_offset_in_a_released_program_can_be_looked_up(dist, tmp_path):
    with tarfile.open(next(dist.glob("*-symbols.tar.gz"))) as archive:
        archive.extractall(tmp_path)

    def tool(name, *arguments):
        return subprocess.run([f"x86_64-w64-mingw32-{name}", *arguments], text=True, capture_output=True).stdout

    for program in (SAVER, SAVER.with_name("desktop-crash.exe")):
        entry = int(re.search(r"AddressOfEntryPoint\s+(\w+)", tool("objdump", "-p", program))[1], 16)
        found = tool("addr2line", "-fCie", tmp_path / f"{program.name}.debug", hex(0x140000000 + entry))
        assert "ainCRTStartup" in found and not tool("nm", program)


@pytest.mark.parametrize("program", ["DesktopCrash.scr", "DesktopCrashSmash.exe", "desktop-crash.exe"])
def test_a_program_has_its_name_version_icon_and_manifest(dist, program):
    data = (SAVER.parent / program).read_bytes()
    version = next(dist.glob("*.zip")).name.split("-")[1]
    for text in (f"OriginalFilename\0{program}", f"ProductVersion\0{version}", "Desktop Crash"):
        assert text.encode("utf-16-le") in data
    assert b"PerMonitorV2" in data and (ROOT / "res/icon.ico").read_bytes()[-1000:] in data


def test_install_upgrade_run_and_uninstall(pc):
    folder, saver = pc.own_folder, pc.own_folder / "DesktopCrash.scr"
    pc.install()
    assert {file.name for file in folder.iterdir()} == PACKED | {"Uninstall.exe", "desktop-crash-prompt.cmd",
                                                                 "DesktopCrashSettings.exe"}
    assert pc.choice() == pc.chosen(saver)
    assert len(pc.shortcuts()) == 5
    assert b"DesktopCrashSmash.exe" in next(link for link in pc.shortcuts() if link.stem == "Smash the desktop").read_bytes()
    assert pc.wine.registry(HIVES[0] + APPS)["DisplayName"] == "Desktop Crash"
    assert int(pc.wine.registry(HIVES[0] + APPS)["EstimatedSize"], 16) > 2 * SAVER.stat().st_size / 1024

    saver.write_bytes(b"an older version")
    pc.wine.set_registry({DESKTOP_KEY: {"SCRNSAVE.EXE": r"C:\Chosen meanwhile.scr"}})
    settings = pc.wine.registry(SETTINGS_KEY)
    pc.install()
    assert settings["hold"] == "600" and pc.wine.registry(SETTINGS_KEY) == settings
    pc.shows_a_photo_from(folder, saver)

    short = pc.wine.run("cmd", "/c", "for", "%f", "in", f"({pc.chosen(saver)['SCRNSAVE.EXE']})", "do", "@echo", "%~sf")
    assert "~" in short.stdout
    pc.wine.set_registry({DESKTOP_KEY: {"SCRNSAVE.EXE": short.stdout.strip()}})  # as the Screen Saver panel stores it
    data = pc.own_folder.parents[2]
    script = data / "Roaming/DesktopCrash/patterns/mine.lua"
    script.parent.mkdir(parents=True, exist_ok=True)
    for file in (script, *(data / "Local/DesktopCrash" / name for name in ("history.bin", "opengl.txt", "quality.txt"))):
        file.touch()
    pc.uninstall(folder)
    script.unlink()  # so it was kept
    assert pc.choice() == BEFORE
    assert [file.name for file in folder.iterdir()] == ["写真.png"]
    assert not (pc.own_folder.parents[1] / "DesktopCrash").exists()  # the log, and all that the run remembered
    assert not pc.shortcuts() and not pc.wine.registry(HIVES[0] + APPS) and not pc.wine.registry(HIVES[0] + SETUP)


def test_another_programs_files_in_the_folder_are_neither_replaced_nor_deleted(pc):
    folder = pc.own_folder
    folder.mkdir(parents=True)
    theirs = {"LICENSE.txt": b"MIT License\n\nCopyright (c) Someone\n", "manual.html": b"", "uninstall.exe": b"MZ"}
    for name, content in theirs.items():
        (folder / name).write_bytes(content)
    for _ in ("install", "upgrade"):
        pc.install()
        assert {name: (folder / name).read_bytes() for name in theirs} == theirs
        assert {file.name for file in folder.glob("DesktopCrash-*")} == {
            "DesktopCrash-LICENSE.txt", "DesktopCrash-Manual.html", "DesktopCrash-Uninstall.exe"}
    assert "DesktopCrash-Uninstall.exe" in pc.wine.registry(HIVES[0] + APPS)["UninstallString"]

    theirs["THIRD-PARTY-LICENSES.txt"] = b"written over ours by a later installer"
    (folder / "THIRD-PARTY-LICENSES.txt").write_bytes(theirs["THIRD-PARTY-LICENSES.txt"])
    pc.uninstall(folder, "DesktopCrash-Uninstall.exe")
    assert {file.name: file.read_bytes() for file in folder.iterdir()} == theirs


def test_all_users(pc):
    folder = pc.shared_folder
    pc.install("/AllUsers")
    assert pc.choice() == pc.chosen(pc.listed)
    assert pc.wine.registry(HIVES[1] + APPS)["InstallLocation"] == r"C:\Program Files\DesktopCrash"
    assert [link.parts[-7] for link in pc.shortcuts()] == ["ProgramData"] * 5

    panel = pc.wine.ask("panel", 150, 110)
    pc.wine.start(pc.listed, "/p", panel)
    wait_for(lambda: pc.wine.ask("child", panel) or None, "the preview")
    pc.install()  # over the file that is running, and for all users as before
    pc.wine.ask("close")
    assert not pc.own_folder.exists()
    pc.shows_a_photo_from(folder, pc.listed)

    pc.uninstall(folder)
    assert pc.choice() == BEFORE
    assert [file.name for file in folder.iterdir()] == ["写真.png"]
    assert not (pc.own_folder.parents[1] / "DesktopCrash").exists()
    assert not pc.listed.exists() and not pc.shortcuts() and not pc.wine.registry(HIVES[1] + APPS)


@pytest.mark.parametrize("before, policy, since, installed, removed", [
    (None, None, {}, "180", None),
    ("0", None, {}, "180", "0"),
    (None, None, {"ScreenSaveTimeOut": "600"}, "180", "600"),
    ("180", None, {}, "180", "180"),
    (None, "900", {}, None, None),
])
def test_a_time_out_is_set_only_where_there_is_none_and_is_taken_back(pc, before, policy, since, installed, removed):
    pc.wine.set_registry({DESKTOP_KEY: {"ScreenSaveTimeOut": before}, POLICY_KEY: {"ScreenSaveTimeOut": policy}})
    pc.install()
    pc.wine.set_registry({POLICY_KEY: None})
    assert pc.choice()["ScreenSaveTimeOut"] == installed
    pc.wine.set_registry({DESKTOP_KEY: since})
    pc.uninstall(pc.own_folder)
    assert pc.choice() == {**BEFORE, "ScreenSaveTimeOut": removed}


@pytest.mark.parametrize("scope", ["/CurrentUser", "/AllUsers"])
def test_an_uninstaller_elevated_under_another_account_serves_the_right_user(pc, scope, tmp_path):
    """Wine has one account. It plays the administrator, and what the installer did for it is handed to a second user."""
    owner = r"HKEY_USERS\S-1-5-21-1-2-3-1001"
    desktop = owner + r"\Control Panel\Desktop"
    folder = pc.own_folder if scope == "/CurrentUser" else pc.shared_folder
    pc.wine.set_registry({DESKTOP_KEY: {"ScreenSaveTimeOut": None}})
    pc.install(scope)
    shell_folders = {"Programs": windows_path(tmp_path / "menu"), "Local AppData": windows_path(tmp_path / "local")}
    own_entry = {"DisplayName": "The administrator's own copy"}
    pc.wine.set_registry({
        owner: None, desktop: pc.choice(), owner + SETUP: pc.wine.registry(HIVES[0] + SETUP),
        owner + r"\Software\Microsoft\Windows\CurrentVersion\Explorer\Shell Folders": shell_folders,
        owner + APPS: {"DisplayName": "Desktop Crash"} if scope == "/CurrentUser" else None,
        DESKTOP_KEY: BEFORE, "!" + HIVES[0] + SETUP: {"Folder": r"C:\Elsewhere"}, "!" + HIVES[0] + APPS: own_entry})
    if scope == "/CurrentUser":
        shutil.copytree(pc.shortcuts()[0].parent, tmp_path / "menu/Desktop Crash")
        (tmp_path / "local/DesktopCrash").mkdir(parents=True)
        (tmp_path / "local/DesktopCrash/log.txt").touch()

    pc.uninstall(folder)
    assert not folder.exists() and not list(tmp_path.glob("*/Desktop*"))
    assert pc.wine.registry(desktop) == {"SCRNSAVE.EXE": BEFORE["SCRNSAVE.EXE"], "ScreenSaverIsSecure": "1",
                                         "ScreenSaveActive": "1"}
    assert not pc.wine.registry(owner + SETUP) and not pc.wine.registry(owner + APPS)
    assert (pc.choice(), pc.wine.registry(HIVES[0] + APPS)) == (BEFORE, own_entry)
    assert len(pc.shortcuts()) == (5 if scope == "/CurrentUser" else 0)
    pc.wine.set_registry({owner: None})


def test_the_prompt_in_the_start_menu_finds_the_command_and_the_stored_path_stays(pc):
    before = pc.wine.registry(r"HKEY_CURRENT_USER\Environment")
    pc.install()
    link = next(link for link in pc.shortcuts() if "Prompt" in link.name).read_bytes()
    assert r"/k .\desktop-crash-prompt.cmd".encode("utf-16-le") in link
    prompt = subprocess.run(["wine", "cmd", "/k", r".\desktop-crash-prompt.cmd"], cwd=pc.own_folder, env=pc.wine.env,
                            input=b"desktop-crash doctor\r\nexit\r\n", capture_output=True, timeout=120)
    assert b"It starts after 7 minutes without input." in prompt.stdout
    assert pc.wine.registry(r"HKEY_CURRENT_USER\Environment") == before


def test_the_steps_that_the_workflow_runs_on_windows(pc, tmp_path):
    def steps(cases):
        command = [windows_path(path) for path in (ROOT / "installer/try.cmd", pc.setup, tmp_path / "test_platform.exe")]
        return subprocess.run(["wine", "cmd", "/c", *command, cases], cwd=tmp_path, env=pc.wine.env, text=True,
                              errors="replace", stdin=subprocess.DEVNULL, capture_output=True, timeout=300)

    for program in ("test_platform.exe", "echo_child.exe"):  # away from the build, as they are there
        shutil.copy(TEST_BIN / program, tmp_path)
    good = steps("arguments reach a process*")  # ctest runs the rest under Wine
    assert good.returncode == 0 and "Every step passed" in good.stdout and "All tests passed" in good.stdout, good.stdout
    assert Image.open(tmp_path / "try.png").size == (480, 270) and pc.choice() == BEFORE
    bad = steps("--no-such-flag")
    assert bad.returncode == 1 and re.findall("FAILED: .*", bad.stdout) == ["FAILED: the unit tests"]


def test_three_clicks_then_the_settings_and_a_later_choice_outlasts_the_uninstaller(pc):
    dialogs = Dialogs(pc.wine)
    pc.wine.set_registry({DESKTOP_KEY: {"ScreenSaveTimeOut": None}})
    pc.wine.start(pc.setup)
    for page in ("Setup installs it", "Who is it for?", "Setup has set 3 minutes"):
        dialogs.wait_for_text(page)
        dialogs.press("Return")
    dialogs.wait_for_text("This is your screensaver")
    dialogs.press("Escape")
    wait_for(lambda: not pc.wine.screen.windows("desktopcrashsettings.exe"), "the dialog to close")

    pc.wine.set_registry({DESKTOP_KEY: {"SCRNSAVE.EXE": r"C:\Later.scr"}})
    pc.wine.start(pc.own_folder / "Uninstall.exe", "/S")
    wait_for(lambda: not pc.own_folder.exists(), "the uninstaller")
    assert pc.choice() == {**BEFORE, "SCRNSAVE.EXE": r"C:\Later.scr", "ScreenSaveTimeOut": "180"}  # which that one needs


@pytest.mark.parametrize("place", ["users/Public/Desktop", "windows/temp"])
def test_a_portable_copy_ignores_pictures_on_the_desktop_and_in_system_folders(wine, place):
    saver = copy_saver(wine.prefix / "drive_c" / place)
    photo = saver.with_name("private.png")
    Image.fromarray(desktop_picture(64, 48)).save(photo)
    wine.set_settings(renderer="software", hold=600)
    wine.start(saver, "/s")
    wine.wait_for_log("picture source:")
    wine.stop_programs()
    saver.unlink()
    photo.unlink()
    assert "(no folder is chosen" in wine.log()
