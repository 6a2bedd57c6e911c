// One show, with its clock, on the surfaces that share its canvas.
#pragma once

#include <deque>
#include <future>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "player/pacing.h"
#include "player/surface_renderer.h"
#include "show/show.h"

namespace dc {

struct Viewport {
    std::shared_ptr<Surface> surface;
    Rect view;                           // its part of the canvas
    std::shared_ptr<const Image> cover;  // what it shows at the start; null for black
};

// When OpenGL may be loaded, and how long the first hold stretches for it.
struct DriverSchedule {
    std::string ban;        // why it must not be loaded at all, or empty
    double not_before = 0;  // a time of seconds_now()
    double timeout = 3;     // seconds from then, after which the show starts in software
};

struct PlaybackDesc {
    ShowDesc show;
    std::vector<Viewport> viewports;
    double fade_seconds = 0.7;  // from the covers to a first picture that differs from them; 0 cuts to it
    DriverSchedule driver;
    int threads = 1;           // for the software renderer
    PictureSequence sequence;  // for skip(): what the show's pictures are the start of
};

struct PlaybackStep {
    double now = 0;
    double elapsed = 0;  // real seconds since the last step
    Quality quality;
    int last_cycle = 0;   // a later one waits in its hold, for the shows that share its stage
    bool frozen = false;  // the show's time stands still
};

struct PlaybackResult {
    double idle = 0;                    // seconds for which there is nothing to do; 0 while it moves
    bool preparing = false;             // a renderer has more to prepare, so the next step should come at once
    bool moved = false;                 // it drew a frame of a collapse
    std::optional<double> gpu_seconds;  // for a frame on all its surfaces
};

// Draws only when the picture on screen would change.
class Playback {
public:
    explicit Playback(PlaybackDesc desc);

    // Never waits for the show. Rethrows its failure, and throws if it has made no progress for minutes.
    PlaybackResult advance(const PlaybackStep& step);
    // In place of advance(), while the screens are to be black.
    void black_out();
    // The next advance() draws, even a still picture.
    void invalidate();

    // Begins a new show, that many pictures on from the one on screen, which stays until the new one is there. Needs a
    // sequence.
    void skip(int pictures, std::shared_ptr<StageShuffler> stages);

    // Stops the show's worker too.
    void set_suspended(bool suspended) { show_->set_paused(suspended); }
    // The number of cycles that have ended on screen.
    int cycle() const { return cycle_; }
    // The first that has OpenGL, or else the first.
    const SurfaceRenderer& main_renderer() const;

private:
    static constexpr double kNothingDrawn = -1;

    enum class Preparation { waits_for_show, in_progress, done };

    struct Screen {
        Screen(Viewport viewport, const PlaybackDesc& desc);

        Rect view;
        std::shared_ptr<const Image> cover;   // until the fade is over
        std::shared_ptr<const Image> target;  // while it fades
        SurfaceRenderer renderer;
    };

    void find_fade_targets(const Quality& quality);
    bool fade_in(double elapsed);
    bool wait_for_driver(double now, double elapsed);
    Preparation prepare(const Quality& quality);
    PlaybackResult draw(Quality quality);
    PlaybackResult stall();

    double fade_seconds_;
    double faded_ = 0;  // seconds
    DriverSchedule driver_;
    ShowDesc show_desc_;
    PictureSequence sequence_;
    int first_picture_ = 0;                        // this show's, in the sequence
    std::vector<std::future<void>> ending_shows_;  // whose workers are being waited for
    std::unique_ptr<Timeline> show_;
    std::deque<Screen> screens_;  // after the show, whose destructor may wait, so that their windows go first
    ShowClock clock_;
    bool started_ = false;
    bool falling_ = false;                // a change of renderers, or compiling a shader, would show now
    double drawn_until_ = kNothingDrawn;  // what is on screen is right up to this time
    Tier prepared_tier_ = Tier::low;
    int cycle_ = 0;
    bool frozen_ = false;
    bool black_ = false;
    double stalled_ = 0;  // seconds
    double overdue_ = 0;  // seconds for which the hold should have been over
};

}  // namespace dc
