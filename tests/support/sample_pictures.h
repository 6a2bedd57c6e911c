// Small picture files, made byte by byte.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>

#include "base/image.h"
#include "base/random.h"

namespace dc {

inline void write_bytes(const std::filesystem::path& file, const std::string& bytes) {
    std::filesystem::create_directories(file.parent_path());
    std::ofstream(file, std::ios::binary) << bytes;
}

inline std::string read_bytes(const std::filesystem::path& file) {
    return (std::ostringstream() << std::ifstream(file, std::ios::binary).rdbuf()).str();
}

inline std::string packed(std::int64_t value, int bytes, std::endian order = std::endian::little) {
    std::string text;
    for (int i = 0; i < bytes; ++i)
        text += static_cast<char>(value >> 8 * (order == std::endian::little ? i : bytes - 1 - i));
    return text;
}

inline Image speckled_image(Size size, std::uint64_t seed = 1) {
    Random random(seed);
    Image image(size);
    for (Pixel& pixel : image.pixels) pixel = kBlack | random.next();
    return image;
}

// Of any channel of any pixel, between images of one size.
// In levels of any one channel.
inline int largest_difference(const Image& a, const Image& b) {
    int largest = 0;
    for (std::size_t i = 0; i < a.pixels.size(); ++i) {
        for (const auto channel : {red, green, blue})
            largest = std::max(largest, std::abs(channel(a.pixels[i]) - channel(b.pixels.at(i))));
    }
    return largest;
}

// A TIFF structure whose one directory has these fields, each a single SHORT.
inline std::string tiff_directory(const std::vector<std::pair<int, int>>& fields, std::endian order) {
    std::string text = order == std::endian::little ? "II" : "MM";
    text += packed(42, 2, order) + packed(8, 4, order) + packed(std::ssize(fields), 2, order);
    for (const auto& [tag, value] : fields) {
        text +=
            packed(tag, 2, order) + packed(3, 2, order) + packed(1, 4, order) + packed(value, 2, order) + packed(0, 2);
    }
    return text + packed(0, 4);
}

// EXIF data whose second directory says when the photo was taken: "2019:07:14 16:05:59".
inline std::string exif_with_date(const std::string& taken) {
    return tiff_directory({{34665, 26}}, std::endian::little) + packed(1, 2) + packed(36867, 2) + packed(2, 2) +
           packed(20, 4) + packed(44, 4) + packed(0, 4) + taken + '\0';
}

inline std::string with_jpeg_segment(const std::string& jpeg, char marker, const std::string& data) {
    return jpeg.substr(0, 2) + '\xFF' + marker + packed(std::ssize(data) + 2, 2, std::endian::big) + data +
           jpeg.substr(2);
}

inline std::string tiff_file(const Image& image, int orientation, std::endian order) {
    constexpr int kPixelsAt = 8 + 2 + 10 * 12 + 4;
    const auto length = static_cast<int>(image.pixels.size() * 3);
    std::string file = tiff_directory({{256, image.width},
                                       {257, image.height},
                                       {258, 8},
                                       {259, 1},
                                       {262, 2},
                                       {273, kPixelsAt},
                                       {274, orientation},
                                       {277, 3},
                                       {278, image.height},
                                       {279, length}},
                                      order);
    for (const Pixel pixel : image.pixels) file += packed(pixel, 3, std::endian::big);
    return file;
}

inline std::string bmp_header(Size size, int bits, int compression, int palette_bytes, int pixel_bytes) {
    const int pixels_at = 54 + palette_bytes;
    return "BM" + packed(pixels_at + pixel_bytes, 8) + packed(pixels_at, 4) + packed(40, 4) + packed(size.width, 4) +
           packed(size.height, 4) + packed(1, 2) + packed(bits, 2) + packed(compression, 4) + packed(pixel_bytes, 4) +
           packed(0, 8) + packed(palette_bytes / 4, 8);
}

inline std::string bmp_file(const Image& image) {
    std::string file = bmp_header(image.size(), 32, 0, 0, static_cast<int>(image.pixels.size() * 4));
    for (int y = image.height - 1; y >= 0; --y) {
        for (int x = 0; x < image.width; ++x) file += packed(image.at(x, y) & 0xFFFFFF, 4);
    }
    return file;
}

// Three red pixels over three blue ones, run-length encoded, which stb_image cannot read.
inline std::string rle_bmp_file() {
    return bmp_header({3, 2}, 8, 1, 8, 8) + packed(0xFF0000, 4) + packed(0x0000FF, 4) +
           std::string("\3\1\0\0\3\0\0\1", 8);
}

}  // namespace dc
