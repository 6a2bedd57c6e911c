#include "pictures/jpeg.h"

#include <algorithm>
#include <array>
#include <cstdio>
#include <limits>
#include <new>
#include <stdexcept>
#include <string>
#include <vector>

// jpeglib.h needs <cstdio> before it.
#include <jerror.h>
#include <jpeglib.h>

#include "pictures/byte_reader.h"

namespace dc {
namespace {

// On x86-64 all C code has unwind tables, so an exception can pass through the library as a longjmp would.
[[noreturn]] void throw_jpeg_error(j_common_ptr state) {
    if (state->err->msg_code == JERR_OUT_OF_MEMORY) throw std::bad_alloc();
    std::array<char, JMSG_LENGTH_MAX> text{};
    state->err->format_message(state, text.data());
    throw std::runtime_error("the JPEG is damaged, or of a kind that cannot be read (" + std::string(text.data()) +
                             ")");
}

class JpegReader {
public:
    JpegReader(std::istream& file, std::int64_t unmarked_end)
        : file_(file), left_(unmarked_end > 0 ? unmarked_end : std::numeric_limits<std::int64_t>::max()) {
        state.err = jpeg_std_error(&errors_);
        errors_.error_exit = throw_jpeg_error;
        errors_.emit_message = throw_if_pixels_are_lost;
        jpeg_create_decompress(&state);
        state.client_data = this;
        state.src = &source_;
    }
    JpegReader(const JpegReader&) = delete;
    JpegReader& operator=(const JpegReader&) = delete;
    ~JpegReader() { jpeg_destroy_decompress(&state); }

    jpeg_decompress_struct state{};

private:
    // After these warnings the library would go on, and paint the rest of the picture grey or as noise.
    static void throw_if_pixels_are_lost(j_common_ptr state, int level) {
        const int code = state->err->msg_code;
        if (level >= 0 || (code != JWRN_HIT_MARKER && code != JWRN_HUFF_BAD_CODE && code != JWRN_MUST_RESYNC)) return;
        if (static_cast<JpegReader*>(state->client_data)->end_supplied_) throw CutOff();
        throw_jpeg_error(state);
    }

    // Supplies the end marker that a file lacks. The library warns if it meets that before the last pixel.
    static boolean fill(j_decompress_ptr state) {
        JpegReader& self = *static_cast<JpegReader*>(state->client_data);
        const std::int64_t wanted = std::min<std::int64_t>(std::ssize(self.buffer_), self.left_);
        std::int64_t count = self.file_.read(self.buffer_.data(), wanted).gcount();
        self.left_ -= count;
        if (count == 0) {
            if (self.end_supplied_) throw CutOff();
            self.end_supplied_ = true;
            self.buffer_[count++] = '\xFF';
            self.buffer_[count++] = static_cast<char>(JPEG_EOI);
        }
        self.source_.next_input_byte = reinterpret_cast<const JOCTET*>(self.buffer_.data());
        self.source_.bytes_in_buffer = count;
        return TRUE;
    }

    static void skip(j_decompress_ptr state, long count) {
        jpeg_source_mgr& source = *state->src;
        auto left = static_cast<std::size_t>(std::max(count, 0L));
        for (; left > source.bytes_in_buffer; fill(state)) left -= source.bytes_in_buffer;
        source.next_input_byte += left;
        source.bytes_in_buffer -= left;
    }

    static void do_nothing(j_decompress_ptr /*state*/) {}

    std::istream& file_;
    std::int64_t left_;  // bytes that may still be read
    bool end_supplied_ = false;
    std::vector<char> buffer_ = std::vector<char>(1 << 16);
    jpeg_error_mgr errors_{};
    jpeg_source_mgr source_{nullptr, 0, do_nothing, fill, skip, jpeg_resync_to_restart, do_nothing};
};

}  // namespace

Raster decode_jpeg(std::istream& file, Rect part, int eighths, std::int64_t unmarked_end) {
    JpegReader reader(file, unmarked_end);
    jpeg_decompress_struct& state = reader.state;
    jpeg_read_header(&state, TRUE);
    // Arithmetic coding may leave off its last bytes, so a file that is cut off cannot be told from a whole one.
    if (unmarked_end > 0 && state.arith_code != FALSE) throw CutOff();
    state.scale_num = eighths;
    state.scale_denom = 8;
    jpeg_start_decompress(&state);

    const int channels = state.output_components;
    const Rect whole{0, 0, static_cast<int>(state.output_width), static_cast<int>(state.output_height)};
    const int left = part.x * eighths / 8;
    const int top = part.y * eighths / 8;
    const Rect kept = intersection(
        whole, {left, top, (part.right() * eighths + 7) / 8 - left, (part.bottom() * eighths + 7) / 8 - top});
    Raster raster = Raster::allocate(kept.width, kept.height, channels);
    const double scale = eighths / 8.0;
    raster.margins = {part.x * scale - left, part.y * scale - top, std::max(kept.right() - part.right() * scale, 0.0),
                      std::max(kept.bottom() - part.bottom() * scale, 0.0)};
    raster.cmyk = state.out_color_space == JCS_CMYK;
    std::vector<JSAMPLE> line(static_cast<std::size_t>(whole.width) * channels);
    const int rows_to_read = unmarked_end > 0 ? whole.height : kept.bottom();
    for (int y = 0; y < rows_to_read; ++y) {
        JSAMPROW row = line.data();
        jpeg_read_scanlines(&state, &row, 1);
        if (y >= kept.y && y < kept.bottom())
            std::copy_n(row + kept.x * channels, raster.stride(), raster.row(y - kept.y));
    }
    // Adobe's programs, and all that follow them, store 255 for no ink.
    if (raster.cmyk && state.saw_Adobe_marker != FALSE) {
        std::for_each(raster.row(0), raster.row(kept.height), [](std::uint8_t& ink) { ink = 255 - ink; });
    }
    return raster;
}

}  // namespace dc
