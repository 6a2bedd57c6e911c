// Frames are piped to ffmpeg as they are drawn. A GIF needs its palette before its first frame, so its frames are first
// kept in a lossless file, rather than in memory, while the palette is gathered. Sound is added in a second run of
// ffmpeg, once its loudness is known.
#include <cmath>
#include <optional>
#include <span>
#include <sstream>
#include <stdexcept>

#include "base/path.h"
#include "cli/frame_writer.h"
#include "cli/interrupt.h"
#include "cli/options.h"
#include "cli/temp_output.h"
#include "cli/terminal.h"
#include "pictures/fit.h"
#include "platform/process.h"

namespace dc {
namespace {

#ifdef _WIN32
constexpr const char* kHowToGetFfmpeg =
    "get it with \"winget install Gyan.FFmpeg\" or from ffmpeg.org, and open a new prompt";
#else
constexpr const char* kHowToGetFfmpeg = "get it with \"sudo apt install ffmpeg\" or from ffmpeg.org";
#endif

// Left alone, ffmpeg converts with the matrix of old television and tags nothing, and players assume the one of HD.
constexpr const char* kToVideoColours =
    "-vf scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd+full_chroma_inp+bicubic,format=yuv420p,"
    "setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1 "
    "-color_range tv -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1";
// Constant quality, since thousands of tumbling cuboids need many times the bits of the hold.
constexpr const char* kMp4Encoder = "-c:v libx264 -preset medium -crf 16 -aq-mode 3 -movflags +faststart -f mp4";
constexpr const char* kWebmEncoder = "-c:v libvpx-vp9 -b:v 0 -crf 22 -deadline good -cpu-used 4 -row-mt 1 -f webm";
constexpr const char* kMp4Sound = "-c:a aac -b:a 256k -movflags +faststart -f mp4";
constexpr const char* kWebmSound = "-c:a libopus -b:a 192k -f webm";
constexpr const char* kLosslessEncoder = "-c:v ffv1 -f nut";
// Six bits a channel keep the table of colours small however long the clip is.
constexpr const char* kPaletteMaker =
    "-vf lutrgb=r=val-mod(val\\,4)+2:g=val-mod(val\\,4)+2:b=val-mod(val\\,4)+2,palettegen -c:v png -f image2pipe";
// An ordered dither stays in place from frame to frame, so what does not move costs nothing.
constexpr const char* kGifEncoder = "paletteuse=dither=bayer:bayer_scale=5:diff_mode=rectangle -loop 0 -f gif";

std::filesystem::path find_ffmpeg() {
    if (const std::optional<std::filesystem::path> program = find_program("ffmpeg")) return *program;
    throw std::runtime_error(std::string("video needs ffmpeg, which is not on the PATH; ") + kHowToGetFfmpeg +
                             ", or end --out in .png for numbered pictures");
}

}  // namespace

// One run of ffmpeg. A failure throws, with ffmpeg's own first complaint. Destroying this, or Ctrl+C, ends the run.
class Ffmpeg {
public:
    Ffmpeg(const std::filesystem::path& program, const std::vector<std::string>& arguments);

    void write(std::span<const std::byte> bytes);
    void finish();

private:
    std::optional<Process> process_;
    UndoOnInterrupt undo_;
};

Ffmpeg::Ffmpeg(const std::filesystem::path& program, const std::vector<std::string>& arguments)
    : undo_([this] {
          if (process_) process_->kill();
      }) {
    // Without -xerror, some versions report success after failing to write the end of the file.
    ProcessDesc desc{program, {"-nostdin", "-hide_banner", "-loglevel", "error", "-xerror", "-y"}, true};
    desc.arguments.insert(desc.arguments.end(), arguments.begin(), arguments.end());
    const auto lock = hold_off_interrupt();
    process_.emplace(desc);
}

void Ffmpeg::write(std::span<const std::byte> bytes) {
    if (process_->write(bytes)) return;
    finish();
    throw std::runtime_error("ffmpeg stopped before the end of the clip");
}

void Ffmpeg::finish() {
    std::optional<int> code;
    while (!code) code = process_->wait(1000);
    const std::string messages = process_->messages();
    if (code == 0 && messages.find("Error") == std::string::npos) return;
    const std::string first = messages.substr(0, messages.find_first_of("\r\n"));
    throw std::runtime_error("ffmpeg failed: " + (first.empty() ? "exit code " + std::to_string(*code) : first));
}

class VideoWriter : public FrameWriter {
public:
    VideoWriter(const RenderPlan& plan, int walls, std::uint64_t seed)
        : plan_(plan), walls_(walls), temp_(plan.out), program_(find_ffmpeg()) {
        if (plan.sound) sound_.emplace(temp_.folder() / "sound", seed);
    }

    SoundTrack* sound_track() override { return sound_ ? &*sound_ : nullptr; }

    void add(const Image& frame) override {
        if (!encoder_) start(frame.size());
        encoder_->write(std::as_bytes(std::span(frame.pixels)));
    }

    WrittenOutput finish() override {
        show_status("Encoding the last frames");
        encoder_->finish();
        if (plan_.format == OutputFormat::gif) encode_gif();
        if (sound_) add_sound();
        if (std::error_code error; file_size(temp_.folder() / "clip", error) == 0 || error) {
            throw std::runtime_error("ffmpeg failed: it wrote nothing");
        }
        temp_.publish({{"clip", plan_.out}});
        return {to_text(plan_.out), size_};
    }

private:
    // Splits a command line at its spaces, and turns each @name into the path of that working file. The line never
    // holds anything that the user typed.
    std::vector<std::string> arguments(const std::string& line) const {
        std::vector<std::string> list;
        std::istringstream words(line);
        for (std::string word; words >> word;) {
            list.push_back(word.starts_with('@') ? "file:" + to_text(temp_.folder() / word.substr(1)) : word);
        }
        return list;
    }

    // A GIF's size in bytes is only known once it is encoded. If it is too large, it is encoded again with fewer
    // pixels.
    void encode_gif() {
        constexpr int kMinSide = 64;
        const Size drawn = size_;
        for (std::string frames = "[0:v]";;) {
            show_status("Encoding the GIF at " + describe_size(size_));
            Ffmpeg(program_, arguments("-i @frames -i @palette -lavfi " + frames + "[1:v]" + kGifEncoder + " @clip"))
                .finish();
            std::error_code missing;
            const std::uintmax_t bytes = file_size(temp_.folder() / "clip", missing);
            const int longest = std::max(size_.width, size_.height);
            if (missing || !plan_.max_bytes_a_wall || bytes <= *plan_.max_bytes_a_wall * walls_ || longest <= kMinSide)
                return;
            const double share = static_cast<double>(*plan_.max_bytes_a_wall * walls_) / static_cast<double>(bytes);
            const int side = static_cast<int>(longest * std::sqrt(share) * 0.99);
            size_ = scaled_within(drawn, {side, side});
            frames =
                "[0:v]scale=" + describe_size(size_) + ":flags=area+full_chroma_inp+full_chroma_int[small];[small]";
        }
    }

    // The frames are already encoded, and are only copied.
    void add_sound() {
        show_status("Encoding the sound");
        const bool mp4 = plan_.format == OutputFormat::mp4;
        const std::string samples = "-f f32le -ar " + std::to_string(kSampleRate) + " -ac 2 -i pipe:0 ";
        Ffmpeg muxer(program_,
                     arguments("-i @frames " + samples + "-c:v copy " + (mp4 ? kMp4Sound : kWebmSound) + " @clip"));
        sound_->finish([&](std::span<const StereoSample> part) { muxer.write(std::as_bytes(part)); });
        muxer.finish();
    }

    void start(Size size) {
        size_ = size;
        std::string line = "-f rawvideo -pixel_format bgr0 -video_size " + describe_size(size) + " -framerate " +
                           std::to_string(plan_.settings.fps) + " -i pipe:0 ";
        if (plan_.format == OutputFormat::gif) {
            line = line + kLosslessEncoder + " @frames " + kPaletteMaker + " @palette";
        } else {
            line = line + kToVideoColours + " " + (plan_.format == OutputFormat::mp4 ? kMp4Encoder : kWebmEncoder) +
                   (sound_ ? " @frames" : " @clip");
        }
        encoder_.emplace(program_, arguments(line));
    }

    RenderPlan plan_;
    int walls_;
    Size size_;
    TempOutput temp_;
    std::filesystem::path program_;
    std::optional<SoundTrack> sound_;
    std::optional<Ffmpeg> encoder_;
};

std::unique_ptr<FrameWriter> open_video_writer(const RenderPlan& plan, int walls, std::uint64_t seed) {
    return std::make_unique<VideoWriter>(plan, walls, seed);
}

}  // namespace dc
