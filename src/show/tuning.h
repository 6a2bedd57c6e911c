// The numbers for all the motion that the show adds to the solver's, whose own are in physics/tuning.h. Unless a
// comment says otherwise, lengths are in wall heights, times in seconds, and speeds in wall heights a second.
#pragma once

namespace dc {

// Fixed in wall heights, so that a wall of any cuboid size falls in the same time.
inline constexpr float kGravity = 0.85F;

namespace tuning {

// Bodies

inline constexpr int kStepRate = 60;              // steps a second for a wall of few rows
inline constexpr int kDenseCount = 10000;         // with more pieces, ticks come half as often, to save memory
inline constexpr float kClearance = 0.01F;        // edges off each side, so that a piece slides out between others
inline constexpr float kMinHalfWidth = 0.2F;      // edges; only a canvas narrower than a cuboid cuts thinner ones
inline constexpr float kLivelinessPower = -0.2F;  // of the density, giving how much farther a material is thrown
inline constexpr float kIronDensity = 6;          // stone is 1
inline constexpr float kToppleSpeed = 0.25F;      // the part of a throw that is the same for every material
inline constexpr float kEjectTime = 1;            // for which a piece is pushed, at most, to get it out of a wall
inline constexpr float kEjectReach = 0.75F;       // the share of its depth after which it is out
inline constexpr float kTopSpeed = 2;             // for a cuboid squeezed out from under something that is carried
inline constexpr float kTopRimSpeed = 1.5F;       // the same, for a point an edge from its centre
inline constexpr float kRollingDrag = 2.5F;       // a second, for a ball on the floor
inline constexpr float kWaterDepth = 0.03F;       // below which a stage's water slows a body
inline constexpr float kFenceShare = 0.7F;        // of the clearing's radius, beyond which rubble is slowed
inline constexpr float kFenceDrag = 4;            // a second
inline constexpr float kFastSpeed = 0.1F;         // what is faster catches the eye
inline constexpr float kHardSpeed = 0.35F;        // a faster impact raises dust and spray, and may break a piece
inline constexpr float kLeavingDistance = 0.5F;   // edges from home, at which a piece with no mortar no longer stands
inline constexpr float kUprightTurn = 0.3F;       // radians, within which a free piece counts as upright
inline constexpr float kUprightShift = 0.35F;     // and the share of its height, plus an edge, that it may be from home
inline constexpr float kWeakestGravity = 0.2F;    // the share of kGravity below which nothing would land in time

// The end of a fall. It wanes, and then is quiet, when no more than these shares of the pieces move fast.

inline constexpr float kWaningShare = 0.15F;
inline constexpr float kQuietShare = 0.02F;
inline constexpr float kEarliestQuiet = 0.6F;  // after the last cue
inline constexpr float kLatestQuiet = 5;       // and by this time it counts as quiet, however much still moves
inline constexpr float kShortestRest = 0.6F;
inline constexpr float kSettleTime = 1.6F;      // before the end of the rest, the heap is told to settle
inline constexpr float kLatestSettling = 4.5F;  // or this long after it is quiet, in a long rest

// What a fall may cost, for each piece. The counts are the same on any PC; docs/patterns.md says what they come to.

inline constexpr int kLeastBudget = 1000;    // a structure of fewer pieces may cost as much as one of this many
inline constexpr int kMaxPairs = 60;         // in a step
inline constexpr int kMaxContacts = 16;      // likewise
inline constexpr int kMaxWork = 4000;        // a step, as World::work() counts it, averaged over the fall
inline constexpr int kMaxMovingTime = 16;    // the seconds of its motion that are recorded...
inline constexpr int kFreeKeys = 1'000'000;  // ...beyond this many poses in all

// Fracture

inline constexpr int kMaxParts = 4;
inline constexpr float kMinPartWidth = 0.22F;  // edges
inline constexpr float kMinCutShare = 0.28F;   // of a part's width, on the smaller side of a cut
inline constexpr float kMaxCutShare = 0.44F;
// A piece's strength, against the material's. A large one has more flaws.
inline constexpr float kWeakest = 0.62F;
inline constexpr float kStrongest = 1.35F;
inline constexpr float kSizeEffect = -0.12F;   // the power of its volume
inline constexpr float kChippingShare = 0.8F;  // of its strength, above which an impact chips it
inline constexpr float kSmashingShare = 1.3F;  // and above which it makes one part more
// Parts cost simulation and drawing, and chips drawing alone. Each may number a share of the pieces, up to a limit.
inline constexpr float kPartShare = 0.44F;
inline constexpr float kChipShare = 0.26F;
inline constexpr float kFullShareSpeed = 0.45F;  // a material with a higher breaking speed gets fewer of both
inline constexpr int kCoarseExtra = 120;         // a structure of few pieces gets more
inline constexpr int kMaxNewParts = 1500;
inline constexpr int kMaxChips = 700;
// They are used where they will be seen: on the pieces that land last, and on those with nothing over them.
inline constexpr float kHeadStart = 0.1F;   // the share of them that may be used before anything has landed
inline constexpr float kFastWeight = 0.6F;  // how much of a piece that moves fast has yet to land
inline constexpr float kExposedStrength = 0.45F;
inline constexpr float kCoveredStrength = 2.5F;
inline constexpr float kScarcity = 0.3F;    // how much harder an impact must be once all that is due has been used
inline constexpr float kBurstSpeed = 0.3F;  // the share of the impact's speed at which parts an edge apart separate
inline constexpr float kMaxPartSpin = 7;    // radians a second

// Chips

inline constexpr float kChipSpeed = 0.28F;     // the share of the impact's speed at which one is thrown
inline constexpr float kMaxChipBlow = 0.9F;    // a faster impact throws it no farther
inline constexpr float kMaxChipSpin = 14;      // radians a second
inline constexpr float kMinChipHalf = 0.085F;  // edges
inline constexpr float kMaxChipHalf = 0.21F;
inline constexpr float kChipInset = 0.94F;       // it comes from just inside its piece, and so is hidden at home
inline constexpr float kChipDrag = 8;            // a second, near the camera
inline constexpr float kChipBounce = 0.35F;      // the share of its speed that it keeps upwards at the floor
inline constexpr float kChipSkid = 0.55F;        // and along the floor, and of its spin
inline constexpr float kChipLyingSpeed = 0.06F;  // a slower landing is its last
inline constexpr float kChipTipping = 9;         // radians a second at which it then falls on its face
inline constexpr float kChipSlope = 0.7F;        // it slides off a face whose normal points up by less
inline constexpr float kChipRattleSpeed = 0.2F;  // one that touches cuboids while slower than this...
inline constexpr float kChipPatience = 0.5F;     // ...for this long in all is wedged, and lies as it is
inline constexpr float kChipShift = 0.04F;       // edges by which what it lies on may move before it falls again

// Slabs

inline constexpr float kSlabLife = 1.5F;           // after the last cue, every slab falls apart
inline constexpr float kFailedSlabLife = 2.5F;     // or after it fell by its own weight
inline constexpr float kSlabBreakSpeed = 0.3F;     // a slab that lands faster breaks up
inline constexpr float kFailureBreakSpeed = 0.5F;  // the same for one that has to grind its way out of a wall
inline constexpr float kFailureBounce = 0.45F;     // the share of its speed that counts as such a slab's blow
inline constexpr float kIdleSpeed = 0.025F;        // a cuboid that never went faster does not spring
inline constexpr float kMinSlabBlow = 0.8F;        // the blow runs through the slab, so cuboids near the hinge jump too
inline constexpr float kMaxSlabBlow = 1.1F;        // more would throw cuboids out of view
inline constexpr float kSlabBounce = 0.22F;        // the share of the blow with which stone flies up again
inline constexpr float kLivelyBounce = 1.6F;       // and how much more for each unit of another material's restitution
inline constexpr float kBounceWindow = 0.5F;       // after the break, in which it must land to do so
inline constexpr float kBounceSpin = 9;            // radians a second, at most
inline constexpr float kSlabScatter = 0.6F;        // of its size a second, as a broken slab spreads over the floor
inline constexpr float kLumpSize = 0.06F;          // of the clumps that jump together, beyond a few cuboids

// What a wall can bear. A weight is an area, so a wall fails alike whatever the size of its cuboids.

// The moment that joints bear, over the square of their depth t. So a ledge may jut out by 0.27 sqrt(t).
inline constexpr float kBendingStrength = 0.036F;
inline constexpr float kCrushingStrength = 2.4F;  // weight over the joints' length, which is 1 under a whole wall
inline constexpr float kMaxSlenderness = 5;       // the height that stands on joints, over their length
inline constexpr float kMaxSpan = 0.7F;           // how far a load may run sideways, over the root of the beam's depth
inline constexpr float kArchGain = 1.5F;          // how much of that it regains for each wall height that it rises
inline constexpr float kHangingCost = 4;          // and uses up for each that it hangs down
inline constexpr float kFallingShare = 0.35F;     // a span takes along what has used this share, which leaves an arch

// How a wall fails

inline constexpr int kLoadCheckRate = 10;          // a second
inline constexpr int kFailuresPerCheck = 4;        // one may bring on the next; any more wait for the next check
inline constexpr float kCrackToFall = 0.12F;       // from a crack to the fall of what it cuts off
inline constexpr float kFailureTime = 0.7F;        // in which that gains speed
inline constexpr float kMaxSlabSize = 0.42F;       // a larger part cracks into slabs of about this size
inline constexpr float kCrackWander = 0.09F;       // from a straight line
inline constexpr float kFarSideChance = 0.15F;     // that it falls to the side that the camera does not see
inline constexpr float kCarriedDistance = 0.012F;  // a piece this far from home is being carried, and does not fail
// Left alone, a slab would wedge in its hole or balance on its foot for seconds. So it slides out, leaning.
inline constexpr float kSlideSpeed = 0.35F;  // at its foot, times the root of the wall's depth
inline constexpr float kLeanSpeed = 0.1F;    // how much faster its top is
inline constexpr float kMaxLean = 1.2F;      // radians a second

// Whirlwinds

inline constexpr float kFunnelFoot = 0.22F;   // the radius on the floor, as a share of that at the wall's top
inline constexpr float kFunnelTop = 1.15F;    // the height at which it lets go
inline constexpr float kFunnelReach = 0.16F;  // beyond its radius
inline constexpr float kFunnelRise = 0.3F;    // as a share of the speed around it
inline constexpr float kFunnelSpill = 0.2F;   // the speed at which its top overflows
inline constexpr float kFunnelPull = 4;       // a second, towards its radius
inline constexpr float kCalmDrag = 2.2F;      // a second, in the air around it
inline constexpr float kCalmFall = 0.35F;     // that air sinks, so that it does not slow a fall
inline constexpr float kCalmHeight = 0.35F;   // below this it leaves the heap to sleep
inline constexpr float kWindOnset = 0.6F;     // over which it gathers and dies

}  // namespace tuning
}  // namespace dc
