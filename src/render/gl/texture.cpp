#include "render/gl/texture.h"

#include <algorithm>
#include <string>
#include <vector>

#include "platform/gl_context.h"

namespace dc {

void bind_texture(Unit unit, const GlObject& texture, GLenum target) {
    glActiveTexture(GL_TEXTURE0 + static_cast<GLenum>(unit));
    glBindTexture(target, texture.name());
}

GlObject make_texture(const TextureDesc& desc) {
    GlObject texture(GlObject::Kind::texture);
    bind_texture(desc.unit, texture);
    const bool mipmapped = desc.filter == Filter::mipmapped;
    const GLint enlarging = desc.filter == Filter::nearest ? GL_NEAREST : GL_LINEAR;
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, enlarging);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, mipmapped ? GL_LINEAR_MIPMAP_LINEAR : enlarging);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, mipmapped ? desc.last_level : 0);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, desc.repeat_x ? GL_REPEAT : GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, desc.repeat_y ? GL_REPEAT : GL_CLAMP_TO_EDGE);
    if (desc.anisotropy > 1) glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_MAX_ANISOTROPY_EXT, desc.anisotropy);
    glTexImage2D(GL_TEXTURE_2D, 0, desc.format.stored, desc.size.width, desc.size.height, 0, desc.format.channels,
                 desc.format.type, desc.texels);
    if (mipmapped) glGenerateMipmap(GL_TEXTURE_2D);
    return texture;
}

void Target::select() const {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer.name());
    glViewport(0, 0, size.width, size.height);
}

void Target::fit(const TextureDesc& desc, std::optional<Unit> depth_unit) {
    constexpr TexelFormat kDepthTexels{GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT};
    if (size == desc.size) return;
    *this = {};
    Target target{desc.size, make_texture(desc), {}, GlObject(GlObject::Kind::framebuffer)};
    target.select();
    const bool depth_only = desc.format.channels == GL_DEPTH_COMPONENT;
    glFramebufferTexture2D(GL_FRAMEBUFFER, depth_only ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                           target.texture.name(), 0);
    if (depth_only) {
        glDrawBuffer(GL_NONE);
        glReadBuffer(GL_NONE);
    }
    if (depth_unit) {
        target.depths = make_texture({.unit = *depth_unit, .size = desc.size, .format = kDepthTexels});
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, target.depths.name(), 0);
    }
    check_framebuffer(desc.size);
    *this = std::move(target);
}

void StreamedTexture::update(const TextureDesc& desc) {
    if (std::exchange(size_, desc.size) != desc.size) {
        texture_ = make_texture(desc);
        return;
    }
    bind_texture(desc.unit, texture_);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size_.width, size_.height, desc.format.channels, desc.format.type,
                    desc.texels);
}

ReliefTextures::ReliefTextures(const Grid<Relief>& relief, TextureDesc desc, Unit heights_unit, Tier tier) {
    constexpr int kOffsetLevel = 2;  // one offset step wants smooth heights
    desc.size = relief.size();
    desc.format = kFourBytes;
    desc.texels = relief.values.data();
    desc.filter = Filter::mipmapped;
    desc.repeat_x = desc.repeat_y = true;
    texels = make_texture(desc);

    std::vector<std::uint8_t> bytes(relief.values.size());
    std::ranges::transform(relief.values, bytes.begin(), &Relief::height);
    desc.unit = heights_unit;
    desc.format = kOneByte;
    desc.texels = bytes.data();
    desc.anisotropy = 1;
    heights = make_texture(desc);
    const bool one_level = tier == Tier::low && relief.width >> kOffsetLevel > 0;
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, one_level ? GL_LINEAR : GL_LINEAR_MIPMAP_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, one_level ? kOffsetLevel : 0);
}

void check_framebuffer(Size size) {
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE) return;
    throw DriverError("OpenGL cannot draw " + std::to_string(size.width) + "x" + std::to_string(size.height) +
                      " pixels");
}

}  // namespace dc
