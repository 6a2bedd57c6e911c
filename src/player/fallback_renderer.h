// Chooses the renderer, and falls back from OpenGL to software.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "scene/renderer.h"
#include "settings/settings.h"

namespace dc {

struct FallbackDesc {
    RendererChoice choice = RendererChoice::automatic;
    int threads = 1;      // for the software renderer
    bool strict = false;  // where `opengl` was asked for, its failure is thrown instead of falling back
};

// It draws in software until choose() is called, and again once OpenGL has failed. Each choice is logged with its
// reason. One thread uses it.
class FallbackRenderer {
public:
    explicit FallbackRenderer(const FallbackDesc& desc) : desc_(desc) {}
    FallbackRenderer(const FallbackRenderer&) = delete;
    FallbackRenderer& operator=(const FallbackRenderer&) = delete;
    ~FallbackRenderer();

    // `auto` means software where OpenGL is missing, older than 3.3 or has no GPU. `software` never calls the opener.
    void choose(const RendererOpener& open_opengl);
    void choose_software(std::string reason);

    bool uses_opengl() const { return opengl_ != nullptr; }
    std::string name() const { return opengl_ ? opengl_->name() : "software"; }
    const std::string& reason() const { return reason_; }

    // Calls `work` with the chosen renderer, and again with the software one if OpenGL fails. OpenGL's window is
    // destroyed only after that, so that it gives way to the new frame and not to an old one.
    void use(const std::function<void(Renderer&)>& work);

private:
    bool must_throw() const { return desc_.strict && desc_.choice == RendererChoice::opengl; }
    Renderer& software();
    void close_opengl();
    void announce(std::string reason);

    FallbackDesc desc_;
    std::unique_ptr<Renderer> opengl_;
    std::unique_ptr<Renderer> software_;
    std::string reason_;
};

// Turns frames into images, with no window. `opengl` throws DriverError where `auto` would go on in software.
class Offscreen {
public:
    Offscreen(RendererChoice renderer, FloorChoice floor, const RendererOpener& open_opengl, Tier tier = Tier::high);

    std::string name() const { return renderer_.name(); }

    // The image has the size of frame.view.
    Image render(const Frame& frame);

private:
    FallbackRenderer renderer_;
    Quality quality_;
};

}  // namespace dc
