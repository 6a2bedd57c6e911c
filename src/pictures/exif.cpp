#include "pictures/exif.h"

#include <algorithm>

namespace dc {
namespace {

constexpr int kEntryBytes = 12;

// Explorer writes its fields in little-endian UTF-16, whatever the byte order of the file.
std::string windows_text(const TiffDirectory& directory, TiffTag tag) {
    const std::string bytes = directory.text(tag);
    std::u16string wide;
    for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
        wide += static_cast<char16_t>((bytes[at] & 0xFF) | (bytes[at + 1] & 0xFF) << 8);
    }
    return from_utf16(wide);
}

void read_first_directory(const TiffDirectory& first, Metadata& metadata) {
    metadata.offer_date(DateSource::exif_changed, parse_date(first.text(TiffTag::time_changed)));
    metadata.offer_title(TitleSource::title, windows_text(first, TiffTag::windows_title));
    metadata.offer_title(TitleSource::description, first.text(TiffTag::description));
    metadata.offer_title(TitleSource::comment, windows_text(first, TiffTag::windows_subject));
    metadata.offer_title(TitleSource::comment, windows_text(first, TiffTag::windows_comment));
    const std::optional<std::int64_t> stars = first.number(TiffTag::windows_rating);
    if (!metadata.rating && stars && *stars <= 5) metadata.rating = static_cast<int>(*stars);
}

void read_exif_dates(const TiffDirectory& details, Metadata& metadata) {
    metadata.offer_date(DateSource::exif_original, parse_date(details.text(TiffTag::time_taken)));
    // Many Android phones wrote this one date into every photo.
    const std::string digitized = details.text(TiffTag::time_digitized);
    if (!digitized.starts_with("2002:12:08 12:00:00"))
        metadata.offer_date(DateSource::exif_digitized, parse_date(digitized));
}

// The standard (DCF) has "uncalibrated" with the index R03. Some cameras write a colour space of 2 instead.
bool states_adobe_rgb(const TiffDirectory& details) {
    const std::optional<std::int64_t> space = details.number(TiffTag::colour_space);
    if (space == 1 || space == 2) return space == 2;
    const std::optional<TiffDirectory> rules = details.child(TiffTag::interoperability_directory);
    return rules && rules->text(TiffTag::interoperability_index).starts_with("R03");
}

}  // namespace

TiffDirectory::TiffDirectory(ByteReader& reader, std::int64_t start, std::int64_t end)
    : reader_(&reader), start_(start), end_(end) {
    reader.seek(start);
    const std::string mark = reader.text(2);
    if (mark != "II" && mark != "MM") throw CutOff();
    if (mark == "II") order_ = std::endian::little;
    enter(number_at(start + 4, 4));
}

void TiffDirectory::enter(std::int64_t offset) {
    directory_ = start_ + offset;
    const std::int64_t bytes = number_at(directory_, 2) * kEntryBytes;
    entries_ = reader_->text(static_cast<int>(std::min(bytes, end_ - directory_ - 2)));
    cut_off_ = std::ssize(entries_) < bytes;
}

std::int64_t TiffDirectory::number_at(std::int64_t position, int bytes) const {
    if (position + bytes > end_) throw CutOff();
    reader_->seek(position);
    return reader_->number(bytes, order_);
}

std::optional<TiffDirectory::Field> TiffDirectory::field(TiffTag tag) const {
    constexpr int kShortType = 3;
    constexpr int kLongType = 4;
    constexpr int kDirectoryType = 13;
    for (std::size_t at = 0; at + 2 <= entries_.size(); at += kEntryBytes) {
        const int first = entries_[at] & 0xFF;
        const int second = entries_[at + 1] & 0xFF;
        if ((order_ == std::endian::big ? first << 8 | second : second << 8 | first) != static_cast<int>(tag)) continue;
        const std::int64_t entry = directory_ + 2 + static_cast<std::int64_t>(at);
        const std::int64_t type = number_at(entry + 2, 2);
        const int value_bytes = type == kLongType || type == kDirectoryType ? 4 : type == kShortType ? 2 : 1;
        const std::int64_t bytes = number_at(entry + 4, 4) * value_bytes;
        // Values that fit are in the entry itself.
        const std::int64_t values = bytes <= 4 ? entry + 8 : start_ + number_at(entry + 8, 4);
        return Field{values, values + bytes, value_bytes};
    }
    if (cut_off_) throw CutOff();
    return std::nullopt;
}

std::optional<std::int64_t> TiffDirectory::number(TiffTag tag) const {
    const std::optional<Field> found = field(tag);
    if (!found || found->value_bytes == 1 || found->start == found->end) return std::nullopt;
    return number_at(found->end - found->value_bytes, found->value_bytes);
}

std::string TiffDirectory::text(TiffTag tag) const {
    constexpr std::int64_t kMaxBytes = 4096;
    const std::optional<Field> found = field(tag);
    if (!found || found->end > std::min(end_, reader_->size())) return {};
    reader_->seek(found->start);
    return reader_->text(static_cast<int>(std::min(found->end - found->start, kMaxBytes)));
}

std::optional<TiffDirectory> TiffDirectory::child(TiffTag tag) const {
    const std::optional<std::int64_t> offset = number(tag);
    if (!offset) return std::nullopt;
    TiffDirectory other = *this;
    other.enter(*offset);
    return other;
}

Exif parse_exif(ByteReader& reader, std::int64_t start, std::int64_t end, Metadata& metadata) {
    Exif exif;
    try {
        // JPEG puts this before the data, and some programs copy it into PNG and WebP.
        reader.seek(start);
        if (reader.text(6).starts_with("Exif")) start += 6;
        const TiffDirectory first(reader, start, end);
        const std::int64_t turn = first.number(TiffTag::orientation).value_or(1);
        if (turn >= 1 && turn <= 8) exif.orientation = static_cast<int>(turn);

        read_first_directory(first, metadata);
        const TiffDirectory details = first.child(TiffTag::exif_directory).value_or(first);
        read_exif_dates(details, metadata);
        exif.adobe_rgb = states_adobe_rgb(details);
    } catch (const CutOff&) {
        return exif;
    }
    return exif;
}

}  // namespace dc
