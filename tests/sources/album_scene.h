// A folder of photos that a test fills, and an album over it.
#pragma once

#include <set>

#include "base/path.h"
#include "pictures/encode.h"
#include "sources/album.h"
#include "support/sample_metadata.h"
#include "support/sample_pictures.h"
#include "support/scratch_folder.h"

namespace dc {

using Files = std::multiset<std::string>;
using Names = std::vector<std::string>;

struct AlbumScene {
    ScratchFolder disk;
    std::filesystem::path folder = disk.path() / "photos";
    AlbumDesc desc{.folders = {{folder}}, .seed = 1, .repeatable = true};

    // A BMP that is no copy of any other, unless it is given a colour.
    void add(const std::string& name, Size size = {4, 3}, std::optional<Pixel> colour = {}) const {
        write(name, bmp_file(colour ? Image(size, *colour) : speckled_image(size, std::hash<std::string>()(name))));
    }

    void write(const std::string& name, const std::string& bytes) const { write_bytes(folder / to_path(name), bytes); }

    // The files that one round shows, as paths within the folder.
    std::multiset<std::string> round() const {
        Album album(desc);
        std::multiset<std::string> files;
        for (;;) {
            const std::vector<Photo> photos = album.draw();
            if (photos.empty() || photos[0].turns[0].round > 1) return files;
            const std::u8string name = photos[0].file.lexically_relative(folder).generic_u8string();
            files.emplace(name.begin(), name.end());
        }
    }

    // The names on each wall, without their extensions and with + between them.
    static Names show(Album& album, int walls, std::optional<Size> canvas = std::nullopt) {
        Names names(walls);
        for (std::string& name : names) {
            const std::vector<Photo> photos = album.draw(canvas);
            album.mark_shown(photos);
            for (const Photo& photo : photos) name += (name.empty() ? "" : "+") + to_text(photo.file.stem());
        }
        return names;
    }

    Names run(int walls, std::optional<Size> canvas = std::nullopt) const {
        Album album(desc);
        return show(album, walls, canvas);
    }

    // The listing of a folder whose name starts with `prefix` calls `before` first.
    void intercept(const std::string& prefix, const std::function<void()>& before) {
        desc.folders.list = [=](const std::filesystem::path& path) {
            if (to_text(path.filename()).starts_with(prefix)) before();
            return list_folder(path);
        };
    }
};

inline std::set<std::string> as_set(const Names& names) {
    return {names.begin(), names.end()};
}

// Each number gives another picture.
inline std::string jpeg_photo(int number, const std::string& taken = "", Size size = {8, 8}) {
    const std::string jpeg = encode_jpeg(speckled_image(size, number));
    return taken.empty() ? jpeg : with_exif(jpeg, exif_with_date(taken));
}

}  // namespace dc
