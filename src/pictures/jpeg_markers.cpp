#include "pictures/jpeg_markers.h"

#include <algorithm>
#include <bitset>
#include <map>
#include <utility>

namespace dc {
namespace {

constexpr int kStartOfImage = 0xD8;
constexpr int kEndOfImage = 0xD9;
constexpr int kStartOfScan = 0xDA;
constexpr int kApp1 = 0xE1;
constexpr int kApp2 = 0xE2;

// Not a stuffed zero or a restart marker, which lie within compressed data.
bool is_segment_marker(int marker) {
    return marker > 1 && (marker < 0xD0 || marker > 0xD7) && marker != 0xFF;
}

int next_jpeg_marker(ByteReader& reader) {
    for (int before = 0;;) {
        const int marker = reader.byte();
        if (std::exchange(before, marker) == 0xFF && is_segment_marker(marker) && marker != kStartOfImage)
            return marker;
    }
}

// Reads through the last scan, and gives ImageInfo::unmarked_end. Panoramas from some phones stop without an end
// marker, or run straight on into a video.
std::int64_t find_unmarked_end(ByteReader& reader) {
    std::int64_t end = reader.position();
    for (int before = 0; reader.position() < reader.size();) {
        const int value = reader.byte();
        if (before == 0xFF && is_segment_marker(value)) return value == kEndOfImage ? 0 : reader.position() - 2;
        if (value != 0 || before == 0xFF) end = reader.position();
        before = value;
    }
    // A download that stopped leaves zeros to the end of the file, and those would decode as pixels.
    constexpr int kMaxFinalZeros = 2;
    return reader.size() - end > kMaxFinalZeros ? end : reader.size();
}

// Follows which coefficients of each component the scans have given in full.
class JpegFrame {
public:
    bool is_stated() const { return !complete_.empty(); }
    bool is_progressive() const { return progressive_; }

    void read_header(ByteReader& reader, int marker, ImageInfo& info) {
        if (is_stated()) throw std::runtime_error("the JPEG is damaged: it states its size twice");
        progressive_ = (marker & 3) == 2;
        reader.skip(1);
        const std::int64_t height = reader.number(2, std::endian::big);
        info.set_size(reader.number(2, std::endian::big), height);
        int samples = 0;
        int finest = 1;
        for (int left = reader.byte(); left > 0; --left) {
            complete_[reader.byte()] = {};
            const int sampling = reader.byte();
            reader.skip(1);
            samples += (sampling >> 4) * (sampling & 15);
            finest = std::max(finest, (sampling >> 4) * (sampling & 15));
        }
        // Two bytes for each sample's coefficient.
        info.bytes_a_pixel = 2.0 * samples / finest;
    }

    // True if the picture is complete with this scan.
    bool read_scan_header(ByteReader& reader) {
        const std::string components = reader.text(2 * reader.byte());
        const int first = reader.byte();
        const int last = reader.byte();
        const bool to_lowest_bit = (reader.byte() & 15) == 0;
        std::bitset<64> given;
        for (int i = 0; i < 64; ++i) given[i] = !progressive_ || (to_lowest_bit && i >= first && i <= last);
        for (std::size_t at = 0; at < components.size(); at += 2) {
            if (const auto found = complete_.find(components[at] & 0xFF); found != complete_.end())
                found->second |= given;
        }
        return is_stated() && std::ranges::all_of(complete_, [](const auto& entry) { return entry.second.all(); });
    }

private:
    bool progressive_ = false;
    std::map<int, std::bitset<64>> complete_;  // by component
};

}  // namespace

void probe_jpeg(ByteReader& reader, ImageInfo& info) {
    using namespace std::string_view_literals;
    constexpr std::string_view kXmpMark = "http://ns.adobe.com/xap/1.0/\0"sv;
    // Encoders write about ten. Each costs a pass over the whole picture, however short it is.
    constexpr int kMaxScans = 200;
    JpegFrame frame;
    bool exif_seen = false;
    bool xmp_seen = false;
    int scans = 0;
    std::map<int, std::pair<std::int64_t, std::int64_t>> profile_parts;
    for (int marker = next_jpeg_marker(reader); marker != kEndOfImage; marker = next_jpeg_marker(reader)) {
        const std::int64_t start = reader.position() + 2;
        const std::int64_t end = start + std::max<std::int64_t>(reader.number(2, std::endian::big) - 2, 0);
        if (marker >= 0xC0 && marker <= 0xCF && marker != 0xC4 && marker != 0xC8 && marker != 0xCC) {
            frame.read_header(reader, marker, info);
        } else if (marker == kApp1) {
            const std::string mark = reader.text(kXmpMark.size());
            if (mark.starts_with("Exif") && !std::exchange(exif_seen, true)) info.read_exif(reader, start, end);
            if (mark == kXmpMark && !std::exchange(xmp_seen, true))
                info.read_xmp(reader, start + std::ssize(mark), end);
        } else if (marker == kApp2 && reader.text(12) == "ICC_PROFILE\0"sv) {
            profile_parts[reader.byte()] = {start + 14, end};
        } else if (marker == kStartOfScan) {
            if (++scans == 1) info.pixels_at = start;
            if (info.depth == ProbeDepth::header) return;
            if (scans > kMaxScans) throw std::runtime_error("the JPEG is damaged: it has too many scans");
            if (frame.read_scan_header(reader)) {
                // A picture that comes in one scan needs no coefficients kept.
                if (scans == 1 && !frame.is_progressive()) info.bytes_a_pixel = 0;
                reader.seek(end);
                info.unmarked_end = find_unmarked_end(reader);
                break;
            }
        }
        reader.seek(end);
    }
    if (scans == 0 || !frame.is_stated())
        throw std::runtime_error("the JPEG is damaged: it ends before its first pixel");
    for (const auto& [number, part] : profile_parts) info.add_to_profile(reader, part.first, part.second);
}

}  // namespace dc
