// desktop-crash-bench: times the code that the screensaver runs.
#include <exception>
#include <iostream>

#include "bench/commands.h"

int main(int argc, char** argv) {
    try {
        CLI::App app{"Benchmarks for Desktop Crash. The last line of each is JSON.", "desktop-crash-bench"};
        app.require_subcommand(1);
        dc::add_physics_command(app);
        dc::add_fall_command(app);
        dc::add_pictures_command(app);
        dc::add_render_command(app);
        dc::add_samples_command(app);
        dc::add_smash_command(app);
        dc::add_sound_command(app);
        try {
            app.parse(argc, argv);
        } catch (const CLI::Success& request) {
            return app.exit(request);
        }
        return 0;
    } catch (const std::exception& error) {
        std::cerr << "desktop-crash-bench: " << error.what() << '\n';
        return 1;
    }
}
