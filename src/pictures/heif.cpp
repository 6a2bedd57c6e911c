#include "pictures/heif.h"

#include <algorithm>
#include <utility>
#include <vector>

namespace dc {
namespace {

struct HeifBox {
    std::string type;
    std::int64_t start = 0;  // of its content
    std::int64_t end = 0;
};

// Of 0 to 8 bytes. No file that can be decoded needs the upper half.
std::int64_t heif_number(ByteReader& reader, std::int64_t bytes) {
    reader.skip(std::max<std::int64_t>(bytes - 4, 0));
    return reader.number(static_cast<int>(std::min<std::int64_t>(bytes, 4)), std::endian::big);
}

// With `last`, it stops after the first box of that type.
std::vector<HeifBox> boxes_between(ByteReader& reader, std::int64_t start, std::int64_t end,
                                   std::string_view last = {}) {
    constexpr std::size_t kMaxBoxes = 10'000;
    std::vector<HeifBox> boxes;
    for (std::int64_t at = start; at < end && boxes.size() < kMaxBoxes; at = boxes.back().end) {
        reader.seek(at);
        std::int64_t length = heif_number(reader, 4);
        const std::string type = reader.text(4);
        if (length == 1) length = heif_number(reader, 8);
        boxes.push_back({type, reader.position(), length < 8 ? end : at + length});
        reader.seek(boxes.back().end);
        if (type == last) break;
    }
    return boxes;
}

// Leaves the reader at its content. Throws CutOff if there is none.
const HeifBox& enter_box(ByteReader& reader, const std::vector<HeifBox>& boxes, std::string_view type) {
    const auto found = std::ranges::find(boxes, type, &HeifBox::type);
    if (found == boxes.end()) throw CutOff();
    reader.seek(found->start);
    return *found;
}

// Reads the version and the flags that many boxes start with.
std::int64_t box_version(ByteReader& reader) {
    return heif_number(reader, 4) >> 24;
}

// Those of the main picture, not of its tiles, thumbnail or depth map.
std::vector<HeifBox> primary_properties(ByteReader& reader, const std::vector<HeifBox>& meta) {
    enter_box(reader, meta, "pitm");
    const std::int64_t primary = heif_number(reader, box_version(reader) == 0 ? 2 : 4);
    const HeifBox& outer = enter_box(reader, meta, "iprp");
    const std::vector<HeifBox> parts = boxes_between(reader, outer.start, outer.end);
    const HeifBox& list = enter_box(reader, parts, "ipco");
    const std::vector<HeifBox> all = boxes_between(reader, list.start, list.end);

    enter_box(reader, parts, "ipma");
    const std::int64_t flags = heif_number(reader, 4);
    const bool wide = (flags & 1) != 0;
    std::vector<HeifBox> properties;
    for (std::int64_t items = heif_number(reader, 4); items > 0 && properties.empty(); --items) {
        const std::int64_t item = heif_number(reader, flags >> 24 == 0 ? 2 : 4);
        for (int left = reader.byte(); left > 0; --left) {
            const std::int64_t index = wide ? heif_number(reader, 2) & 0x7FFF : reader.byte() & 0x7F;
            if (item == primary && index >= 1 && index <= std::ssize(all)) properties.push_back(all[index - 1]);
        }
    }
    return properties;
}

void read_heif_properties(ByteReader& reader, const std::vector<HeifBox>& meta, ImageInfo& info) {
    bool sideways = false;
    for (const HeifBox& box : primary_properties(reader, meta)) {
        reader.seek(box.start);
        if (box.type == "ispe") {
            box_version(reader);
            const std::int64_t width = heif_number(reader, 4);
            info.set_size(width, heif_number(reader, 4));
        } else if (box.type == "irot") {
            sideways = reader.byte() % 2 == 1;
        } else if (box.type == "colr" && reader.text(4) == "nclx") {
            // Its matrix and range concern YCbCr, which the decoder has turned into RGB.
            const auto primaries = static_cast<int>(heif_number(reader, 2));
            info.colour = encoding_of_codes(primaries, static_cast<int>(heif_number(reader, 2)));
        } else if (box.type == "colr") {
            info.add_to_profile(reader, box.start + 4, box.end);
        }
    }
    if (sideways) std::swap(info.size.width, info.size.height);
}

// Those of that type. An item of the type `mime` has a name, and then the type of its content.
std::vector<std::int64_t> items_of_type(ByteReader& reader, const std::vector<HeifBox>& meta, std::string_view type,
                                        std::string_view content = {}) {
    constexpr std::size_t kMaxItems = 4;
    constexpr std::int64_t kMaxEntryBytes = 256;
    const std::int64_t end = enter_box(reader, meta, "iinf").end;
    reader.skip(box_version(reader) == 0 ? 2 : 4);
    std::vector<std::int64_t> items;
    for (const HeifBox& entry : boxes_between(reader, reader.position(), end)) {
        reader.seek(entry.start);
        const std::int64_t item = heif_number(reader, box_version(reader) < 3 ? 2 : 4);
        reader.skip(2);
        const std::string rest =
            reader.text(static_cast<int>(std::clamp<std::int64_t>(entry.end - reader.position(), 0, kMaxEntryBytes)));
        if (rest.starts_with(type) && rest.find(content) != std::string::npos) items.push_back(item);
        if (items.size() == kMaxItems) break;
    }
    return items;
}

// Where the item's data lies in the file. Throws CutOff if that is not stated.
HeifBox locate_item(ByteReader& reader, const std::vector<HeifBox>& meta, std::int64_t wanted) {
    enter_box(reader, meta, "iloc");
    const std::int64_t version = box_version(reader);
    const std::int64_t widths = heif_number(reader, 2);  // of an offset, a length, a base and an index, 4 bits each
    const std::int64_t offset_bytes = widths >> 12;
    const std::int64_t length_bytes = widths >> 8 & 15;
    const std::int64_t index_bytes = version > 0 ? widths & 15 : 0;
    for (std::int64_t items = heif_number(reader, version < 2 ? 2 : 4); items > 0; --items) {
        const std::int64_t item = heif_number(reader, version < 2 ? 2 : 4);
        reader.skip(version > 0 ? 4 : 2);
        const std::int64_t base = heif_number(reader, widths >> 4 & 15);
        const std::int64_t extents = heif_number(reader, 2);
        if (item != wanted) {
            reader.skip(extents * (index_bytes + offset_bytes + length_bytes));
            continue;
        }
        reader.skip(index_bytes);
        const std::int64_t start = base + heif_number(reader, offset_bytes);
        return {.start = start, .end = start + heif_number(reader, length_bytes)};
    }
    throw CutOff();
}

void read_heif_metadata(ByteReader& reader, const std::vector<HeifBox>& meta, ImageInfo& info) {
    if (const std::vector<std::int64_t> items = items_of_type(reader, meta, "Exif"); !items.empty()) {
        const HeifBox exif = locate_item(reader, meta, items.front());
        reader.seek(exif.start);
        info.read_exif(reader, exif.start + 4 + heif_number(reader, 4), exif.end);
    }
    // A depth map or a gain map may have XMP of its own, beside the picture's.
    for (const std::int64_t item : items_of_type(reader, meta, "mime", "application/rdf+xml")) {
        const HeifBox xmp = locate_item(reader, meta, item);
        info.read_xmp(reader, xmp.start, xmp.end);
    }
}

}  // namespace

void probe_heif(ByteReader& reader, ImageInfo& info) {
    const std::vector<HeifBox> top = boxes_between(reader, 0, reader.size(), "mdat");
    try {
        const HeifBox& outer = enter_box(reader, top, "meta");
        const std::vector<HeifBox> meta = boxes_between(reader, outer.start + 4, outer.end);
        read_heif_properties(reader, meta, info);
        read_heif_metadata(reader, meta, info);
    } catch (const CutOff&) {  // NOLINT(bugprone-empty-catch): the decoder may still make sense of the file
    }
    // The EXIF orientation is only a copy: the turn is part of the format, and the decoder applies it.
    info.orientation = 1;
}

}  // namespace dc
