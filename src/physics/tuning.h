// The solver's numbers. Those for what the show adds, such as fracture and slabs, are in show/tuning.h. Lengths are in
// edges. What is given per step or per substep holds for any wall, because the show shortens the step as speeds grow.
#pragma once

namespace dc::physics::tuning {

// Finding contacts

// Edges. Cuboids that come this near get a contact. More costs time; less lets a sudden shove sink in.
inline constexpr float kContactDistance = 0.012F;
// The share of how far their turning moves their corners that is added to that, for what the step will change.
inline constexpr float kSwingShare = 0.35F;
// Edges. The further points of a contact count up to this gap, and so do balls.
inline constexpr float kMargin = 0.025F;
// Edges. A pair this near is judged where it is; one further apart, where its motion first makes it meet.
inline constexpr float kTouching = 0.01F;
// Edges. How far past that meeting it is judged, so that a slider does not trip on the joints of a flush surface.
inline constexpr float kSweepOverlap = 0.03F;
// Edges. How much better another axis must be to replace the first cuboid's face, which keeps normals from flickering.
inline constexpr float kAxisHysteresis = 0.001F;
// Edges. Faces are clipped this far inside their rim, so that diagonal neighbours in a wall have no contact.
inline constexpr float kRimInset = 0.002F;
// Edges. Points this near the deepest count as level with it, so that a swaying stack keeps the same ones.
inline constexpr float kLevelDepth = 0.004F;
// Edges. Contact points nearer to each other than this count as one.
inline constexpr float kPointSpacing = 0.02F;

// Solving them

// More make contacts stiffer, at a cost in proportion. With four, a stack of ten creeps.
inline constexpr int kSubsteps = 5;
// Rounds over a manifold's points in each sweep. With one, a flat hit sets a cuboid spinning.
inline constexpr int kPointRounds = 2;
// Radians a substep: the natural frequency of a contact's spring. Less shows as softness; more, as jitter.
inline constexpr float kContactFrequency = 1;
// A contact's damping ratio. Less makes columns springy; more is slow to undo overlap.
inline constexpr float kContactDamping = 9;
// Edges a step. The fastest that overlap is undone. More makes a dropped column rebound; less lets a tall one sag.
inline constexpr float kMaxPushOut = 0.01F;
// Edges a step. The most speed that a cached impulse may give. It bounds what a crushing weight does to a cuboid.
inline constexpr float kMaxWarmStart = 0.1F;
// Edges. Friction acts at the middle of the points that are within this of a contact's deepest.
inline constexpr float kFrictionDepth = 0.01F;
// Edges. A hit bounces, and is reported, if it is faster than a fall from this height.
inline constexpr float kHardFall = 0.5F;
// Edges a second. The same where gravity is weak.
inline constexpr float kMinHardSpeed = 2;
// Share of gravity by which the rim of a rolling ball is slowed. Without it a ball never stops.
inline constexpr float kRollingResistance = 0.35F;

// Stuck cuboids. Friction can lock one that has been hammered into the bottom of a heap, or hold one up between higher
// ones, and it would sleep there. Its contacts lose their friction until it is free.

// Edges. It is jammed if it comes to rest this deep in another.
inline constexpr float kJamDepth = 0.03F;
// It hangs if every body that it touches is this many edges higher, and gives less than this share of its push upwards.
inline constexpr float kSupportRise = 0.2F;
inline constexpr float kSupportLift = 0.7F;
// The share of the time to fall asleep for which it must have been still. Less lets a landing heap splash.
inline constexpr float kStuckStillness = 0.25F;
// How many times harder than others its contacts may push.
inline constexpr float kJamStrength = 3;
// The steps for which this may keep one cuboid awake, all told. Between pinned ones it may never come free.
inline constexpr int kMaxStuckSteps = 120;

// Limits

// Edges a step, and radians a step.
inline constexpr float kMaxTravel = 4;
inline constexpr float kMaxTurn = 0.8F;
// Edges. No weight presses a body further into the floor.
inline constexpr float kMaxSinking = 0.025F;

// A slow ball this many times as heavy as a cuboid is left to overlap it.
inline constexpr float kCrushingMass = 300;

// Sleep

// Edges. A body is still while no part of it strays this far. More saves time, but freezes slow slides.
inline constexpr float kStillDistance = 0.02F;
// Edges. It sleeps once it has been still for as long as a fall from this height takes...
inline constexpr float kSleepFall = 1;
// ...or for this many seconds, where gravity is weak.
inline constexpr float kMaxSleepTime = 1;
// The share of that time for which a woken body must stay still to sleep again.
inline constexpr float kWokenSleepTime = 0.35F;
// Edges a step. A body this fast also wakes all that lies on the sleepers that it reaches.
inline constexpr float kGentleTravel = 0.12F;
// Edges a step. A body this fast also wakes the sleepers behind those it reaches, so that they give way.
inline constexpr float kFastTravel = 0.22F;

// Settling, which ends a fall. The first two grow by this much with each second of it.

// A second. The drag on a supported body. More stops a heap sooner, but a tipping cuboid then seems to sink in syrup.
inline constexpr float kSettlingDrag = 6;
// The speed below which such a body counts as still, over the root of gravity...
inline constexpr float kSettledSpeed = 0.2F;
// ...and the seconds after which it then sleeps. Less lets a cuboid sleep at the top of a hop.
inline constexpr float kSettledTime = 0.2F;

}  // namespace dc::physics::tuning
