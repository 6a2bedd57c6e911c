// Turns a stream of frames into files.
#pragma once

#include <memory>
#include <string>

#include "cli/render_plan.h"
#include "cli/sound_track.h"

namespace dc {

struct WrittenOutput {
    std::string name;
    Size size;
};

// The output does not appear until finish() succeeds.
class FrameWriter {
public:
    FrameWriter() = default;
    FrameWriter(const FrameWriter&) = delete;
    FrameWriter& operator=(const FrameWriter&) = delete;
    virtual ~FrameWriter() = default;

    virtual void add(const Image& frame) = 0;
    // Where the events go that are to be heard. Null if the output has no sound.
    virtual SoundTrack* sound_track() { return nullptr; }
    virtual WrittenOutput finish() = 0;
};

// Writes a still, or numbered pictures. Throws at once if the output could not be written, as the next one does.
std::unique_ptr<FrameWriter> open_picture_writer(const RenderPlan& plan);

// Writes a clip through ffmpeg. `walls` is the number of falls in a loop.
std::unique_ptr<FrameWriter> open_video_writer(const RenderPlan& plan, int walls, std::uint64_t seed);

}  // namespace dc
