// The renderer and the choice of renderer, on a real driver that is made to misbehave.
#include <glad/gl.h>

#include <cstdlib>
#include <fstream>
#include <set>

#include "base/log.h"
#include "player/fallback_renderer.h"
#include "render/gl/driver.h"
#include "render/gl/gl_frames.h"
#include "render/gl/texture.h"
#include "show/show.h"
#include "support/catch.h"
#include "support/sample_desktop.h"
#include "support/scratch_folder.h"

using namespace dc;

namespace {

struct Quirks {
    const char* name = nullptr;
    const char* version = nullptr;
    std::string refused_shader;
    int texture_size = 0;
    bool lost = false;
    bool draws_nothing = false;
    GlContext::Placement placement;
    GLuint window = 0;  // the framebuffer that stands for it
    int draws = 0;
    int textures_made = 0;
    int empty_buffers_bound = 0;
    std::vector<std::string> sources;
} quirks;

GlContext* honest = nullptr;

template <typename Pointer>
Pointer real(const char* name) {
    return reinterpret_cast<Pointer>(honest->find(name));
}

const GLubyte* quirky_string(GLenum which) {
    const char* text = which == GL_RENDERER ? quirks.name : which == GL_VERSION ? quirks.version : nullptr;
    return text ? reinterpret_cast<const GLubyte*>(text) : real<PFNGLGETSTRINGPROC>("glGetString")(which);
}

void quirky_integer(GLenum which, GLint* value) {
    real<PFNGLGETINTEGERVPROC>("glGetIntegerv")(which, value);
    if (which == GL_MAX_TEXTURE_SIZE && quirks.texture_size > 0) *value = quirks.texture_size;
}

// The name that shader_source() puts before the file's own text.
std::string file_of(const std::string& source) {
    const std::size_t end = std::min(source.find(".vert\n"), source.find(".frag\n")) + 5;
    const std::size_t start = source.rfind(' ', end) + 1;
    return source.substr(start, end - start);
}

void counted_texture(GLenum target, GLint level, GLint stored, GLsizei width, GLsizei height, GLint border,
                     GLenum format, GLenum type, const void* texels) {
    ++quirks.textures_made;
    real<PFNGLTEXIMAGE2DPROC>("glTexImage2D")(target, level, stored, width, height, border, format, type, texels);
}

void strict_bind(GLenum target, GLuint index, GLuint buffer) {
    real<PFNGLBINDBUFFERBASEPROC>("glBindBufferBase")(target, index, buffer);
    GLint size = 0;
    glGetBufferParameteriv(target, GL_BUFFER_SIZE, &size);
    quirks.empty_buffers_bound += size == 0;
}

void bind_framebuffer(GLenum target, GLuint name) {
    real<PFNGLBINDFRAMEBUFFERPROC>("glBindFramebuffer")(target, name == 0 ? quirks.window : name);
}

void no_draw() {}

void quirky_source(GLuint shader, GLsizei, const GLchar* const* text, const GLint*) {
    const bool refused = file_of(quirks.sources.emplace_back(*text)) == quirks.refused_shader;
    const char* source = refused ? "#version 330 core\nvoid main() { no_such_function(); }" : *text;
    real<PFNGLSHADERSOURCEPROC>("glShaderSource")(shader, 1, &source, nullptr);
}

void counted_draw(GLenum mode, GLsizei count, GLenum type, const void* indices, GLsizei instances) {
    ++quirks.draws;
    real<PFNGLDRAWELEMENTSINSTANCEDPROC>("glDrawElementsInstanced")(mode, count, type, indices, instances);
}

class QuirkyContext final : public GlContext {
public:
    void make_current() override {
        if (quirks.lost) throw DriverError("the OpenGL context was lost");
        context_->make_current();
    }

    Function find(const char* name) override {
        const std::string_view wanted = name;
        if (wanted == "glGetString") return reinterpret_cast<Function>(quirky_string);
        if (wanted == "glGetIntegerv") return reinterpret_cast<Function>(quirky_integer);
        if (wanted == "glShaderSource") return reinterpret_cast<Function>(quirky_source);
        if (wanted == "glTexImage2D") return reinterpret_cast<Function>(counted_texture);
        if (wanted == "glBindBufferBase") return reinterpret_cast<Function>(strict_bind);
        if (wanted == "glBindFramebuffer") return reinterpret_cast<Function>(bind_framebuffer);
        if (quirks.draws_nothing && (wanted.starts_with("glDrawArrays") || wanted.starts_with("glDrawElements")))
            return no_draw;
        if (wanted == "glDrawElementsInstanced") return reinterpret_cast<Function>(counted_draw);
        return context_->find(name);
    }

    Placement begin_frame() override { return quirks.placement; }

private:
    std::unique_ptr<GlContext> context_ = open_headless_gl();
};

// Returns the most programs that one call compiled.
std::size_t prepare_fully(Renderer& renderer, const Frame& held, Tier tier) {
    std::size_t most = 0;
    for (bool done = false; !done;) {
        const std::size_t before = quirks.sources.size();
        done = renderer.prepare(held, {tier});
        most = std::max(most, (quirks.sources.size() - before) / 2);
    }
    return most;
}

// "NAME (REASON)"
std::string chosen(RendererChoice choice, const RendererOpener& open) {
    FallbackRenderer renderer({.choice = choice, .strict = true});
    renderer.choose(open);
    return renderer.name() + " (" + renderer.reason() + ")";
}

struct QuirkyDriver {
    std::string log;
    std::unique_ptr<GlContext> plain = open_headless_gl();
    RendererOpener open = [](FloorRendererMaker floor) {
        return std::make_unique<GlRenderer>(std::make_shared<QuirkyContext>(), std::move(floor));
    };
    Frame frame = standing_wall(sample_desktop({96, 54}), 120);

    QuirkyDriver() {
        honest = plain.get();
        quirks = {};
        set_log_sink([this](std::string_view line) { log += line; });
        frame.camera.position.z = 3;
    }
    ~QuirkyDriver() {
        set_log_sink({});
        describe_driver(*plain);  // loads the honest functions again
    }
};

}  // namespace

TEST_CASE_METHOD(QuirkyDriver, "every variant of every shader passes glslangValidator") {
    quirks.draws_nothing = true;
    GlRenderer renderer(std::make_shared<QuirkyContext>());
    for (const Tier tier : {Tier::low, Tier::medium, Tier::high}) {
        for (std::size_t i = 0; i < all_stages().size(); ++i) {
            frame.stage = cached_stage(all_stages()[i].name);
            frame.material = cached_material(all_materials()[i % all_materials().size()].name);
            prepare_fully(renderer, frame, tier);
        }
    }

    const ScratchFolder folder;
    const std::set sources(quirks.sources.begin(), quirks.sources.end());
    REQUIRE(sources.size() > 100);
    for (int number = 0; const std::string& source : sources) {
        std::ofstream(folder.path() / (std::to_string(number++) + file_of(source))) << source;
    }
    // It names every file, so its words are shown only if it fails.
    const std::string check = "words=$(glslangValidator *) || ! echo \"$words\"";
    CHECK(std::system(("cd '" + folder.path().string() + "' && { " + check + "; }").c_str()) == 0);
}

TEST_CASE_METHOD(QuirkyDriver, "after the hold's preparation, no frame of the fall compiles or makes a texture") {
    const auto [tier, stage, material] = GENERATE(table<Tier, std::string, std::string>(
        {{Tier::low, "night", "glow"}, {Tier::medium, "lake", "glass"}, {Tier::high, "terrace", "stone"}}));
    quirks.draws_nothing = true;
    GlRenderer renderer(std::make_shared<QuirkyContext>(), make_software_floor);
    Settings settings{.size = 120, .patterns = {"cannonade"}, .hold = 0};
    settings.stages = {stage};
    settings.materials = {material};
    const auto picture = sample_desktop({96, 54});
    Show show({.settings = settings, .seed = 1, .canvas = picture->size(), .pictures = [=] {
                   return Picture{.image = picture};
               }});
    show.frame(1);
    const Frame held = show.upcoming(0);
    renderer.draw(held, {tier});
    CHECK(prepare_fully(renderer, held, tier) == 1);
    CHECK(*renderer.image() == *picture);

    quirks.sources.clear();
    quirks.textures_made = 0;
    for (int step = 1; step < 20; ++step) renderer.draw(show.frame(0.4 * step), {tier});
    CHECK(quirks.textures_made == 0);
    // The governor may do these in mid-fall.
    renderer.draw(show.frame(8), {.tier = tier, .resolution = 0.5F});
    renderer.draw(show.frame(8), {.tier = tier, .software_floor = true});
    CHECK(quirks.sources.empty());
}

TEST_CASE_METHOD(QuirkyDriver, "a frame is presented to the pixel in a window that the driver has made multisampled") {
    const auto picture = frame.texture->picture;
    quirks.placement = {{picture->width + 1, picture->height + 2}, 1, 1};
    const Size size = quirks.placement.window;
    GlRenderer renderer(std::make_shared<QuirkyContext>());
    const GlObject samples(GlObject::Kind::renderbuffer);
    const GlObject window(GlObject::Kind::framebuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, samples.name());
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, 4, GL_RGBA8, size.width, size.height);
    glBindFramebuffer(GL_FRAMEBUFFER, window.name());
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, samples.name());
    quirks.window = window.name();

    const auto on_screen = [&] {
        REQUIRE(renderer.present({}));
        Target resolved;
        resolved.fit({.unit = Unit::floor_pixels, .size = size, .format = kFourBytes});
        glBindFramebuffer(GL_READ_FRAMEBUFFER, window.name());
        glBlitFramebuffer(0, 0, size.width, size.height, 0, 0, size.width, size.height, GL_COLOR_BUFFER_BIT,
                          GL_NEAREST);
        resolved.select();
        Image image(size);
        for (int y = 0; y < size.height; ++y) {
            glReadPixels(0, size.height - 1 - y, size.width, 1, GL_BGRA, GL_UNSIGNED_BYTE, image.row(y));
        }
        return crop(image, {1, 1, picture->width, picture->height});
    };
    renderer.draw(frame, {Tier::low, 0.5F});
    CHECK(largest_difference(on_screen(), *renderer.image()) <= 1);
    frame.presence = 0;
    renderer.draw(frame, {});
    CHECK(on_screen() == *picture);
}

TEST_CASE_METHOD(QuirkyDriver, "the uniform buffer has storage whenever it is bound") {
    GlRenderer renderer(std::make_shared<QuirkyContext>());
    CHECK(draw_gl(frame, {Tier::low}, renderer) != Image(frame.canvas));
    CHECK(quirks.empty_buffers_bound == 0);
}

TEST_CASE_METHOD(QuirkyDriver, "the GPU's time is told once for a moving frame, and never for a whole one") {
    GlRenderer renderer(std::make_shared<QuirkyContext>());
    for (int i = 0; i < 6; ++i) draw_gl(frame, {Tier::low}, renderer);
    CHECK(renderer.gpu_seconds().value_or(0) > 0);
    frame.presence = 0;
    draw_gl(frame, {Tier::low}, renderer);
    CHECK_FALSE(renderer.gpu_seconds());
}

TEST_CASE_METHOD(QuirkyDriver, "auto takes OpenGL only from a GPU that has 3.3") {
    quirks.name = "A GPU";
    CHECK_THAT(chosen(RendererChoice::automatic, open), StartsWith("opengl: A GPU"));
    CHECK_THAT(chosen(RendererChoice::software, {}), StartsWith("software"));

    quirks.name = "llvmpipe (LLVM)";
    CHECK_THAT(chosen(RendererChoice::automatic, open), StartsWith("software"));
    CHECK_THAT(log, ContainsSubstring("itself a software driver: llvmpipe"));
    CHECK_THAT(chosen(RendererChoice::opengl, open), StartsWith("opengl: llvmpipe"));

    quirks = {.name = "A GPU", .version = "2.1"};
    CHECK_THAT(chosen(RendererChoice::automatic, open), StartsWith("software (OpenGL is older than 3.3"));
    CHECK_THROWS_AS(chosen(RendererChoice::opengl, open), DriverError);

    const auto missing = [](const FloorRendererMaker&) -> std::unique_ptr<Renderer> { throw DriverError("no OpenGL"); };
    CHECK(chosen(RendererChoice::automatic, missing) == "software (no OpenGL)");
}

TEST_CASE_METHOD(QuirkyDriver,
                 "when the context is lost, auto goes on in software and other contexts keep their objects") {
    quirks.name = "A GPU";
    Offscreen offscreen(RendererChoice::automatic, FloorChoice::automatic, open);
    const Image before = offscreen.render(frame);
    CHECK_THAT(offscreen.name(), ContainsSubstring("opengl"));
    const Image bystander = draw_gl(frame);
    quirks.lost = true;
    CHECK(rmse(offscreen.render(frame), before) < 0.08);
    CHECK(offscreen.name() == "software");
    CHECK_THAT(log, ContainsSubstring("was lost"));
    CHECK(draw_gl(frame) == bystander);
}

TEST_CASE_METHOD(QuirkyDriver, "a refused shader is reported in the driver's words") {
    quirks = {.name = "A GPU", .refused_shader = "plain_face.frag"};
    frame.cuboids.front().pose.position.z += 0.2F;  // so that a plain face shows
    CHECK_THROWS_WITH(
        Offscreen(RendererChoice::opengl, FloorChoice::automatic, open).render(frame),
        ContainsSubstring("plain_face.frag") && ContainsSubstring("no_such_function") && !ContainsSubstring("\n"));
    CHECK(Offscreen(RendererChoice::automatic, FloorChoice::automatic, open).render(frame).size() == frame.canvas);
    CHECK_THAT(log, ContainsSubstring("no_such_function"));
}

TEST_CASE_METHOD(QuirkyDriver, "when the floor's shader is refused, software draws the floor") {
    quirks.refused_shader = "floor.frag";
    GlRenderer renderer(std::make_shared<QuirkyContext>(), make_software_floor);
    const Image image = draw_gl(frame, {}, renderer);
    CHECK_THAT(log, ContainsSubstring("floor.frag") && ContainsSubstring("no_such_function"));
    quirks.refused_shader.clear();
    CHECK(rmse(image, draw_gl(frame)) < 0.05);
}

TEST_CASE_METHOD(QuirkyDriver, "a canvas wider than a texture is drawn, and is exact while whole") {
    quirks.texture_size = 1024;
    GlRenderer renderer(std::make_shared<QuirkyContext>(), make_software_floor);
    const auto picture = sample_desktop({1100, 330});
    frame = standing_wall(picture, 270);
    frame.view = {980, 250, 120, 80};
    frame.presence = 1e-4F;
    CHECK(rmse(draw_gl(frame, {}, renderer), crop(*picture, frame.view)) < 0.03);
    frame.presence = 0;
    CHECK(draw_gl(frame, {}, renderer) == crop(*picture, frame.view));
}

TEST_CASE_METHOD(QuirkyDriver, "draw calls and objects do not grow with cuboids or with cycles") {
    GlRenderer renderer(std::make_shared<QuirkyContext>(), make_software_floor);
    const auto cycle = [&](int size) {
        Frame next = standing_wall(sample_desktop({96, 54}), size);
        next.stage = std::make_shared<const Stage>(*shared_stage());
        // Often enough to use every timer query.
        for (int i = 0; i < 4; ++i) {
            quirks.draws = 0;
            renderer.draw(next, {Tier::low, size > 100 ? 1 : 0.5F});
            renderer.finish();
            renderer.gpu_seconds();
        }
        return std::pair{quirks.draws, renderer.object_count()};
    };
    const auto first = cycle(270);
    CHECK(first.first < 8);
    CHECK(first.second > 30);
    CHECK(cycle(40) == first);
    CHECK(cycle(120) == first);
}

TEST_CASE_METHOD(QuirkyDriver, "a software floor that is given up holds on to nothing") {
    GlRenderer renderer(std::make_shared<QuirkyContext>(), make_software_floor);
    const auto cycle = [&](bool software_floor) {
        Frame next = standing_wall(sample_desktop({96, 54}), 270);
        next.stage = std::make_shared<const Stage>(*shared_stage());
        renderer.draw(next, {.software_floor = software_floor});
        return std::weak_ptr(next.stage);
    };
    const std::weak_ptr<const Stage> tried = cycle(true);
    CHECK_FALSE(tried.expired());
    cycle(false);
    CHECK(tried.expired());
}
