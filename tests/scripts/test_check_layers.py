"""The lint's check of the layers."""
import subprocess
import sys
from pathlib import Path

import pytest

CHECKER = Path(__file__).resolve().parents[2] / "scripts/check_layers.py"


def check(root, file, line):
    for name, text in (("render/soft/floor.h", ""), (file, f"#pragma once\n{line}\n")):
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    return subprocess.run([sys.executable, CHECKER, root], text=True, capture_output=True)


@pytest.mark.parametrize("file, line", [
    ("show/camera/plan.h", '#include "physics/world.h"'),
    ("show/camera/plan.h", '#include "show/wall.h"'),
    ("cli/main.cpp", '#include "base/log.h"'),
    ("base/log.h", "#include <vector>"),
    ("base/log.h", '// #include "show/wall.h", or _mm_add_ps'),
    ("base/simd_vector.h", "#include <immintrin.h>"),
    ("saver/cover.cpp", '#include "render/gl/opengl.h"'),
    ("platform/window.h", "class Window : public GlContext {};"),
    ("player/player.h", "glm::vec3 glow; GlfwWindow window;  // no GlContext"),
])
def test_it_passes(tmp_path, file, line):
    assert check(tmp_path, file, line).returncode == 0


@pytest.mark.parametrize("file, line, cause", [
    ("platform/window.h", '#include "player/player.h"', "window.h:2: platform includes from player, which lies above it"),
    ("scene/frame.h", "  # include <scenery/stage.h>", "scene includes from scenery, which lies above it"),
    ("settings/table.h", '#include "pictures/picture.h"', "settings includes from pictures, which lies beside it"),
    ("render/gl/floor.h", '#include "render/soft/floor.h"', "render/gl includes from render/soft, which lies beside it"),
    ("render/gl/floor.h", '#include "../soft/floor.h"', "render/gl includes from render/soft"),
    ("network/socket.h", "", "its folder is in no layer"),
    ("physics/solver.cpp", "sum = _mm256_add_ps(a, b);", "solver.cpp:2: an intrinsic outside"),
    ("player/surface.h", "class GlRenderer;", "surface.h:2: OpenGL (GlRenderer) outside render/gl and platform"),
    ("saver/cover.cpp", "GLuint name = 0;", "OpenGL (GLuint)"),
    ("saver/cover.cpp", "glFinish();", "OpenGL (glFinish)"),
    ("cli/render.cpp", '#include "render/gl/passes.h"', "OpenGL (render/gl/)"),
    ("cli/render.cpp", "#include <glad/gl.h>", "OpenGL (glad/)"),
])
def test_it_fails_and_says_where(tmp_path, file, line, cause):
    result = check(tmp_path, file, line)
    assert result.returncode == 1 and cause in result.stderr
