// A picture is scaled as it is stored, and only the small result is converted to sRGB, turned upright and laid on its
// ground.
#include "pictures/fit.h"

#include <stb/stb_image_resize.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <new>
#include <string_view>

#include "pictures/colour_profile.h"
#include "pictures/shape.h"

namespace dc {
namespace {

// Behind what is transparent: a grey on which both black and white artwork show.
constexpr Pixel kGround = rgb(118, 121, 126);
// The backdrop of a whole picture keeps this many samples along the canvas's shorter side, and this share of its
// brightness.
constexpr int kBackdropSamples = 10;
constexpr int kBackdropPercent = 62;
// The share of what Crop::keep_top cuts that comes off the top.
constexpr double kTopShare = 0.2;

enum class Layout { grey = 1, grey_alpha, rgb, rgba, pixel, cmyk };

// Rows that are held elsewhere.
struct Rows {
    const std::uint8_t* bytes = nullptr;
    Size size;
    std::size_t stride = 0;
    Layout layout = Layout::pixel;
    int orientation = 1;
    std::string_view profile;
    bool keeps_colours = false;  // what is transparent is not laid on the ground

    int channels() const { return std::min(static_cast<int>(layout), 4); }
    Size turned(Size extent) const { return orientation >= 5 ? Size{extent.height, extent.width} : extent; }
    Rows part(Rect area) const {
        return {bytes + stride * area.y + area.x * channels(), area.size(), stride, layout, orientation, profile};
    }
};

Rows rows_of(const Raster& raster) {
    const Layout layout = raster.cmyk ? Layout::cmyk : static_cast<Layout>(raster.channels);
    return {raster.bytes.get(), raster.size, raster.stride(), layout, raster.orientation, raster.profile};
}

// Whether the upright picture starts from the stored rows' right-hand end, and from their last row.
bool starts_from_right(int turn) {
    return turn == 2 || turn == 3 || turn == 7 || turn == 8;
}

bool starts_from_bottom(int turn) {
    return turn == 3 || turn == 4 || turn == 6 || turn == 7;
}

Rows rows_of(const Image& image) {
    return {reinterpret_cast<const std::uint8_t*>(image.pixels.data()), image.size(), image.width * sizeof(Pixel)};
}

Pixel over_ground(int r, int g, int b, int alpha) {
    const auto blend = [alpha](int level, int ground) { return (level * alpha + ground * (255 - alpha) + 127) / 255; };
    return rgb(blend(r, red(kGround)), blend(g, green(kGround)), blend(b, blue(kGround)));
}

Pixel read_pixel(const std::uint8_t* at, Layout layout) {
    switch (layout) {
        case Layout::grey:
            return rgb(at[0], at[0], at[0]);
        case Layout::grey_alpha:
            return over_ground(at[0], at[0], at[0], at[1]);
        case Layout::rgb:
            return rgb(at[0], at[1], at[2]);
        case Layout::rgba:
            return over_ground(at[0], at[1], at[2], at[3]);
        case Layout::pixel:
        case Layout::cmyk:  // converted by now
            break;
    }
    return rgb(at[2], at[1], at[0]);
}

Image upright_image(const Rows& rows) {
    const int turn = rows.orientation;
    const bool from_right = starts_from_right(turn);
    const bool from_bottom = starts_from_bottom(turn);
    const Rows first = rows.part({from_right ? rows.size.width - 1 : 0, from_bottom ? rows.size.height - 1 : 0, 1, 1});
    std::ptrdiff_t across = from_right ? -rows.channels() : rows.channels();
    std::ptrdiff_t down = (from_bottom ? -1 : 1) * static_cast<std::ptrdiff_t>(rows.stride);
    if (turn >= 5) std::swap(across, down);

    Layout layout = rows.layout;
    if (rows.keeps_colours && layout == Layout::rgba) layout = Layout::rgb;
    if (rows.keeps_colours && layout == Layout::grey_alpha) layout = Layout::grey;
    Image image(rows.turned(rows.size));
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) image.at(x, y) = read_pixel(first.bytes + y * down + x * across, layout);
    }
    return image;
}

// Scales all of `rows` but the margins.
Image scale_rows(const Rows& rows, Size size, stbir_filter filter, Margins margins = {}) {
    const bool in_srgb = rows.profile.empty() && rows.layout != Layout::cmyk;
    if (size == rows.size && in_srgb) return upright_image(rows);
    Raster scaled = Raster::allocate(size.width, size.height, rows.channels());
    scaled.orientation = rows.orientation;
    scaled.cmyk = rows.layout == Layout::cmyk;
    scaled.profile = rows.profile;
    const bool has_alpha = rows.layout == Layout::grey_alpha || rows.layout == Layout::rgba;
    const auto share = [](double part, int whole) { return static_cast<float>(part / whole); };
    // Averaging needs linear light, but there an enlarging filter's overshoot would show as dark rims.
    const bool shrinking = size.area() < rows.size.area() && !scaled.cmyk;
    if (size == rows.size) {
        for (int y = 0; y < size.height; ++y) std::copy_n(rows.bytes + rows.stride * y, scaled.stride(), scaled.row(y));
    } else if (stbir_resize_region(
                   rows.bytes, rows.size.width, rows.size.height, static_cast<int>(rows.stride), scaled.bytes.get(),
                   size.width, size.height, 0, STBIR_TYPE_UINT8, rows.channels(),
                   has_alpha ? rows.channels() - 1 : STBIR_ALPHA_CHANNEL_NONE, 0, STBIR_EDGE_CLAMP, STBIR_EDGE_CLAMP,
                   filter, filter, shrinking ? STBIR_COLORSPACE_SRGB : STBIR_COLORSPACE_LINEAR, nullptr,
                   share(margins.left, rows.size.width), share(margins.top, rows.size.height),
                   1 - share(margins.right, rows.size.width), 1 - share(margins.bottom, rows.size.height)) == 0) {
        throw std::bad_alloc();
    }
    if (!in_srgb) scaled = to_srgb(std::move(scaled));
    Rows result = rows_of(scaled);
    if (in_srgb) result.layout = rows.layout;
    result.keeps_colours = rows.keeps_colours;
    return upright_image(result);
}

Image fill_with(const Rows& rows, Size canvas, stbir_filter filter) {
    const Size size = rows.turned(canvas);
    const double scale = std::max(1.0 * size.width / rows.size.width, 1.0 * size.height / rows.size.height);
    // Whole pixels are cropped by leaving them out. Only where they are enlarged does the fraction matter.
    const auto kept = [scale](int wanted, int have) {
        if (scale <= 1) return std::clamp(static_cast<int>(std::lround(wanted / scale)), 1, have);
        return have - 2 * std::max(static_cast<int>((have - wanted / scale) / 2), 0);
    };
    const auto margin = [scale](int wanted, int have) {
        return scale <= 1 ? 0.0 : std::max((have - wanted / scale) / 2, 0.0);
    };
    const Size part{kept(size.width, rows.size.width), kept(size.height, rows.size.height)};
    const Rect area{(rows.size.width - part.width) / 2, (rows.size.height - part.height) / 2, part.width, part.height};
    const double beside = margin(size.width, part.width);
    const double above = margin(size.height, part.height);
    return scale_rows(rows.part(area), size, filter, {beside, above, beside, above});
}

// Down to a few samples and up again through a B-spline, which is close to a wide Gaussian blur.
Image blurred_backdrop(const Image& picture, Size canvas) {
    const int shorter = std::min(canvas.width, canvas.height);
    const Size coarse{canvas.width * kBackdropSamples / shorter, canvas.height * kBackdropSamples / shorter};
    Image samples = fill_with(rows_of(picture), coarse, STBIR_FILTER_CUBICBSPLINE);
    const auto dim = [](int level) { return level * kBackdropPercent / 100; };
    for (Pixel& pixel : samples.pixels) pixel = rgb(dim(red(pixel)), dim(green(pixel)), dim(blue(pixel)));
    return scale_rows(rows_of(samples), canvas, STBIR_FILTER_CUBICBSPLINE);
}

Image fit_rows(const Rows& rows, Size canvas, Crop crop, Margins margins = {}) {
    // With margins it has been cropped already.
    if (crop != Crop::none && margins != Margins{})
        return scale_rows(rows, rows.turned(canvas), STBIR_FILTER_CATMULLROM, margins);
    if (crop == Crop::keep_top) {
        // Only the height: what is left of the width, or of a pixel, is cropped about the centre.
        const Rect part = visible_part(rows.size, rows.orientation, canvas, crop);
        const bool taller = rows.turned(part.size()).height < rows.turned(rows.size).height;
        return fill_with(taller ? rows.part(part) : rows, canvas, STBIR_FILTER_CATMULLROM);
    }
    const auto in_eighths = [](double pixels) { return static_cast<int>(std::lround(8 * pixels)); };
    const Size shape{in_eighths(rows.size.width - margins.left - margins.right),
                     in_eighths(rows.size.height - margins.top - margins.bottom)};
    const Size inner = scaled_within(rows.turned(shape), canvas);
    const bool within_rounding = inner.width + inner.height + 1 >= canvas.width + canvas.height;
    if (within_rounding && margins != Margins{}) return fit_rows(rows, canvas, Crop::centred, margins);
    if (crop == Crop::centred || within_rounding) return fill_with(rows, canvas, STBIR_FILTER_CATMULLROM);
    const Image picture = scale_rows(rows, rows.turned(inner), STBIR_FILTER_CATMULLROM, margins);
    Image result = blurred_backdrop(picture, canvas);
    paste(result, picture, (canvas.width - inner.width) / 2, (canvas.height - inner.height) / 2);
    return result;
}

constexpr int kBackgroundSamples = 256;  // each way
constexpr double kLeastBackground = 0.1;

int alpha_at(const Raster& picture, int x, int y) {
    return picture.row(y)[(x + 1) * picture.channels - 1];
}

// The share of the picture that is transparent and joined to its border.
double background_share(const Raster& picture) {
    constexpr int kSide = kBackgroundSamples;
    const auto sample = [](int index, int length) { return index * (length - 1) / (kSide - 1); };
    std::vector<bool> visited(std::size_t{kSide} * kSide);
    std::vector<std::array<int, 2>> open;
    for (int i = 0; i < kSide; ++i) open.insert(open.end(), {{i, 0}, {i, kSide - 1}, {0, i}, {kSide - 1, i}});
    int count = 0;
    while (!open.empty()) {
        const auto [x, y] = open.back();
        open.pop_back();
        if (std::min(x, y) < 0 || std::max(x, y) >= kSide || visited[y * kSide + x]) continue;
        visited[y * kSide + x] = true;
        if (alpha_at(picture, sample(x, picture.size.width), sample(y, picture.size.height)) >= kSolidCover) continue;
        ++count;
        open.insert(open.end(), {{x - 1, y}, {x + 1, y}, {x, y - 1}, {x, y + 1}});
    }
    return 1.0 * count / (kSide * kSide);
}

// With a pixel to spare on each side, where the outline fades. Empty if all is transparent.
Rect opaque_part(const Raster& picture) {
    Size low = picture.size;
    Size high;
    for (int y = 0; y < picture.size.height; ++y) {
        for (int x = 0; x < picture.size.width; ++x) {
            if (alpha_at(picture, x, y) < kSolidCover) continue;
            low = {std::min(low.width, x - 1), std::min(low.height, y - 1)};
            high = {std::max(high.width, x + 2), y + 2};
        }
    }
    return intersection({low.width, low.height, high.width - low.width, high.height - low.height},
                        {0, 0, picture.size.width, picture.size.height});
}

Image scale_alpha(const Raster& picture, Rect part, Size size) {
    Raster alpha = Raster::allocate(part.width, part.height, 1);
    alpha.orientation = picture.orientation;
    for (int y = 0; y < part.height; ++y) {
        for (int x = 0; x < part.width; ++x)
            alpha.row(y)[x] = static_cast<std::uint8_t>(alpha_at(picture, part.x + x, part.y + y));
    }
    return scale_rows(rows_of(alpha), size, STBIR_FILTER_CUBICBSPLINE);
}

}  // namespace

std::optional<Picture> fit_logo(const Raster& picture, Size canvas) {
    if (!picture.has_alpha() || background_share(picture) < kLeastBackground) return std::nullopt;
    const Rect part = opaque_part(picture);
    if (part.empty()) return std::nullopt;
    const Rows rows = rows_of(picture).part(part);
    const Size inner = scaled_within(rows.turned(rows.size), canvas);
    const auto centred = [&](const Image& image) {
        return crop(
            image, {(inner.width - canvas.width) / 2, (inner.height - canvas.height) / 2, canvas.width, canvas.height});
    };
    const auto shape = std::make_shared<const Image>(centred(scale_alpha(picture, part, rows.turned(inner))));
    if (solid_bounds(*shape).empty()) return std::nullopt;

    Rows colours = rows;
    colours.keeps_colours = true;
    Image image = centred(scale_rows(colours, rows.turned(inner), STBIR_FILTER_CATMULLROM));
    spread_colours(image, *shape);
    return Picture{.image = std::make_shared<const Image>(std::move(image)), .shape = shape, .is_logo = true};
}

Image fit_picture(const Image& picture, Size canvas, Crop crop) {
    return fit_rows(rows_of(picture), canvas, crop);
}

Image fit_picture(const Raster& picture, Size canvas, Crop crop) {
    return fit_rows(rows_of(picture), canvas, crop, picture.margins);
}

Rect visible_part(Size stored, int orientation, Size canvas, Crop crop) {
    if (crop == Crop::none) return {0, 0, stored.width, stored.height};
    const bool sideways = orientation >= 5;
    const Size kept = scaled_within(sideways ? Size{canvas.height, canvas.width} : canvas, stored);
    // The upright picture's top is at either end of the stored columns, or of the stored rows.
    const bool top_at_end = sideways ? starts_from_right(orientation) : starts_from_bottom(orientation);
    const auto before = [&](int spare, bool is_height) {
        if (!is_height || crop == Crop::centred) return spare / 2;
        const auto above = static_cast<int>(spare * kTopShare);
        return top_at_end ? spare - above : above;
    };
    return {before(stored.width - kept.width, sideways), before(stored.height - kept.height, !sideways), kept.width,
            kept.height};
}

Size scaled_within(Size size, Size bounds) {
    const double scale = std::min(1.0 * bounds.width / size.width, 1.0 * bounds.height / size.height);
    const auto side = [scale](int length) { return std::max(static_cast<int>(std::lround(length * scale)), 1); };
    return {side(size.width), side(size.height)};
}

}  // namespace dc
