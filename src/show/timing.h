// The lengths of a cycle's parts, in seconds at speed 1.
#pragma once

namespace dc {

inline constexpr float kDesktopHold = 1.5F;  // longer looks like a frozen PC
inline constexpr float kPhotoHold = 6;
inline constexpr float kEaseTime = 1;    // of light and relief, out of the picture and back into it
inline constexpr float kDimTime = 3;     // into the night hours and out of them
inline constexpr float kDipTime = 0.7F;  // to black or from it, where one stage gives way to another in full view
inline constexpr float kRestTime = 2;    // from when the heap is calm, unless `rest` is set
inline constexpr float kDiscoveryTime =
    3;  // in which the camera shows a structure for what it is, before the first blow
inline constexpr float kRebuildTime = 6.5F;

// How far past a frame's time the fall must be known: the camera turns to the action before it happens.
inline constexpr float kLookAhead = 1.5F;

}  // namespace dc
