// Pango shapes the text, and takes the letters that the font lacks from other fonts.
#include "platform/text_renderer.h"

#include <pango/pangocairo.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <ctime>
#include <memory>
#include <mutex>

namespace dc {
namespace {

template <typename Object, typename Free>
auto owned(Object* object, Free free) {
    return std::unique_ptr<Object, Free>(object, free);
}

}  // namespace

Image render_text(const std::string& text, int height, int max_width, FontWeight weight) {
    // Finding the fonts is slow, so all threads share one map of them, and take turns.
    static std::mutex mutex;
    const std::lock_guard lock(mutex);
    static PangoFontMap* const fonts = pango_cairo_font_map_new();
    const auto context = owned(pango_font_map_create_context(fonts), g_object_unref);
    const auto options = owned(cairo_font_options_create(), cairo_font_options_destroy);
    cairo_font_options_set_antialias(options.get(), CAIRO_ANTIALIAS_GRAY);
    pango_cairo_context_set_font_options(context.get(), options.get());

    const auto font = owned(pango_font_description_from_string(weight == FontWeight::bold ? "Sans Bold" : "Sans"),
                            pango_font_description_free);
    pango_font_description_set_absolute_size(font.get(), height * PANGO_SCALE);
    const auto layout = owned(pango_layout_new(context.get()), g_object_unref);
    pango_layout_set_font_description(layout.get(), font.get());
    pango_layout_set_single_paragraph_mode(layout.get(), TRUE);
    pango_layout_set_ellipsize(layout.get(), PANGO_ELLIPSIZE_END);
    pango_layout_set_width(layout.get(), std::max(max_width, 0) * PANGO_SCALE);
    pango_layout_set_text(layout.get(), owned(g_utf8_make_valid(text.c_str(), -1), g_free).get(), -1);
    PangoRectangle box{};
    pango_layout_get_pixel_extents(layout.get(), nullptr, &box);
    const Size size{std::min(box.width, max_width), box.height};
    if (size.width <= 0 || size.height <= 0) return {};

    Image image(size);
    {
        const auto surface =
            owned(cairo_image_surface_create_for_data(reinterpret_cast<unsigned char*>(image.pixels.data()),
                                                      CAIRO_FORMAT_ARGB32, size.width, size.height, size.width * 4),
                  cairo_surface_destroy);
        const auto pen = owned(cairo_create(surface.get()), cairo_destroy);
        cairo_set_source_rgb(pen.get(), 1, 1, 1);
        cairo_move_to(pen.get(), -box.x, -box.y);
        pango_cairo_show_layout(pen.get(), layout.get());
    }
    return image;
}

bool uses_japanese() {
    return false;
}

std::string format_date(std::chrono::year_month_day date) {
    std::array<char, 32> text{};
    std::snprintf(text.data(), text.size(), "%04d-%02u-%02u", static_cast<int>(date.year()),
                  static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()));
    return text.data();
}

bool uses_twelve_hours() {
    return false;
}

std::chrono::local_seconds to_local_time(std::chrono::sys_seconds time) {
    const std::time_t moment = time.time_since_epoch().count();
    std::tm parts{};
    tzset();  // the time zone may have changed
    localtime_r(&moment, &parts);
    return std::chrono::local_seconds(std::chrono::seconds(moment + parts.tm_gmtoff));
}

}  // namespace dc

// The sanitizers call these. Fontconfig keeps offsets in place of pointers, so its caches look like leaks, and Pango's
// own threads lock in a way that cannot be seen. Mesa 25 loses 48 bytes with about every context.
// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming,misc-use-internal-linkage)
extern "C" const char* __lsan_default_suppressions() {
    return "leak:libfontconfig.so\nleak:libgallium";
}

extern "C" const char* __lsan_default_options() {
    return "print_suppressions=0";
}

extern "C" const char* __tsan_default_suppressions() {
    return "race:libfontconfig.so\nrace:libglib-2.0.so\nrace:libpango";
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming,misc-use-internal-linkage)
