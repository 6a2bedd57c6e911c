// What to do when a run of the show has gone wrong.
#pragma once

#include <optional>

namespace dc {

enum class Failure {
    exception,      // its threads have ended in good order
    own_crash,      // a thread was stopped in our code
    foreign_crash,  // or in a DLL, most likely the graphics driver
    hang,
};

struct Retry {
    double delay = 0;  // seconds
    bool in_software = false;

    bool operator==(const Retry&) const = default;
};

// It tries again at once, and then ever more slowly. A run that lasted kLasting resets the count. The driver is given
// up for good when it is the likely cause, or when trying again did not help.
class Recovery {
public:
    static constexpr int kMaxQuickFailures = 8;
    static constexpr int kMaxStuckRuns = 4;  // each keeps its memory
    static constexpr double kLasting = 120;  // seconds

    // `stuck_runs` counts the runs that can never end, this one included. An empty result means that it should stop
    // trying, and leave the screens black.
    std::optional<Retry> after(Failure failure, double seconds_run, int stuck_runs);

private:
    int quick_failures_ = 0;
    bool in_software_ = false;
};

}  // namespace dc
