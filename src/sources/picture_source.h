// Where a run's pictures come from: the folders or the user's desktop, else the wallpaper, else a generated picture.
// source_plan.h decides which of those a run may use.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "base/image.h"
#include "pictures/picture.h"
#include "settings/settings.h"

namespace dc {

struct Desktop;

enum class FeedUse {
    saver,
    preview,  // neither reads nor writes the history
    window    // of `play`, where no password is in question
};

struct FeedDesc {
    Settings settings;  // may differ from those at launch: the dialog's preview follows changes with one capture
    std::uint64_t seed = 0;
    Rect area;    // of the desktop: a monitor, or the box around several
    Size canvas;  // the pictures' size; smaller than the area in a preview
    FeedUse use = FeedUse::saver;
};

// Usable from any thread. Copies and feeds share the capture, and may outlive the original. Nothing in it waits for a
// thread when it is destroyed.
class PictureSource {
public:
    // Make it once a run, before any window of ours shows. `monitors` are in physical pixels; none where there is no
    // desktop. It captures them if the settings allow, takes under half a second more than that, and logs what it chose
    // and why.
    PictureSource(const Settings& settings, const std::vector<Rect>& monitors);
    PictureSource(const Settings& settings, const std::vector<Rect>& monitors, const Desktop& desktop);

    // What to put over `area` at once, at that size: the capture, or what stands in for it. Null for black, when
    // nothing is ready yet. The first picture of a feed may be this same pointer; if not, blend to it.
    std::shared_ptr<const Image> cover(Rect area) const;

    // Returns at once. It never fails for want of a picture, and gives up on a folder that does not answer. The
    // sequences of one source divide the photos among them.
    PictureSequence sequence(const FeedDesc& desc) const;
    PictureFeed feed(const FeedDesc& desc) const { return feed_from(sequence(desc), 0); }

    // Call it when the session locks. If true, covers and pictures given out so far may show the user's windows or
    // file names, and must be replaced at once; later ones will not. False if there is nothing to hide, or the user
    // allows it.
    bool drop_capture();

    // Lines for a person: what a feed with these settings begins with, and why. It scans the folders, however long that
    // takes.
    std::vector<std::string> report(const Settings& settings) const;

private:
    struct State;
    class Feed;

    std::shared_ptr<State> state_;
};

}  // namespace dc
