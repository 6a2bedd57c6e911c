// These run with SSE2. The renderer's and the solver's tests hold AVX2 to the same bits.
#include "base/simd_vector.h"

#include <numeric>

#include "base/random.h"
#include "support/catch.h"

namespace dc {
namespace {

simd::Words random_words(Random& random) {
    simd::Words words{};
    for (int lane = 0; lane < simd::kLanes; ++lane) words[lane] = random.next();
    return words;
}

TEST_CASE("vectors blend and spread bytes as plain arithmetic does") {
    Random random(1);
    int wrong = 0;
    for (int trial = 0; trial < 200; ++trial) {
        const simd::Words a = random_words(random);
        const simd::Words b = random_words(random);
        const simd::Words shares = random_words(random) % 65;
        const simd::Words blended = simd::blend8(a, b, simd::blend_weights(shares));
        for (int lane = 0; lane < simd::kLanes; ++lane) {
            for (int bit = 0; bit < 32; bit += 8) {
                const unsigned sum =
                    (a[lane] >> bit & 255) * (64 - shares[lane]) + (b[lane] >> bit & 255) * shares[lane];
                wrong += (blended[lane] >> bit & 255) != (sum + 32) / 64;
            }
            wrong += simd::both16(a)[lane] != (a[lane] & 0xFFFF) * 0x10001;
            wrong += simd::both_high16(a)[lane] != (a[lane] >> 16) * 0x10001;
            wrong += simd::all_top8(a)[lane] != (a[lane] >> 24) * 0x01010101;
        }
    }
    CHECK(wrong == 0);
}

TEST_CASE("scattered reads keep each lane's own values") {
    std::array<std::uint32_t, 64> values{};
    std::iota(values.begin(), values.end(), 100);
    Random random(2);
    const simd::Indices indices(random_words(random) % 60);
    const simd::WordPairs pairs = simd::gather_two(values.data(), indices.at);
    const simd::FloatQuads quads = simd::gather_four([&](int lane) { return &values[indices.at[lane]]; });
    for (int lane = 0; lane < simd::kLanes; ++lane) {
        CHECK(simd::gather(values.data(), indices.at)[lane] == 100 + indices.at[lane]);
        CHECK(pairs.first[lane] == 100 + indices.at[lane]);
        CHECK(pairs.second[lane] == 101 + indices.at[lane]);
        CHECK(simd::as<simd::Words>(quads.w)[lane] == 103 + indices.at[lane]);
    }
}

}  // namespace
}  // namespace dc
