#include "render/gl/shader_source.h"

#include <array>
#include <charconv>
#include <map>
#include <set>

#include "render/gl/uniforms.h"
#include "scene/camera.h"
#include "scene/cracks.h"
#include "scene/floor.h"
#include "scene/glass.h"
#include "scene/material.h"
#include "scene/shading.h"
#include "scenery/occlusion.h"

namespace dc {
namespace {

const std::map<std::string_view, std::string_view>& shader_files() {
    static const std::map<std::string_view, std::string_view> files{
#include "shader_files.inc"
    };
    return files;
}

std::string literal(float value) {
    std::array<char, 32> text{};
    return {text.data(),
            std::to_chars(text.data(), text.data() + text.size(), value, std::chars_format::scientific).ptr};
}

std::string literal(vec3 value) {
    return "vec3(" + literal(value.x) + ", " + literal(value.y) + ", " + literal(value.z) + ")";
}

std::string shared_constants() {
    const std::initializer_list<std::pair<const char*, float>> numbers{
        {"kNearDepth", kNearDepth},
        {"kCrackWidth", kCrackWidth},
        {"kCrackShade", kCrackShade},
        {"kCrackLipWidth", kCrackLipWidth},
        {"kCrackEasing", kCrackEasing},
        {"kSecondCrackWave", kSecondCrackWave},
        {"kCrackWander", kCrackWander},
        {"kCrackWanderRise", kCrackWanderRise},
        {"kGlassBending", kGlassBending},
        {"kThinnestTint", kThinnestTint},
        {"kFarEdgeWidth", kFarEdgeWidth},
        {"kFarEdgeCover", kFarEdgeCover},
        {"kFarEdgeLight", kFarEdgeLight},
        {"kPassedLight", kPassedLight},
        {"kScatteredLight", kScatteredLight},
        {"kNeighboursTint", kNeighboursTint},
        {"kReliefFace", kReliefFace},
        {"kGrazing", kGrazing},
        {"kPictureShading", kPictureShading},
        {"kPictureGlare", kPictureGlare},
        {"kPictureRelief", kPictureRelief},
        {"kPictureShine", kPictureShine},
        {"kScreenOpacity", kScreenOpacity},
        {"kScreenSpill", kScreenSpill},
        {"kClearFrom", kClearFrom},
        {"kPartedFrom", kPartedFrom},
        {"kFaintestStain", kFaintestStain},
        {"kBrightestBacklight", kBrightestBacklight},
        {"kEmissionRim", kEmissionRim},
        {"kBuriedEmission", kBuriedEmission},
        {"kNarrowestBevel", kNarrowestBevel},
        {"kWornLevel", kWornLevel},
        {"kIronGloss", kIronGloss},
        {"kIronSharpness", kIronSharpness},
        {"kIronReflectance", kIronReflectance},
        {"kMapCells", kMapCells},
        {"kTileSetCells", kTileSetCells},
        {"kTileTexels", kTileTexels},
        {"kFloorFace", kFloorFace},
        {"kLowWallScale", kLowWallScale},
        {"kBloomRadius", kBloomRadius},
        {"kEnvironmentRange", kEnvironmentRange},
        {"kFloorLightRange", kFloorLightRange},
        {"kRingRange", kRingRange},
        {"kRingSegments", kRingSegments},
        {"kBackdropSegments", kBackdropSegments},
        {"kFullCell", OcclusionGrid::kFullCell},
        {"kProbeDistance", OcclusionGrid::kProbeDistance},
        {"kSparse", OcclusionGrid::kSparse},
        {"kPacked", OcclusionGrid::kPacked},
        {"kMinOpen", OcclusionGrid::kMinOpen},
        {"kOpenAtFloor", OcclusionGrid::kOpenAtFloor},
        {"kEnvironmentScale", Environment::kScale},
        {"kRingPhase", Ring::kPhase},
        {"kMetalHighlightTint", kMetalHighlightTint},
        {"kGrazingSun", kGrazingSun},
        {"kPaintMargin", kPaintMargin},
        {"kWaveShine", kWaveShine},
        {"kDrainedHeight", kDrainedHeight},
        {"kPuddleTilt", kPuddleTilt},
        {"kParticleSharpness", kParticleSharpness},
        {"kThinnestParticle", kThinnestParticle},
        {"kBloomDeviation", kBloomDeviation},
        {"kDustSunwards", kDustSunwards},
        {"kDustShaded", kDustShaded},
        {"kDustSunlit", kDustSunlit},
        {"kLowDustSun", kLowDustSun},
        {"kLowDust", kLowDust},
        {"kHighDust", kHighDust},
    };
    std::string text;
    for (const auto& [name, value] : numbers) {
        text += std::string("const float ") + name + " = " + literal(value) + ";\n";
    }
    const auto [first, second] = kCrackWaves;
    text += "const mat2 kCrackWaves = mat2(" + literal(first.x) + ", " + literal(first.y) + ", " + literal(second.x) +
            ", " + literal(second.y) + ");\n";
    return text + "const vec3 kIronColour = " + literal(kIronColour) + ";\n";
}

std::string macros_of(const Variant& variant) {
    std::string text;
    const auto define = [&](const char* name, auto value) {
        text += std::string("#define ") + name + " " + std::to_string(static_cast<int>(value)) + "\n";
    };
    define("LOW", Tier::low);
    define("MEDIUM", Tier::medium);
    define("HIGH", Tier::high);
    define("PLAIN_FACES", Faces::plain);
    define("PICTURE_FACES", Faces::picture);
    define("PASSING_FACES", Faces::passing);
    define("ALL_FACES", Faces::all);
    define("TIER", variant.tier);
    define("FACES", variant.faces);
    define("WEAR", variant.wear);
    define("RENEWING", variant.renewing);
    define("PROJECTED", variant.projected);
    define("POLISHED", variant.polished);
    define("EMISSIVE", variant.emissive);
    define("SEE_THROUGH", variant.see_through);
    define("TILED", variant.tiled);
    define("PAVED", variant.paved);
    define("MIRROR", variant.mirror);
    define("RINGS", variant.rings);
    define("FLOOR_LIGHT", variant.floor_light);
    define("UNDER", variant.under);
    define("FROM_SUN", variant.from_sun);
    define("DOWN", variant.down);
    define("FOCUS", variant.focus);
    return text;
}

std::string expanded(std::string_view name) {
    constexpr std::string_view kInclude = "#include \"";
    std::string text(shader_files().at(name));
    std::set<std::string> included;
    for (std::size_t at = text.find(kInclude); at != std::string::npos; at = text.find(kInclude, at)) {
        const std::size_t start = at + kInclude.size();
        const std::size_t end = text.find('"', start);
        const std::string file = text.substr(start, end - start);
        text.replace(at, end + 1 - at, included.insert(file).second ? shader_files().at(file) : "");
    }
    return text;
}

}  // namespace

std::string shader_source(std::string_view name, const Variant& variant) {
    return "#version 330 core\n" + macros_of(variant) + shared_constants() + uniform_block() + expanded("scene.glsl") +
           "// " + std::string(name) + "\n" + expanded(name);
}

}  // namespace dc
