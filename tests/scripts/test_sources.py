"""The two ways to a pinned archive, CMake's download and the Debian mirror, against a server on this machine."""
import functools
import hashlib
import http.server
import os
import shutil
import subprocess
import threading
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
POOL_FILE = "pool/main/t/toy/toy_2.0.orig.tar.gz"


class Project:
    """A project that pins the library toy. The server offers its archive both as upstream and as Debian would."""

    def __init__(self, folder, address):
        self.root, self.served, self.tools = folder / "project", folder / "served", folder / "tools"
        for name in ("cmake/sources.cmake", "scripts/supply-sources.sh"):
            (self.root / name).parent.mkdir(parents=True)
            shutil.copy(ROOT / name, self.root / name)
        (self.root / "CMakeLists.txt").write_text(
            "cmake_minimum_required(VERSION 3.25)\nproject(Toy NONE)\ninclude(cmake/sources.cmake)\ndc_fetch(toy)\n"
            'file(COPY "${toy_SOURCE_DIR}/toy.h" DESTINATION .)\n')
        self.address = address
        self.tools.mkdir()
        (self.tools / "ninja").symlink_to(shutil.which("ninja"))
        self.env = {name: value for name, value in os.environ.items()
                    if name != "DC_SOURCE_CACHE" and not name.lower().endswith("_proxy")}
        self.release("int toy;")

    def release(self, code):
        (self.served / "toy-2.0").mkdir(parents=True, exist_ok=True)
        (self.served / "toy-2.0/toy.h").write_text(f"{code}\n/****\n* Free; for all.\n****/\n")
        subprocess.run(["tar", "czf", "toy.tar.gz", "toy-2.0"], cwd=self.served, check=True)
        (self.served / POOL_FILE).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(self.served / "toy.tar.gz", self.served / POOL_FILE)
        self.pin(hashlib.sha256((self.served / "toy.tar.gz").read_bytes()).hexdigest())

    def pin(self, checksum, repacked=""):
        (self.root / "cmake/sources.txt").write_text(f"toy  {checksum}  {self.address}toy.tar.gz  t/toy/toy_2.0{repacked}  toy.h\n")

    def configure(self):
        """With nothing but Ninja on the path."""
        return subprocess.run([shutil.which("cmake"), "-G", "Ninja", "-B", "build/toy"], cwd=self.root, text=True,
                              env={**self.env, "PATH": str(self.tools)}, capture_output=True)

    def configured_code(self):
        result = self.configure()
        assert result.returncode == 0, result.stdout + result.stderr
        return (self.root / "build/toy/toy.h").read_text().splitlines()[0]

    def supply(self, mirror):
        """Only the question which mirror this system uses is answered in place of apt."""
        (self.root / "apt-get").write_text(f"#!/bin/sh\necho {mirror}\n")
        (self.root / "apt-get").chmod(0o755)
        (self.root / "apt.conf").write_text('Acquire::http::Proxy::127.0.0.1 "DIRECT";\n')
        env = {**self.env, "PATH": f"{self.root}:{self.env['PATH']}", "APT_CONFIG": str(self.root / "apt.conf")}
        return subprocess.run([self.root / "scripts/supply-sources.sh"], env=env, text=True, capture_output=True, check=True)

    def supplied(self):
        return list((self.root / "build/sources").iterdir())


@pytest.fixture
def project(tmp_path):
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path / "served")
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield Project(tmp_path, f"http://127.0.0.1:{server.server_port}/")
        finally:
            server.shutdown()


def test_cmake_downloads_an_archive_once_and_gathers_its_licence(project):
    assert project.configured_code() == "int toy;"
    shutil.rmtree(project.served)
    assert project.configured_code() == "int toy;"
    assert (project.root / "build/toy/source-licences.txt").read_text().strip() == "======== toy ========\n\n* Free; for all."


def test_an_archive_with_another_checksum_is_refused_both_ways(project):
    project.pin("0" * 64)
    assert "does not have the pinned archive of toy" in project.supply(project.address).stderr
    assert not project.supplied()
    result = project.configure()
    assert result.returncode != 0 and "does not match expected value" in result.stdout + result.stderr


def test_a_supplied_archive_needs_no_upstream_and_follows_the_pin(project):
    for code in ("int toy;", "long toy;"):
        project.release(code)
        (project.served / "toy.tar.gz").unlink()
        project.supply(project.address)
        (project.root / "build/toy/toy.h").unlink(missing_ok=True)
        assert project.configured_code() == code


def test_an_archive_that_debian_has_repacked_is_held_to_its_own_checksum(project):
    project.pin("1" * 64, repacked="=" + "0" * 64)
    project.supply(project.address)
    assert not project.supplied()
    project.pin("1" * 64, repacked="=" + hashlib.sha256((project.served / POOL_FILE).read_bytes()).hexdigest())
    project.supply(project.address)
    assert project.configured_code() == "int toy;"


@pytest.mark.parametrize("system", ["Ubuntu", "Debian, which has dropped the version"])
def test_what_is_not_supplied_comes_from_upstream(project, system):
    (project.served / POOL_FILE).unlink()
    project.supply("" if system == "Ubuntu" else project.address)
    assert not project.supplied()
    assert project.configured_code() == "int toy;"
