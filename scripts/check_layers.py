"""Check that each folder of src/ includes only from the layers below its own, that intrinsics stay in their wrapper,
and that only render/gl and platform name anything of OpenGL.

usage: check_layers.py [SOURCE_FOLDER]
"""
import os
import re
import sys
from pathlib import Path

LAYERS = [  # from the bottom up, as in docs/architecture.md
    ["base"],
    ["scene", "platform"],
    ["scenery", "settings", "pictures", "physics", "sound"],
    ["show", "render/gl", "render/soft"],
    ["player", "sources"],
    ["smash"],
    ["saver", "cli"],
]
HEIGHT = {folder: height for height, layer in enumerate(LAYERS) for folder in layer}
SIMD_WRAPPER = "base/simd"  # how its files' paths start
INCLUDE = re.compile(r'\s*#\s*include\s*["<]([^">]+)[">]')
INTRINSIC = re.compile(r"\b_mm\d*_\w+|\b__m(?:128|256)\w*|intrin\.h")
OPENGL_FOLDERS = ("render/gl", "platform")
OPENGL_NAME = re.compile(r"\b(?:[gG]l[A-Z]|GL[a-z_]|PFNGL|EGL|egl[A-Z]|wgl[A-Z])\w*")
OPENGL_HEADER = re.compile(r"glad/|E?GL/|platform/gl_context\.h|render/gl/(?!opengl\.h)")


def folder_of(path: str) -> str | None:
    return next((folder for folder in HEIGHT if path.startswith(folder + "/")), None)


def included_folder(root: Path, file: Path, name: str) -> str | None:
    """Found as the compiler finds it: beside the file, else under the root. None for a header that is not ours."""
    beside = file.parent / name
    return folder_of(os.path.relpath(beside if beside.exists() else root / name, root))


def faults(root: Path) -> list[str]:
    found = []
    for file in sorted(path for path in root.rglob("*") if path.is_file() and path.suffix not in (".txt", ".cmake")):
        path = file.relative_to(root).as_posix()
        own = folder_of(path)
        if own is None:
            found.append(f"{file}: its folder is in no layer; add it to {Path(__file__).name}")
            continue
        for number, line in enumerate(file.read_text(encoding="utf-8", errors="replace").splitlines(), 1):
            include = INCLUDE.match(line)
            other = included_folder(root, file, include[1]) if include else None
            if other and other != own and HEIGHT[other] >= HEIGHT[own]:
                where = "above" if HEIGHT[other] > HEIGHT[own] else "beside"
                found.append(f"{file}:{number}: {own} includes from {other}, which lies {where} it")
            if INTRINSIC.search(line.partition("//")[0]) and not path.startswith(SIMD_WRAPPER):
                found.append(f"{file}:{number}: an intrinsic outside {SIMD_WRAPPER}*")
            opengl = OPENGL_HEADER.match(include[1]) if include else OPENGL_NAME.search(line.partition("//")[0])
            if opengl and own not in OPENGL_FOLDERS:
                found.append(f"{file}:{number}: OpenGL ({opengl[0]}) outside {' and '.join(OPENGL_FOLDERS)}")
    return found


if __name__ == "__main__":
    sys.exit("\n".join(faults(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parents[1] / "src")) or 0)
