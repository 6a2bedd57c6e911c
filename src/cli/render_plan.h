// What `render` is asked to make, checked before any work is done.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

#include "cli/flags.h"
#include "settings/settings.h"

namespace dc {

inline constexpr double kMaxClipSeconds = 3600;

enum class OutputFormat { png, jpeg, mp4, webm, gif };

struct RenderPlan {
    Settings settings;
    std::filesystem::path out;
    OutputFormat format = OutputFormat::png;
    std::optional<Size> resolution;
    bool clip = false;
    bool sound = false;
    bool motion_blur = false;
    std::optional<double> time;                      // a still's moment or a clip's start, if the user gave one
    std::optional<double> at;                        // the seconds since midnight at which the show starts
    std::optional<int> frames;                       // a clip's length; empty for a loop
    std::optional<std::uintmax_t> max_bytes_a_wall;  // a GIF is scaled down until it takes no more for each fall

    bool loops() const { return clip && !frames; }
    // With no --resolution the canvas is the first picture, scaled down until no side is longer than this.
    int longest_side() const;
    // The size closest to `size` that the format can hold.
    Size encodable(Size size) const;
};

// Throws UsageError.
RenderPlan plan_render(const Arguments& args);

// frame.png gives frame-0001.png. A name may say where the number goes and how long it is, as in %05d.png.
std::filesystem::path numbered_file(const std::filesystem::path& out, int number, int count);

// Throws UsageError if a file that the plan could write is one of `inputs`, under any name or link.
void refuse_to_replace(const std::vector<std::filesystem::path>& inputs, const RenderPlan& plan);

}  // namespace dc
