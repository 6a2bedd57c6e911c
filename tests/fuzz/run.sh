#!/usr/bin/env bash
# Fuzzes the parsers that we wrote, under the address and undefined-behaviour sanitizers.
# usage: run.sh [SECONDS [NAME...]]      all of them for 60 seconds each by default
# An input that fails is left in build/fuzz. Mend the fault, and keep the input as a unit test.
set -euo pipefail
cd "$(dirname "$0")/../.."

seconds=${1:-60}
names=("${@:2}")
((${#names[@]})) || names=(picture settings arguments script cues)

# Lua is compiled as its own unit. The shipped scripts start the corpus.
prepare_script() {
    cmake --preset linux >/dev/null
    extra=(-isystem "$(sed -n 's/^lua_SOURCE_DIR:INTERNAL=//p' build/linux/CMakeCache.txt)/src" -w
        src/show/patterns/lua/interpreter/metered_lua.cc)
    cp src/show/patterns/{example,scripts/*}.lua build/fuzz/script.corpus
    longest=5000
}

prepare_picture() {
    extra=(-lpugixml)
}

# The solver is linked as it is built, without the sanitizers.
prepare_cues() {
    cmake --preset linux >/dev/null
    cmake --build build/linux --target physics >/dev/null
    extra=(build/linux/src/{physics/libphysics,base/libbase}.a)
}

for name in "${names[@]}"; do
    extra=()
    longest=512
    case $name in
    picture) sources=(src/pictures/{bmp,byte_reader,camera_names,colour_encoding,exif,heif,jpeg_markers,metadata,png,probe,webp,xmp}.cpp src/base/raster.cpp) ;;
    settings) sources=(src/settings/{name_list,store,table,text}.cpp src/base/log.cpp) ;;
    arguments) sources=(src/saver/rules/arguments.cpp) ;;
    script)
        sources=(src/show/{cues,wall}/*.cpp src/show/patterns/{cue_helpers,lua/*,lua/interpreter/*}.cpp
            src/settings/text.cpp src/base/{portable_math,random}.cpp)
        ;;
    cues) sources=(src/show/{cues,wall,simulation}/*.cpp) ;;
    *)
        echo "there is no fuzzer $name; use picture, settings, arguments, script or cues" >&2
        exit 2
        ;;
    esac
    mkdir -p "build/fuzz/$name.corpus"
    if declare -F "prepare_$name" >/dev/null; then "prepare_$name"; fi
    # As one unit.
    printf '#include "%s"\n' "tests/fuzz/$name.cpp" "${sources[@]}" |
        clang++-19 -x c++ - -x none "${extra[@]}" -std=c++20 -O1 -g -I. -Isrc -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all \
            -D_GLIBCXX_ASSERTIONS -Wno-deprecated-declarations -no-pie -Wl,--unresolved-symbols=ignore-in-object-files -o "build/fuzz/$name"
    echo "== $name"
    "build/fuzz/$name" "build/fuzz/$name.corpus" -dict=tests/fuzz/words.dict -max_total_time="$seconds" -max_len="$longest" \
        -timeout=5 -verbosity=0 -print_final_stats=1 -artifact_prefix="build/fuzz/$name-"
done
