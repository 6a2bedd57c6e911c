#include "render/soft/scenes.h"

#include "base/colour.h"

namespace dc::scenes {

std::shared_ptr<const Material> plain_material() {
    return std::make_shared<const Material>();
}

Stage plain_stage() {
    constexpr Pixel kWhite = rgb(255, 255, 255);
    Stage plain;
    plain.light.sun = vec3(0);
    plain.light.sky = plain.light.bounce = vec3(1);
    plain.floor.reach = 4;
    plain.floor.cells = Grid<Cell>({kMapCells, kMapCells}, {3, 3});
    plain.floor.tints = Grid<Pixel>({kMapCells, kMapCells}, kWhite);
    plain.floor.sunlit = Image({kTileSetCells * kTileTexels, kTileSetCells * kTileTexels}, kWhite);
    plain.hills = {.inner = 3.9F, .outer = 100, .heights = Grid<float>({64, 4}, -0.01F), .colours = Image({4, 4})};
    plain.sky = Image({4, 4});
    plain.puff_shape = Grid<std::uint8_t>({64, 64}, 255);
    return plain;
}

Image noise(Size size, Random& random) {
    Image image(size);
    for (Pixel& pixel : image.pixels) pixel = random.next() | kBlack;
    return image;
}

Frame wall(const Image& picture, int pixels) {
    Frame frame{.canvas = picture.size(),
                .view = {0, 0, picture.width, picture.height},
                .presence = 1,
                .stage = cached_stage("terrace"),
                .material = cached_material("stone")};
    const float scale = 1.0F / picture.height;
    Cut cut{.edge = pixels * scale};
    WallTexture texture{std::make_shared<const Image>(picture)};
    // In running bond, so that joints meet edges.
    for (int y = 0; y < picture.height; y += pixels) {
        for (int x = y / pixels % 2 * -(pixels / 2); x < picture.width; x += pixels) {
            const Rect part = intersection({x, y, pixels, pixels}, frame.view);
            const vec3 half = vec3(part.width, part.height, pixels) * (scale / 2);
            texture.tints.emplace_back(0, 1, 0);
            const vec3 corner((part.x - picture.width / 2.0F) * scale, 1 - part.y * scale, 0);
            cut.pieces.push_back({part, half, {corner + half * vec3(1, -1, -1)}});
            frame.cuboids.push_back({.pose = cut.pieces.back().home, .piece = static_cast<int>(frame.cuboids.size())});
        }
    }
    frame.cut = std::make_shared<const Cut>(cut);
    frame.texture = std::make_shared<const WallTexture>(texture);
    return frame;
}

Frame collapse(Size canvas, Random& random) {
    Frame frame = wall(noise(canvas, random), std::max(canvas.height / 10, 1));
    WallTexture next = *frame.texture;
    next.picture = std::make_shared<const Image>(noise(canvas, random));
    frame.next_texture = std::make_shared<const WallTexture>(next);
    for (Cuboid& cuboid : frame.cuboids) {
        cuboid.cracks[random.below(4)] = random.chance(0.3F) ? 200 : 0;
        if (random.chance(0.4F)) continue;
        cuboid = {{random.in_ball() * vec3(1, 0.4F, 1) + vec3(0, 0.4F, 0), random.rotation()}, 1, random.unit()};
    }
    frame.props = {{Prop::Form::ball, {{0.4F, 0.5F, 0.4F}}, vec3(0.15F)},
                   {Prop::Form::bar, {{-0.4F, 0.5F, 0.4F}, random.rotation()}, {0.02F, 0.2F, 0.02F}}};
    for (int i = 0; i < 20; ++i) frame.dust.push_back({random.in_ball(), 0.3F * random.unit(), 0.6F, random.unit()});
    for (int i = 0; i < 20; ++i) {
        frame.particles.push_back({random.in_ball(), 0.02F, random.in_ball() * 0.2F, random.unit(), vec3(0.5F)});
        frame.rings.push_back({vec2(random.in_ball()), random.unit(), 0.2F, 0.2F});
    }
    frame.flash = {{0, 0.4F, 0.5F}, 0.5F, vec3(1, 0.6F, 0.3F)};
    frame.camera = {.position = {0.5F, 0.6F, 2.2F}, .yaw = 0.2F, .shift = {0, -0.15F}};
    return frame;
}

Frame empty(Size canvas, std::shared_ptr<const Stage> stage, const Camera& camera) {
    return {.canvas = canvas,
            .view = {0, 0, canvas.width, canvas.height},
            .camera = camera,
            .presence = 1,
            .texture = std::make_shared<const WallTexture>(WallTexture{std::make_shared<const Image>(Size{64, 1})}),
            .stage = std::move(stage),
            .material = plain_material(),
            .cut = std::make_shared<const Cut>(Cut{.edge = 0.1F})};
}

void add_cube(Frame& frame, const Pose& pose, float half, Pixel colour) {
    Cut cut = *frame.cut;
    cut.pieces.push_back({{0, 0, 1, 1}, vec3(half)});
    WallTexture texture{std::make_shared<const Image>(Size{1, 1}, colour), frame.texture->tints};
    texture.tints.push_back(to_linear(colour));
    frame.cut = std::make_shared<const Cut>(cut);
    frame.texture = std::make_shared<const WallTexture>(texture);
    frame.cuboids.push_back({.pose = pose, .loose = 1, .piece = static_cast<int>(frame.cuboids.size())});
}

Pixel pixel_at(const Image& image, const Frame& frame, vec3 point) {
    const vec3 place = frame.camera.project(point, frame.canvas);
    return image.at(int(place.x), int(place.y));
}

Camera camera(Random& random) {
    return {.position = random.in_ball() * vec3(2, 0.4F, 2) + vec3(0, 0.7F, 0),
            .yaw = random.between(-2, 2),
            .focal = random.between(1, 2),
            .shift = {random.between(-0.2F, 0.2F), random.between(-0.3F, 0)}};
}

glm::dvec3 ray(const Camera& camera, Size canvas, int x, int y) {
    const double across = ((x + 0.5 - canvas.width / 2.0) / canvas.height + camera.shift.x) / camera.focal;
    const double up = ((canvas.height / 2.0 - y - 0.5) / canvas.height + camera.shift.y) / camera.focal;
    const double sine = std::sin(double{camera.yaw});
    const double cosine = std::cos(double{camera.yaw});
    return {across * cosine - sine, up, -across * sine - cosine};
}

Image draw(const Frame& frame, const Quality& quality, const SoftDesc& desc) {
    Image image;
    SoftRenderer(desc).draw(frame, quality, image);
    return image;
}

int greatest_difference(const Image& a, const Image& b) {
    if (a.size() != b.size()) return 256;
    int greatest = 0;
    for (std::size_t i = 0; i < a.pixels.size(); ++i) {
        for (int shift = 0; shift < 32; shift += 8) {
            const int difference = std::abs(int(a.pixels[i] >> shift & 255) - int(b.pixels[i] >> shift & 255));
            if (difference > greatest) greatest = difference;
        }
    }
    return greatest;
}

}  // namespace dc::scenes
