#include "cli/render_plan.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "base/path.h"
#include "cli/options.h"
#include "platform/files.h"
#include "settings/text.h"
#include "show/clock/face.h"

namespace dc {
namespace {

constexpr int kClipSide = 1920;
constexpr int kGifSide = 480;
// A GIF counts in hundredths of a second, and browsers slow down one that waits fewer than two.
constexpr int kMaxGifFps = 50;
constexpr int kGifFps = 20;
// Under the 10 MB that many chats and forums take.
constexpr std::uintmax_t kGifBytesAWall = 9'800'000;

OutputFormat output_format(const std::filesystem::path& out) {
    const std::map<std::string, OutputFormat> formats{{".png", OutputFormat::png},   {".jpg", OutputFormat::jpeg},
                                                      {".jpeg", OutputFormat::jpeg}, {".mp4", OutputFormat::mp4},
                                                      {".webm", OutputFormat::webm}, {".gif", OutputFormat::gif}};
    const auto found = formats.find(folded(to_text(out.extension())));
    if (found != formats.end()) return found->second;
    throw UsageError("--out: cannot tell what to make of \"" + to_text(out) +
                     "\"; end it in .png, .jpg, .mp4, .webm or .gif");
}

double seconds_flag(const Arguments& args, const std::string& flag, const std::string& also) {
    const std::optional<double> seconds = parse_quantity(args.flags.at(flag), "second");
    if (seconds && *seconds >= 0 && *seconds <= kMaxClipSeconds) return *seconds;
    throw UsageError("--" + flag + ": cannot use " + cited(args.flags.at(flag)) + "; use " + also +
                     "seconds from 0 to " + format_number(kMaxClipSeconds));
}

// "7:05", "07:05:30", "7:05 pm"
double time_of_day_flag(const Arguments& args) {
    std::string text = folded(args.flags.at("at"));
    const bool afternoon = text.ends_with("pm");
    const bool twelve_hours = afternoon || text.ends_with("am");
    if (twelve_hours) text.resize(text.size() - 2);
    std::ranges::replace(text, ':', '|');
    const std::vector<std::string> parts = split_paths(text);
    if (std::ssize(parts) == std::ranges::count(text, '|') + 1 && (parts.size() == 2 || parts.size() == 3)) {
        const std::optional<std::uint64_t> hour = parse_unsigned(parts[0]);
        const std::optional<std::uint64_t> minute = parse_unsigned(parts[1]);
        const std::optional<double> second = parts.size() == 3 ? parse_number(parts[2]) : 0;
        if (hour && *hour <= (twelve_hours ? 12 : 23) && minute && *minute < 60 && second && *second >= 0 &&
            *second < 60) {
            const std::uint64_t of_day = twelve_hours ? *hour % 12 + (afternoon ? 12 : 0) : *hour;
            return static_cast<double>(of_day * 60 + *minute) * kSecondsAMinute + *second;
        }
    }
    throw UsageError("--at: cannot use " + cited(args.flags.at("at")) + "; use a time of day such as 09:59:58");
}

// Each moving frame of a GIF costs about 80 KB, so a loop is kept short unless the flags say otherwise.
void plan_gif_loop(RenderPlan& plan, const Arguments& args) {
    if (!args.has("fps")) plan.settings.fps = 15;
    if (!args.has("speed")) plan.settings.speed = 1.5;
    if (!args.has("hold")) plan.settings.hold = 1;
    if (!args.has("rest")) plan.settings.rest = 1;
    if (!plan.resolution) plan.max_bytes_a_wall = kGifBytesAWall;
}

void plan_clip(RenderPlan& plan, const Arguments& args) {
    if (plan.format == OutputFormat::gif && !args.has("fps")) plan.settings.fps = kGifFps;
    if (plan.format == OutputFormat::gif && plan.settings.fps > kMaxGifFps) {
        throw UsageError("--fps: a GIF cannot play more than " + std::to_string(kMaxGifFps) + " frames a second");
    }
    if (plan.resolution && plan.encodable(*plan.resolution) != *plan.resolution) {
        throw UsageError("--resolution: an MP4 cannot have the odd size " + describe_size(*plan.resolution) +
                         "; use even sides, such as " + describe_size(plan.encodable(*plan.resolution)) + ", or .webm");
    }
    if (!args.has("duration") || folded(args.flags.at("duration")) == "cycle") {
        if (plan.settings.source == Source::clock) {
            plan.frames = kSecondsAMinute * plan.settings.fps;
        } else if (plan.format == OutputFormat::gif) {
            plan_gif_loop(plan, args);
        }
        return;
    }
    plan.frames = static_cast<int>(std::lround(seconds_flag(args, "duration", "cycle or ") * plan.settings.fps));
    if (plan.frames == 0)
        throw UsageError("--duration: " + cited(args.flags.at("duration")) + " is shorter than a frame");
}

// A file's name around its number.
struct NumberedName {
    std::string before;
    std::string after;
    std::optional<std::size_t> digits;  // if the name has a mark such as %05d
};

NumberedName numbered_name(const std::filesystem::path& out) {
    const std::string name = to_text(out.filename());
    for (std::size_t digits = 0; digits <= 9; ++digits) {
        const std::string mark = digits == 0 ? "%d" : "%0" + std::to_string(digits) + "d";
        if (const std::size_t at = name.rfind(mark); at != std::string::npos) {
            return {name.substr(0, at), name.substr(at + mark.size()), digits};
        }
    }
    const std::size_t dot = name.rfind('.');
    return {name.substr(0, dot) + "-", name.substr(dot)};
}

// The files that the plan could write and that may exist already. For numbered pictures, the numbers to try are taken
// from the names in the folder. The names are not compared here, since only the file system knows which are equal.
std::vector<std::filesystem::path> possible_outputs(const RenderPlan& plan) {
    if (!plan.clip || (plan.format != OutputFormat::png && plan.format != OutputFormat::jpeg)) return {plan.out};
    const NumberedName pattern = numbered_name(plan.out);
    const std::size_t before = to_path(pattern.before).native().size();
    const std::size_t around = before + to_path(pattern.after).native().size();
    std::vector<std::filesystem::path> outputs;
    std::error_code missing;
    for (const auto& entry : std::filesystem::directory_iterator(absolute_path(plan.out).parent_path(), missing)) {
        const FileName name = entry.path().filename().native();
        if (name.size() <= around) continue;
        const FileName digits = name.substr(before, name.size() - around);
        if (digits.size() > 9 ||
            !std::ranges::all_of(digits, [](auto letter) { return letter >= '0' && letter <= '9'; }))
            continue;
        const int number = std::stoi(digits);
        // A loop's count, and so the number of digits, is not known until it has been drawn.
        const int count = plan.frames.value_or(std::stoi(std::string(digits.size(), '9')));
        if (number >= 1 && number <= count) outputs.push_back(numbered_file(plan.out, number, count));
    }
    return outputs;
}

}  // namespace

int RenderPlan::longest_side() const {
    if (!clip) return kMaxCanvasSide;
    return format == OutputFormat::gif ? kGifSide : kClipSide;
}

Size RenderPlan::encodable(Size size) const {
    // The H.264 that every player knows has one colour sample for each two by two pixels.
    if (format != OutputFormat::mp4) return size;
    return {std::max(size.width / 2 * 2, 2), std::max(size.height / 2 * 2, 2)};
}

RenderPlan plan_render(const Arguments& args) {
    RenderPlan plan{.settings = with_flags({}, args), .resolution = resolution_flag(args)};
    if (!args.has("out")) throw UsageError("render needs --out FILE");
    plan.out = to_path(args.flags.at("out"));
    plan.format = output_format(plan.out);
    plan.clip = args.has("duration") || (plan.format != OutputFormat::png && plan.format != OutputFormat::jpeg);
    plan.motion_blur = args.has("motion-blur");
    plan.sound = args.has("sound");
    if (plan.sound && plan.format != OutputFormat::mp4 && plan.format != OutputFormat::webm)
        throw UsageError("--sound: only a video can have sound; end --out in .mp4 or .webm");
    if (args.has("time")) plan.time = seconds_flag(args, "time", "");
    if (args.has("at")) plan.at = time_of_day_flag(args);
    if (!plan.clip && !plan.time && plan.settings.source == Source::clock) plan.time = 0;
    if (plan.clip) plan_clip(plan, args);
    if (plan.loops() && plan.time) {
        throw UsageError(
            "--time makes a still, or starts a stretch: end --out in .png or .jpg, or give --duration in seconds");
    }
    return plan;
}

std::filesystem::path numbered_file(const std::filesystem::path& out, int number, int count) {
    const NumberedName name = numbered_name(out);
    const std::size_t digits = name.digits.value_or(std::max<std::size_t>(std::to_string(count).size(), 4));
    const std::string text = std::to_string(number);
    return out.parent_path() /
           to_path(name.before + std::string(digits - std::min(digits, text.size()), '0') + text + name.after);
}

void refuse_to_replace(const std::vector<std::filesystem::path>& inputs, const RenderPlan& plan) {
    std::set<FileId> outputs;
    for (const std::filesystem::path& output : possible_outputs(plan)) {
        if (const std::optional<FileId> id = file_id(output)) outputs.insert(*id);
    }
    if (outputs.empty()) return;
    for (const std::filesystem::path& input : inputs) {
        if (const std::optional<FileId> id = file_id(input); id && outputs.contains(*id)) {
            throw UsageError("--out would replace " + to_text(input) + ", which is an input; choose another name");
        }
    }
}

}  // namespace dc
