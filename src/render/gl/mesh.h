// Vertex buffers and the few shapes that are drawn from them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <vector>

#include "base/math.h"
#include "render/gl/object.h"

namespace dc {

struct Attribute {
    GLuint location = 0;
    GLint count = 0;
    std::size_t offset = 0;
    GLenum type = GL_FLOAT;  // bytes are read as 0 to 1; every type reaches the shader as floats
};

// Records of one type that feed attributes of the vertex array which is bound when this is made.
class VertexBuffer {
public:
    enum class Rate { vertex, instance };

    VertexBuffer(Rate rate, std::size_t stride, std::initializer_list<Attribute> attributes);

    template <typename Record>
    void fill(const std::vector<Record>& records, GLenum usage = GL_STATIC_DRAW) {
        glBindBuffer(GL_ARRAY_BUFFER, buffer_.name());
        glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(records.size() * sizeof(Record)), records.data(), usage);
        count_ = static_cast<GLsizei>(records.size());
    }
    GLsizei count() const { return count_; }
    // With its vertex array bound: the next draws begin at that record. OpenGL 3.3 has no base instance.
    void start_at(std::size_t record) const;

private:
    GlObject buffer_{GlObject::Kind::buffer};
    std::size_t stride_;
    std::vector<Attribute> attributes_;
    GLsizei count_ = 0;
};

// It is bound when it is made, so that the buffers which are made next feed it.
class VertexArray {
public:
    VertexArray() { bind(); }
    void bind() const { glBindVertexArray(array_.name()); }

private:
    GlObject array_{GlObject::Kind::vertex_array};
};

// Instances without vertex data: each is a strip whose shader goes by gl_VertexID.
class InstancedStrips {
public:
    InstancedStrips(std::size_t stride, std::initializer_list<Attribute> attributes)
        : records(VertexBuffer::Rate::instance, stride, attributes) {}

    void draw(GLsizei vertices) const;

private:
    VertexArray array_;

public:
    VertexBuffer records;
};

struct IndexRange {
    GLsizei first = 0;
    GLsizei count = 0;
};

// Triangles, counter-clockwise from outside. Bound when made, as a VertexArray is.
class Mesh {
public:
    template <typename Vertex>
    Mesh(const std::vector<Vertex>& vertices, std::initializer_list<Attribute> attributes,
         const std::vector<std::uint16_t>& indices)
        : vertices_(VertexBuffer::Rate::vertex, sizeof(Vertex), attributes) {
        vertices_.fill(vertices);
        set_indices(indices);
    }

    // Attribute 0 is a point on the cube from -1 to 1, and attribute 1 is 1 on the axis of its face. Each face is a
    // grid of points; an even number each way leaves none in a plane of the axes.
    static Mesh box(int points, bool with_faces);

    void bind() const { array_.bind(); }
    void draw(GLsizei instances) const { draw(instances, {0, index_count_}); }
    void draw(GLsizei instances, IndexRange range) const;

private:
    void set_indices(const std::vector<std::uint16_t>& indices);

    VertexArray array_;
    VertexBuffer vertices_;
    GlObject indices_{GlObject::Kind::buffer};
    GLsizei index_count_ = 0;
};

}  // namespace dc
