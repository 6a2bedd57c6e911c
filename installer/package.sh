#!/usr/bin/env bash
# Makes the installer, the portable zip, their checksums and the programs' symbols from the Windows build.
# usage: package.sh [FOLDER]      where to put them; dist/ by default
set -euo pipefail
export LC_ALL=C.UTF-8
root=$(realpath "$(dirname "$0")/..")
out=$(realpath -m "${1:-$root/dist}")
build=$root/build/windows
version=$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' "$build/CMakeCache.txt")
name=DesktopCrash-$version

# What the programs and the installer take from the system, and the package that carries its notice. CMake gathers the
# notices of the libraries that it builds from source.
readonly libraries=(
    "glad:python3-glad"
    "GLM:libglm-dev"
    "stb:libstb-dev"
    "MinGW-w64 runtime and winpthreads:mingw-w64-common"
    "GCC runtime (libgcc and libstdc++):gcc-mingw-w64-base"
    "NSIS (the installer):nsis-common"
)

# notice TITLE FILE
notice() {
    printf '\n\n======== %s ========\n\n' "$1"
    cat "$2"
}

# Debian's notices point to the longer licences instead of quoting them, so those follow at the end.
notices() {
    local library licence files=()
    echo "Desktop Crash contains the software below."
    echo "This software is based in part on the work of the Independent JPEG Group."
    cat "$build/source-licences.txt"
    for library in "${libraries[@]}"; do
        files+=("/usr/share/doc/${library##*:}/copyright")
        notice "${library%:*}" "${files[-1]}"
    done
    for licence in /usr/share/common-licenses/*; do
        if grep -qE "$licence([^-.0-9]|\.?$|\. )" "${files[@]}"; then notice "$licence" "$licence"; fi
    done
}

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$work/$name" "$out"
cd "$work"
cp "$build/bin/DesktopCrash.scr" "$build/bin/DesktopCrashSmash.exe" "$build/bin/desktop-crash.exe" "$name"
cp "$root/LICENSE" "$name/LICENSE.txt"
/usr/bin/python3 "$root/installer/make_manual.py" "$version" "$name/Manual.html"
notices >"$name/THIRD-PARTY-LICENSES.txt"

makensis -V2 -WX -INPUTCHARSET UTF8 -DVERSION="$version" -DFILES="$work/$name" -DSETUP="$work/$name-Setup.exe" \
    -DKILOBYTES="$(du -lsck --apparent-size "$name" "$name/DesktopCrash.scr" | tail -1 | cut -f1)" "$root/installer/setup.nsi"
zip -qrX "$name-portable.zip" "$name"
sha256sum "$name-Setup.exe" "$name-portable.zip" >SHA256SUMS
tar -czf "$name-symbols.tar.gz" -C "$build/symbols" DesktopCrash.scr.debug desktop-crash.exe.debug
mv "$name-Setup.exe" "$name-portable.zip" SHA256SUMS "$name-symbols.tar.gz" "$out"
echo "Made $name-Setup.exe, $name-portable.zip, SHA256SUMS and $name-symbols.tar.gz in $out"
