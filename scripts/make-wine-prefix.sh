#!/usr/bin/env bash
# usage: make-wine-prefix.sh FOLDER
# Makes a Wine prefix for Windows 10, unless FOLDER exists. Wine takes a quarter of a minute over a new prefix, so it
# makes only one, build/wine-template, and the others are copies.
set -euo pipefail

[[ -d $1 ]] && exit 0
build=$(realpath -m "$(dirname "$0")/../build")
mkdir -p "$build"
template=$build/wine-template
(
    flock 9
    [[ -f $template/finished ]] && exit 0
    rm -rf "$template"
    unset DISPLAY
    export WINEPREFIX=$template WINEDEBUG=-all WINEDLLOVERRIDES="mscoree=;mshtml=;winemenubuilder.exe="
    wineboot -i &>/dev/null
    wine winecfg -v win10 &>/dev/null
    wineserver -w
    touch "$template/finished"
) 9<"$0"
rm -rf "$1.partial"
# Windows' own folder is 700 MB, and no program of ours changes a file that is in it, so those files are shared.
mkdir -p "$1.partial/drive_c"
cp -al "$template/drive_c/windows" "$1.partial/drive_c"
tar -C "$template" --exclude=./drive_c/windows -c . | tar -C "$1.partial" -x
mv "$1.partial" "$1"
