#include "render/gl/mesh.h"

namespace dc {

VertexBuffer::VertexBuffer(Rate rate, std::size_t stride, std::initializer_list<Attribute> attributes)
    : stride_(stride), attributes_(attributes) {
    for (const Attribute& attribute : attributes) {
        glEnableVertexAttribArray(attribute.location);
        glVertexAttribDivisor(attribute.location, rate == Rate::instance ? 1 : 0);
    }
    start_at(0);
}

void VertexBuffer::start_at(std::size_t record) const {
    glBindBuffer(GL_ARRAY_BUFFER, buffer_.name());
    for (const Attribute& attribute : attributes_) {
        glVertexAttribPointer(attribute.location, attribute.count, attribute.type, attribute.type == GL_UNSIGNED_BYTE,
                              static_cast<GLsizei>(stride_),
                              reinterpret_cast<const void*>(record * stride_ + attribute.offset));
    }
}

void InstancedStrips::draw(GLsizei vertices) const {
    array_.bind();
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, vertices, records.count());
}

void Mesh::set_indices(const std::vector<std::uint16_t>& indices) {
    index_count_ = static_cast<GLsizei>(indices.size());
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_.name());
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, index_count_ * GLsizeiptr{sizeof(std::uint16_t)}, indices.data(),
                 GL_STATIC_DRAW);
}

Mesh Mesh::box(int points, bool with_faces) {
    struct Vertex {
        vec3 point{0};
        vec3 face{0};
    };
    std::vector<Vertex> vertices;
    std::vector<std::uint16_t> indices;
    for (int face = 0; face < 6; ++face) {
        const float side = face < 3 ? -1 : 1;
        for (int i = 0; i < points * points; ++i) {
            const vec2 across = vec2(i % points, i / points) * (2 / static_cast<float>(points - 1)) - 1.0F;
            Vertex vertex{vec3(side), vec3(0)};
            vertex.point[(face + 1) % 3] = across.x * side;
            vertex.point[(face + 2) % 3] = across.y;
            vertex.face[face % 3] = 1;
            const int last = static_cast<int>(vertices.size());
            vertices.push_back(vertex);
            if (i % points == 0 || i < points) continue;
            for (const int back : {points + 1, points, 0, points + 1, 0, 1}) {
                indices.push_back(static_cast<std::uint16_t>(last - back));
            }
        }
    }
    if (!with_faces) return {vertices, {{0, 3, offsetof(Vertex, point)}}, indices};
    return {vertices, {{0, 3, offsetof(Vertex, point)}, {1, 3, offsetof(Vertex, face)}}, indices};
}

void Mesh::draw(GLsizei instances, IndexRange range) const {
    array_.bind();
    glDrawElementsInstanced(GL_TRIANGLES, range.count, GL_UNSIGNED_SHORT,
                            reinterpret_cast<const void*>(range.first * sizeof(std::uint16_t)), instances);
}

}  // namespace dc
