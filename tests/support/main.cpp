#include "support/catch.h"

int main(int count, char** arguments) {
    Catch::Session session;
    // Catch2 would pick a new seed for each run. Only --rng-seed changes the property tests' cases.
    session.configData().rngSeed = 0;
    return session.run(count, arguments);
}
