// Linked pairs of shaders, each compiled when it is first used.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string_view>
#include <tuple>

#include "render/gl/mesh.h"
#include "render/gl/object.h"
#include "render/gl/shader_source.h"

namespace dc {

// Names are those of files in shaders/, as literals. A shader that the driver refuses throws DriverError with its
// message.
class Programs {
public:
    void use(std::string_view vertex, std::string_view fragment, const Variant& variant = {});
    // Runs a fragment shader over the whole target.
    void draw_screen(std::string_view fragment, const Variant& variant = {});
    // For a vertex shader that goes by gl_VertexID alone.
    void draw_strip(GLsizei vertices) const;

    // Runs `draw`, and stops it where it would compile a second program. Returns true if it got to its end.
    bool compiling_one(const std::function<void()>& draw);

    // Frees those that were not used since the last call.
    void drop_unused();

private:
    using Key = std::tuple<std::string_view, std::string_view, Variant>;
    struct Entry {
        GlObject program;
        bool used = true;
    };

    std::map<Key, Entry> programs_;
    std::optional<int> compiles_left_;  // within compiling_one()
    VertexArray no_vertices_;
};

}  // namespace dc
