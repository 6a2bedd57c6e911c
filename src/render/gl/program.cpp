#include "render/gl/program.h"

#include <algorithm>
#include <array>
#include <string>

#include "platform/gl_context.h"
#include "render/gl/texture.h"

namespace dc {
namespace {

struct CompilePostponed {};

[[noreturn]] void refuse(std::string_view name, const GlObject& object, PFNGLGETSHADERINFOLOGPROC read_log) {
    std::array<char, 1024> log{};
    read_log(object.name(), static_cast<GLsizei>(log.size()), nullptr, log.data());
    std::ranges::replace(log, '\n', ' ');
    throw DriverError("OpenGL refused the shader " + std::string(name) + ": " + log.data());
}

GlObject compile(GlObject::Kind kind, std::string_view name, const Variant& variant) {
    GlObject shader(kind);
    const std::string source = shader_source(name, variant);
    const char* text = source.c_str();
    glShaderSource(shader.name(), 1, &text, nullptr);
    glCompileShader(shader.name());
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader.name(), GL_COMPILE_STATUS, &compiled);
    if (compiled == GL_FALSE) refuse(name, shader, glGetShaderInfoLog);
    return shader;
}

GlObject link(std::string_view vertex, std::string_view fragment, const Variant& variant) {
    GlObject object(GlObject::Kind::program);
    const GLuint program = object.name();
    const std::array shaders{compile(GlObject::Kind::vertex_shader, vertex, variant),
                             compile(GlObject::Kind::fragment_shader, fragment, variant)};
    for (const GlObject& shader : shaders) glAttachShader(program, shader.name());
    glLinkProgram(program);
    for (const GlObject& shader : shaders) glDetachShader(program, shader.name());
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE) refuse(fragment, object, glGetProgramInfoLog);

    // The uniform block needs nothing: it starts at binding 0.
    glUseProgram(program);
    for (GLint unit = 0; const char* sampler : kSamplerNames)
        glUniform1i(glGetUniformLocation(program, sampler), unit++);
    return object;
}

}  // namespace

void Programs::use(std::string_view vertex, std::string_view fragment, const Variant& variant) {
    const Key key{vertex, fragment, variant};
    auto found = programs_.find(key);
    if (found == programs_.end()) {
        if (compiles_left_ && (*compiles_left_)-- <= 0) throw CompilePostponed{};
        found = programs_.emplace(key, Entry{link(vertex, fragment, variant)}).first;
    }
    found->second.used = true;
    glUseProgram(found->second.program.name());
}

void Programs::draw_screen(std::string_view fragment, const Variant& variant) {
    use("screen.vert", fragment, variant);
    draw_strip(3);
}

void Programs::draw_strip(GLsizei vertices) const {
    no_vertices_.bind();
    glDrawArrays(GL_TRIANGLE_STRIP, 0, vertices);
}

bool Programs::compiling_one(const std::function<void()>& draw) {
    compiles_left_ = 1;
    bool finished = true;
    try {
        draw();
    } catch (const CompilePostponed&) {
        finished = false;
    }
    compiles_left_.reset();
    return finished;
}

void Programs::drop_unused() {
    std::erase_if(programs_, [](const auto& entry) { return !entry.second.used; });
    for (auto& [key, entry] : programs_) entry.used = false;
}

}  // namespace dc
