#include "smash/game.h"

#include "platform/clock.h"

namespace dc {
namespace {

// In seconds.
constexpr float kLongestFrame = 0.07F;       // a longer one counts as this
constexpr double kSimulationBudget = 0.016;  // of a frame
constexpr double kLevelPoll = 0.01;
constexpr float kRateChangeTime = 0.2F;
constexpr float kSlowRate = 0.2F;

std::optional<Button> button_of(Key key) {
    constexpr std::array kKeys{Key::one, Key::two, Key::three, Key::four,  Key::five,
                               Key::r,   Key::n,   Key::m,     Key::escape};
    const auto* const found = std::ranges::find(kKeys, key);
    return found != kKeys.end() ? std::optional(static_cast<Button>(found - kKeys.begin())) : std::nullopt;
}

}  // namespace

Game::Game(const GameDesc& desc)
    : desc_(desc),
      canvas_(desc.picture.image->size()),
      seeds_(desc.seed, 2),
      dealer_(desc.settings, desc.seed, desc.picture),
      bare_picture_(std::make_shared<const WallTexture>(WallTexture{.picture = desc.picture.image})),
      bar_(draw_tool_bar(canvas_, bar_state_)),
      help_(draw_help(canvas_, desc.japanese)) {
    deal_level();
    start_round_if_due();
}

void Game::deal_level() {
    if (coming_.valid()) return;
    coming_ =
        std::async(desc_.real_time ? std::launch::async : std::launch::deferred, [this] { return dealer_.next(); });
}

void Game::handle(const UserInput& input) {
    handled_ = true;
    const bool down = input.kind == UserInput::Kind::press;
    if (input.key == Key::space) slow_ = down;
    if (const std::optional<Button> button = button_of(input.key); button && down) press(*button);

    const bool keyboard = (down || input.kind == UserInput::Kind::release) && input.key != Key::left_button &&
                          input.key != Key::right_button;
    if (keyboard) return;
    const vec2 moved = input.place - std::exchange(pointer_, input.place);
    if (turning_ && round_) round_->turn(moved);
    if (input.kind == UserInput::Kind::wheel && round_) round_->approach(input.notches, pointer_);
    if (input.key == Key::right_button) turning_ = down;
    if (input.releases(Key::left_button)) {
        using_ = false;
        if (round_) round_->let_go();
        // Not at the press, or the release would reach the program beneath.
        if (std::exchange(leave_pressed_, false) && button_at(canvas_, pointer_) == Button::leave) leaving_ = true;
    }
    bar_state_.hovered = using_ || turning_ ? std::nullopt : button_at(canvas_, pointer_);
    if (input.presses(Key::left_button)) click(pointer_);
}

void Game::click(vec2 place) {
    const std::optional<Button> button = button_at(canvas_, place);
    leave_pressed_ = button == Button::leave;
    if (leave_pressed_) return;
    if (button) return press(*button);
    using_ = true;
    help_shown_ = false;
    if (round_) {
        round_->use(tool(), place);
    } else {
        early_click_ = place;
    }
}

void Game::press(Button button) {
    switch (button) {
        case Button::next:
            deal_level();
            [[fallthrough]];
        case Button::rebuild:
            if (round_) round_->fly_home();
            help_shown_ = false;
            break;
        case Button::sound:
            bar_state_.muted = !bar_state_.muted;
            help_shown_ = help_shown_ || !shows_bar();
            break;
        case Button::leave:
            leaving_ = true;
            break;
        default:
            bar_state_.tool = static_cast<Tool>(button);
            help_shown_ = help_shown_ || !shows_bar();
    }
}

// Every level is the same picture while it is whole, so that is when one gives way to the next.
bool Game::start_round_if_due() {
    if (round_) {
        const bool replaced = round_->phase() == Round::Phase::whole && coming_.valid();
        if (!replaced && round_->phase() != Round::Phase::over) return false;
        round_.reset();
    }
    if (coming_.valid()) {
        if (coming_.wait_for(std::chrono::seconds(0)) == std::future_status::timeout) return false;
        const bool asked_for = std::exchange(level_, coming_.get()) != nullptr;
        if (asked_for) {
            const StructureKind& kind = *find_structure(level_->structure.kind);
            const std::string name(desc_.japanese ? kind.summary_japanese : kind.summary);
            help_ = draw_help(canvas_, desc_.japanese, name + (desc_.japanese ? "。" : "."));
            help_shown_ = true;
        }
    }
    Round& round = round_.emplace(level_, seeds_.next(), desc_.threads);
    if (const std::optional<vec2> place = std::exchange(early_click_, std::nullopt)) {
        round.use(tool(), *place);
        if (!using_) round.let_go();
        help_shown_ = false;
    }
    return true;
}

bool Game::advance(double seconds) {
    // What begins after a rest begins with one frame's time, however long or short the wait for it was.
    const float step = moving_ ? std::min(static_cast<float>(seconds), kLongestFrame) : 1.0F / tuning::kStepRate;
    rate_ = std::clamp(rate_ + (slow_ ? -step : step) / kRateChangeTime, kSlowRate, 1.0F);
    if (!moving_) rate_ = slow_ ? kSlowRate : 1;
    if (round_ && using_) round_->follow(pointer_);
    moving_ = round_ && round_->advance(step, rate_, desc_.real_time ? seconds_now() + kSimulationBudget : INFINITY);
    const bool started = start_round_if_due();
    const bool changed = moving_ || started;
    moving_ = moving_ || (started && round_->phase() == Round::Phase::broken);

    const bool stirring =
        moving_ && round_ && (round_->phase() != Round::Phase::broken || !round_->simulation().tick().still);
    idle_ = stirring || std::exchange(handled_, false) ? 0 : idle_ + static_cast<float>(seconds);
    if (!attended() && !std::exchange(help_shown_, true)) help_ = draw_help(canvas_, desc_.japanese);
    if (std::exchange(drawn_bar_state_, bar_state_) != bar_state_) bar_ = draw_tool_bar(canvas_, bar_state_);
    const bool same_signs = std::exchange(drawn_overlays_, overlays()) == overlays();
    return changed || !same_signs;
}

double Game::idle_seconds() const {
    if (moving_) return 0;
    if (!round_) return kLevelPoll;
    return attended() ? kIdleTime - idle_ : INFINITY;
}

Frame Game::frame() const {
    return round_ ? round_->frame() : whole_frame(bare_picture_);
}

// A picture that has just come back is left bare.
bool Game::shows_bar() const {
    return help_shown_ || bar_state_.hovered || (round_ && round_->phase() == Round::Phase::broken);
}

std::vector<Overlay> Game::overlays() const {
    std::vector<Overlay> shown;
    if (shows_bar()) shown.push_back(bar_);
    if (help_shown_) shown.push_back(help_);
    return shown;
}

Soundscape Game::sounds() const {
    return round_ && !bar_state_.muted ? round_->sounds() : Soundscape();
}

}  // namespace dc
