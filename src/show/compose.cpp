#include "show/compose.h"

namespace dc {
namespace {

constexpr float kBallGrowth = 0.15F;  // seconds; a wide canvas can see the place that a cannonball starts from
constexpr float kChainLength = 1.9F;
constexpr float kLinkLength = 0.5F;  // these three in ball radii
constexpr float kLinkWidth = 0.26F;
constexpr float kLinkWire = 0.075F;

// Four bars around a hole.
void add_link(std::vector<Prop>& props, const Pose& link, float radius) {
    const vec3 half = vec3(kLinkWidth, kLinkLength, kLinkWire) * (radius / 2);
    for (const float side : {-1.0F, 1.0F}) {
        const vec3 flank(side * (half.x - half.z), 0, 0);
        const vec3 end(0, side * (half.y - half.z), 0);
        props.push_back({Prop::Form::bar,
                         {link.position + link.rotation * flank, link.rotation},
                         {half.z, half.y - half.z, half.z}});
        props.push_back(
            {Prop::Form::bar, {link.position + link.rotation * end, link.rotation}, {half.x - half.z, half.z, half.z}});
    }
}

// A chain runs along its ball's own y axis.
void add_ball(std::vector<Prop>& props, const Snapshot::Ball& ball, float time) {
    const auto& [position, rotation] = ball.pose;
    const float radius = ball.body.radius;
    const bool chained = ball.body.kind == Body::Kind::chained_ball;
    const float grown = chained ? 1 : ramp(0, kBallGrowth, time - ball.body.born);
    props.push_back({Prop::Form::ball, ball.pose, vec3(radius * grown)});

    const float pitch = (kLinkLength - 2 * kLinkWire) * radius;
    const quat quarter = portable::angle_axis(kPi / 2, kUp);
    for (int i = 0; chained && static_cast<float>(i) * pitch < kChainLength; ++i) {
        const vec3 along = kUp * (radius * (1 + kLinkWire) + static_cast<float>(i) * pitch);
        add_link(props, {position + rotation * along, i % 2 == 0 ? rotation : rotation * quarter}, radius);
    }
}

}  // namespace

Frame whole_frame(std::shared_ptr<const WallTexture> texture) {
    const Size canvas = texture->picture->size();
    return {.canvas = canvas, .view = {0, 0, canvas.width, canvas.height}, .texture = std::move(texture)};
}

Frame whole_frame(const Scene& scene) {
    Frame frame = whole_frame(scene.texture);
    frame.camera = scene.structure.cut->camera;
    frame.next_texture = scene.next_texture;
    frame.stage = scene.stage;
    frame.material = scene.material;
    frame.cut = scene.structure.cut;
    return frame;
}

Frame compose(const Scene& scene, Snapshot poses, const Effects& effects, const Moment& moment,
              const std::function<void(Frame&)>& adjust) {
    Frame frame = whole_frame(scene);
    frame.presence = moment.presence;
    frame.camera = moment.view.camera();
    frame.focus = moment.view.focus();
    frame.time = moment.weather;
    frame.cuboids = std::move(poses.cuboids);
    for (const Snapshot::Ball& ball : poses.balls) add_ball(frame.props, ball, moment.time);

    effects.age_cuboids(moment.time, frame);
    frame.dust = effects.dust().at(moment.time, frame.camera.position, scene.stage ? scene.stage->ground : Ground{});
    if (moment.flashes) effects.explosions().apply(moment.time, frame);
    if (adjust) adjust(frame);
    if (scene.stage) effects.stage().apply(frame, moment.time, moment.presence * moment.ground);
    return frame;
}

}  // namespace dc
