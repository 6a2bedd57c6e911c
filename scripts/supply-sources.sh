#!/usr/bin/env bash
# Unpacks the archives that cmake/sources.txt pins into build/sources, or $DC_SOURCE_CACHE, where CMake looks first.
# They come from this system's Debian mirror, so a build works on a machine that can reach nothing else. CMake downloads
# from upstream whatever is not supplied here: on Ubuntu, that is every archive.
set -euo pipefail

root=$(realpath "$(dirname "$0")/..")
supplied=${DC_SOURCE_CACHE:-$root/build/sources}
mkdir -p "$supplied"
exec 9<"$supplied"
flock 9

# supply NAME CHECKSUM URL FOLDER. The folder appears whole or not at all.
supply() (
    work=$(mktemp -d "$supplied/partial.XXXXXX")
    trap 'rm -rf "$work"' EXIT
    if ! /usr/lib/apt/apt-helper -qq -o "APT::Sandbox::User=$(id -un)" download-file "$3" "$work/archive" "SHA256:$2"; then
        echo "The Debian mirror does not have the pinned archive of $1, so CMake will download it from upstream." >&2
        exit 0
    fi
    mkdir "$work/tree"
    tar -xf "$work/archive" -C "$work/tree" --strip-components=1 --no-same-owner
    mv "$work/tree" "$4"
)

while read -r name checksum _ pool _; do
    folder=$supplied/$name-${checksum:0:8}
    [[ $pool == - || -d $folder ]] && continue
    # shellcheck disable=SC2016 # apt expands this
    mirror=${mirror-$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' 'Component: main' | sed -n 1p)}
    [[ -n $mirror ]] || exit 0
    [[ $pool != *=* ]] || checksum=${pool#*=}
    supply "$name" "$checksum" "${mirror}pool/main/${pool%=*}.orig.tar.gz" "$folder"
done < <(grep '^[a-z]' "$root/cmake/sources.txt")
