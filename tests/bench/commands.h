// The subcommands of desktop-crash-bench. Each adds itself to `app`, with a callback that runs it.
#pragma once

#include <CLI/CLI.hpp>

namespace dc {

void add_physics_command(CLI::App& app);
void add_fall_command(CLI::App& app);
void add_pictures_command(CLI::App& app);
void add_render_command(CLI::App& app);
void add_samples_command(CLI::App& app);
void add_smash_command(CLI::App& app);
void add_sound_command(CLI::App& app);

}  // namespace dc
