"""Check that all the work in Lua's sources is counted, as metered_lua.cc compiles them.

usage: check_metering.py LUA_FOLDER COMPILER ARGUMENT...

It reads what the preprocessor makes of Lua's files. Every loop and goto there must charge a step, and every function
of the system that is still named there must be one of those below.
"""
import re
import subprocess
import sys
from collections.abc import Iterator
from typing import NamedTuple

ALLOWED = {
    # Their time does not depend on what a script gives them.
    "abs", "ceil", "fabs", "floor", "frexp", "ldexp", "sqrt", "isalnum", "isalpha", "iscntrl", "isdigit", "isgraph",
    "islower", "ispunct", "isspace", "isupper", "isxdigit", "tolower", "toupper", "__errno_location", "abort",
    "strcpy",  # numerals of up to 200 bytes
    "strncmp",  # 3 bytes
    "time",  # seeds math.random, which the sandbox replaces
    # Only in functions that the sandbox leaves out: files, warnings, string.pack, luaL_gsub and the default allocator.
    "fclose", "feof", "ferror", "fflush", "fopen", "fprintf", "fread", "freopen", "fwrite", "getc", "strerror", "strstr",
    "free", "realloc",
    "cosh", "sinh", "tanh",
}
CHARGE = "meter :: charge ( 1 ) ,".split()
CHARGE_THEN = ["if", "(", *CHARGE, "false", ")", "{", "}", "else"]
TOKEN = re.compile(r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\w+|::|->|\S""")
LINE_MARKER = re.compile(r'# (\d+) "(.*)"')


class Token(NamedTuple):
    text: str
    file: str
    line: int


def tokens_of(preprocessed: str) -> Iterator[Token]:
    file, number = "", 0
    for line in preprocessed.splitlines():
        if marker := LINE_MARKER.match(line):
            file, number = marker[2], int(marker[1])
            continue
        yield from (Token(text, file, number) for text in TOKEN.findall(line))
        number += 1


def after_brackets(words: list[str], start: int) -> int:
    depth = 0
    for index in range(start, len(words)):
        depth += {"(": 1, ")": -1}.get(words[index], 0)
        if depth == 0:
            return index + 1
    return len(words)


def is_charged(words: list[str], at: int) -> bool:
    if words[at] == "while":
        return words[at + 2:at + 2 + len(CHARGE)] == CHARGE
    start = after_brackets(words, at + 1) if words[at] == "for" else at - len(CHARGE_THEN)
    return words[start:start + len(CHARGE_THEN)] == CHARGE_THEN


def system_functions(tokens: list[Token], lua_folder: str) -> set[str]:
    """Those that the C headers declare, each of which is `extern TYPE NAME (`."""
    text = " ".join(token.text for token in tokens if not token.file.startswith(lua_folder))
    return set(re.findall(r"\bextern [\w *]+? (\w+) \( (?!\*)", text))


def faults(preprocessed: str, lua_folder: str) -> list[str]:
    everything = list(tokens_of(preprocessed))
    forbidden = system_functions(everything, lua_folder) - ALLOWED
    tokens = [token for token in everything if token.file.startswith(lua_folder)]
    words = [token.text for token in tokens]
    found = []
    for at, token in enumerate(tokens):
        if token.text in ("for", "while", "goto") and not is_charged(words, at):
            found.append(f"{token.file}:{token.line}: this {token.text} charges no step")
        # Lua also puts a function's name in brackets.
        is_call = words[at + 1:at + 2] == ["("] or (words[at - 1], *words[at + 1:at + 3]) == ("(", ")", "(")
        if token.text in forbidden and is_call and words[at - 1] not in ("::", ".", "->"):
            found.append(f"{token.file}:{token.line}: {token.text}() is not metered; replace it in metered_lua.cc, "
                         "or allow it in check_metering.py")
    return found


def main(lua_folder: str, *command: str) -> str | int:
    preprocessed = subprocess.run([*command, "-E"], check=True, stdout=subprocess.PIPE, text=True).stdout
    # Faults of each kind are planted after the real text, to show that the check can still see them.
    planted = f"{lua_folder}/planted.c"
    found = faults(f'{preprocessed}\n# 1 "{planted}"\nfor (;;) {{}} while (1) goto a; memmove(a, b, n); (qsort)(a);', lua_folder)
    real = [fault for fault in found if not fault.startswith(planted)]
    if len(found) - len(real) != 5 or f'"{lua_folder}/lvm.c"' not in preprocessed:
        return "the check no longer understands the preprocessor's output"
    return "\n".join(real) or 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
