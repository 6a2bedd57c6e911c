#include "platform/session.h"

#include "support/catch.h"

namespace dc {
namespace {

TEST_CASE("a password is assumed unless the system plainly says there is none") {
    CHECK(password_on_resume({}) == Password::unknown);
    CHECK(password_on_resume({.inactivity = LockFlag::no, .session_locked = LockFlag::no}) == Password::unknown);
    CHECK(password_on_resume({.system = LockFlag::no}) == Password::not_needed);
    CHECK(password_on_resume({.user = LockFlag::no}) == Password::not_needed);
    CHECK(password_on_resume({.system = LockFlag::no, .policy = LockFlag::yes}) == Password::needed);
    CHECK(password_on_resume({.policy = LockFlag::no, .user = LockFlag::yes}) == Password::needed);
    CHECK(password_on_resume({.system = LockFlag::no, .inactivity = LockFlag::yes}) == Password::needed);
    CHECK(password_on_resume({.system = LockFlag::no, .session_locked = LockFlag::yes}) == Password::needed);
    CHECK(password_on_resume({.system = LockFlag::no, .inactivity = LockFlag::unreadable}) == Password::unknown);
}

TEST_CASE("the password rule holds whenever Windows started the saver, whatever the desktop is called") {
    for (const LockFlag box : {LockFlag::yes, LockFlag::absent, LockFlag::no}) {
        const LockFlags lock{.user = box};
        CHECK(password_applies({.desktop = DesktopKind::other, .lock = lock}) == (box != LockFlag::no));
        CHECK(password_applies({.desktop = DesktopKind::users, .lock = lock, .saver_running = true}) ==
              (box != LockFlag::no));
        CHECK_FALSE(password_applies({.desktop = DesktopKind::users, .lock = lock}));
        CHECK(passer_by_rule_applies({.desktop = DesktopKind::users, .lock = lock}) == (box == LockFlag::yes));
        CHECK(passer_by_rule_applies({.desktop = DesktopKind::other, .lock = lock}) == (box != LockFlag::no));
    }
    CHECK(password_applies({.desktop = DesktopKind::users, .lock = {.session_locked = LockFlag::yes}}));
}

TEST_CASE("the grace period is five seconds unless a number is stored") {
    for (const char* text : {"", "soon", "-1", "nan"}) CHECK(grace_period_from(text) == 5);
    CHECK(grace_period_from("0") == 0);
    CHECK(grace_period_from(" 60") == 60);
    CHECK(grace_period_from("0x10") == 16);
}

TEST_CASE("only a stored zero means no") {
    CHECK(lock_flag_from("0") == LockFlag::no);
    CHECK(lock_flag_from(" 0 ") == LockFlag::no);
    CHECK(lock_flag_from("1") == LockFlag::yes);
    CHECK(lock_flag_from("4294967295") == LockFlag::yes);
    for (const char* text : {"", "yes", "0x1", "0 1", "0.5", "-1", "99999999999999999999"}) {
        CHECK(lock_flag_from(text) == LockFlag::unreadable);
    }
}

}  // namespace
}  // namespace dc
