"""Code compiled for AVX2 must never be what the linker picks for a PC without it."""
import subprocess

import pytest

from wine import NATIVE_PRESET, ROOT


@pytest.mark.parametrize("preset, nm", [(NATIVE_PRESET, "nm"), ("windows", "x86_64-w64-mingw32-nm")])
def test_an_avx2_file_shares_no_function_with_the_others(preset, nm):
    objects = [file for file in (ROOT / "build" / preset / "src").rglob("*_avx2.cpp.o*") if file.suffix in (".o", ".obj")]
    assert objects
    listing = subprocess.check_output([nm, "--demangle", "--defined-only", "--extern-only", *objects], text=True)
    functions = [line[19:] for line in listing.splitlines() if line[16:19] in (" T ", " W ")]
    assert functions and not [name for name in functions if "avx2" not in name.lower()]
