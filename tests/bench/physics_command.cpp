// Runs a scene through our solver, or through Bullet, timing every step and judging the heap.
#include <sys/resource.h>

#include <fstream>
#include <iostream>

#include "bench/bullet_world.h"
#include "bench/commands.h"
#include "bench/timings.h"
#include "cli/temp_output.h"
#include "physics/trial/heap.h"
#include "physics/trial/scene_file.h"
#include "show/simulation/recording.h"

namespace dc {
namespace {

struct PhysicsOptions {
    std::string scene;
    std::string poses;
    std::string engine = "own";
    int threads = 1;
    bool sse2 = false;
    bool take = false;
};

std::vector<BodyDesc> load_scene(const std::string& path) {
    std::ifstream file(path, std::ios::binary);
    try {
        if (!file) throw std::runtime_error(std::generic_category().message(errno));
        return trial::read_scene(file);
    } catch (const std::runtime_error& fault) {
        throw std::runtime_error(path + ": " + fault.what());
    }
}

void save_poses(const std::string& path, std::span<const trial::Cuboid> heap) {
    std::ostringstream csv;
    csv.precision(9);
    csv << "x,y,z,qx,qy,qz,qw\n";
    for (const trial::Cuboid& cube : heap) {
        const auto& [p, q] = cube.pose;
        csv << p.x << ',' << p.y << ',' << p.z << ',' << q.x << ',' << q.y << ',' << q.z << ',' << q.w << '\n';
    }
    TempOutput output(path);
    output.write("poses.csv", csv.str());
    output.publish({{"poses.csv", path}});
}

double peak_megabytes() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return static_cast<double>(usage.ru_maxrss) * 1024 / 1e6;
}

// As a recording has them: in wall heights.
template <typename Engine>
std::vector<Pose> scaled_poses(const Engine& engine, int count, float height) {
    std::vector<Pose> poses(count);
    for (int body = 0; body < count; ++body)
        poses[body] = {engine.pose(body).position / height, engine.pose(body).rotation};
    return poses;
}

template <typename Engine>
void run_scene(Engine& engine, std::span<const BodyDesc> cubes, const PhysicsOptions& options) {
    const int count = static_cast<int>(cubes.size());
    float height = 1;
    for (const BodyDesc& cube : cubes) height = std::max(height, cube.pose.position.y);
    Recording recording(scaled_poses(engine, count, height),
                        static_cast<int>(std::lround(1 / trial::scene_world().step)));
    Timings timings;
    double contacts = 0;
    for (int step = 0; step < trial::kSceneSteps; ++step) {
        timings.time([&] { engine.step(); });
        contacts += engine.contact_count();
        if (options.take) recording.record({.poses = scaled_poses(engine, count, height)});
    }

    std::vector<trial::Cuboid> heap;
    for (const Pose& pose : scaled_poses(engine, count, 1)) heap.push_back({pose});
    if (!options.poses.empty()) save_poses(options.poses, heap);
    const trial::HeapFigures figures = trial::measure_heap(heap);
    std::cout << std::boolalpha << '{' << timings.json_fields();
    const auto field = [](const char* name, auto value) { std::cout << ", \"" << name << "\": " << value; };
    field("cubes", count);
    field("mean_contacts", contacts / trial::kSceneSteps);
    field("awake", engine.awake_count());
    field("mean_height", figures.mean_height);
    field("depth_spread", figures.depth_spread);
    field("tilted_share", figures.tilted_share);
    field("overlap_p99", figures.overlap_p99);
    field("overlap_max", figures.overlap_max);
    field("sunk_max", figures.sunk_max);
    field("hanging", figures.hanging);
    field("believable", figures.solid() && figures.jumbled());
    field("take_keys", recording.key_count());
    field("peak_mb", peak_megabytes());
    std::cout << "}\n";
}

// A World that does not hide a body's failure by putting it to rest.
struct StrictWorld : World {
    using World::World;

    void step() {
        World::step();
        if (!failures().empty())
            throw std::runtime_error("cube " + std::to_string(failures()[0]) + " stopped being finite");
    }
};

void run_physics(const PhysicsOptions& options) {
    const std::vector<BodyDesc> cubes = load_scene(options.scene);
    WorldDesc desc = trial::scene_world();
    desc.threads = options.threads;
    if (options.sse2) desc.simd = Simd::sse2;
    if (options.engine == "bullet") {
        BulletWorld world(desc, cubes);
        run_scene(world, cubes, options);
    } else {
        StrictWorld world(desc);
        for (const BodyDesc& cube : cubes) world.add(cube);
        run_scene(world, cubes, options);
    }
}

}  // namespace

void add_physics_command(CLI::App& app) {
    const auto options = std::make_shared<PhysicsOptions>();
    CLI::App* command = app.add_subcommand("physics", "Time 600 steps of a scene of unit cubes, and judge its heap");
    command->add_option("--scene", options->scene, "CSV with the columns x,y,z,vx,vy,vz,wx,wy,wz")->required();
    command->add_option("--threads", options->threads, "Threads for our solver")->check(CLI::Range(1, 32));
    command->add_option("--poses", options->poses, "Write the final poses to this CSV");
    command->add_option("--engine", options->engine, "Whose solver to run")->check(CLI::IsMember({"own", "bullet"}));
    command->add_flag("--sse2", options->sse2, "Do without AVX2");
    command->add_flag("--take", options->take, "Also record every step, as a show does, outside the timing");
    command->callback([options] { run_physics(*options); });
}

}  // namespace dc
