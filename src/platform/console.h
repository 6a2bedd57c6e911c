// What a command-line program needs of its terminal, in UTF-8.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace dc {

// The arguments after the program's name. Windows has them in UTF-16 only, and leaves * and ? for the program to
// expand.
std::vector<std::string> program_arguments(int argc, char** argv);

enum class Stream { out, error };

void print(Stream stream, std::string_view text);
bool is_terminal(Stream stream);

// From now on Ctrl+C, a request to end, or the loss of the terminal calls `handler` on a thread of its own, and a write
// that cannot be made is an error rather than a signal. Call it once.
void on_interrupt(void (*handler)());

}  // namespace dc
