#include "sources/photo_info.h"

#include <algorithm>
#include <fstream>

#include "pictures/load.h"
#include "pictures/takeout.h"
#include "pictures/xmp.h"
#include "platform/text_renderer.h"

namespace dc {
namespace {

std::string start_of_file(const std::filesystem::path& file, int limit) {
    std::ifstream stream(extended_path(file), std::ios::binary | std::ios::ate);
    std::string bytes(std::clamp<std::int64_t>(stream.tellg(), 0, limit), '\0');
    bytes.resize(stream.seekg(0).read(bytes.data(), std::ssize(bytes)).gcount());
    return bytes;
}

// Programs that write a sidecar leave the photo alone, so the sidecar has the owner's later word.
void read_xmp_sidecar(const std::filesystem::path& sidecar, Metadata& metadata) {
    Metadata later;
    read_xmp(start_of_file(sidecar, kMaxXmpBytes), later);
    if (later.date_source == DateSource::xmp_original) metadata.date_source = DateSource::none;
    if (!later.title.empty()) metadata.title_source = TitleSource::none;
    metadata.offer_date(later.date_source, later.taken);
    metadata.offer_title(later.title_source, later.title);
    if (later.rating) metadata.rating = later.rating;
}

void read_takeout_sidecar(const std::filesystem::path& sidecar, PhotoInfo& photo) {
    const TakeoutRecord record = parse_takeout(start_of_file(sidecar, kMaxTakeoutBytes));
    if (record.taken) photo.metadata.offer_date(DateSource::takeout, to_local_time(*record.taken));
    photo.metadata.offer_title(TitleSource::takeout, record.description);
    photo.put_away = record.put_away;
}

// Only its digits and separators matter, and not every name can be turned into UTF-8.
std::string ascii_of(const FileName& name) {
    std::string text;
    for (const auto letter : name) text += (letter & ~0x7F) == 0 ? static_cast<char>(letter) : '?';
    return text;
}

}  // namespace

PhotoInfo read_photo_info(const std::filesystem::path& file, const HasFile& has_sidecar) {
    const ImageInfo info = probe_picture(file, ProbeDepth::header);
    check_decoder_exists(file, info);
    PhotoInfo photo{.size = info.upright_size(),
                    .metadata = info.metadata,
                    .pixels_at = info.pixels_at,
                    .needs_system_decoder = info.codec == Codec::system};
    if (info.metadata.date_source <= DateSource::exif_digitized) photo.exposed = info.metadata.taken;
    const FileName name = file.filename().native();
    photo.put_away = is_put_away_folder(file.parent_path());  // a sidecar knows better, if there is one
    if (has_sidecar) {
        if (const auto xmp = find_xmp_sidecar(name, has_sidecar))
            read_xmp_sidecar(file.parent_path() / *xmp, photo.metadata);
        if (const auto json = find_takeout_sidecar(name, has_sidecar))
            read_takeout_sidecar(file.parent_path() / *json, photo);
    }
    photo.metadata.offer_date(DateSource::file_name, date_in_name(ascii_of(name)));
    return photo;
}

HasFile files_in(const std::filesystem::path& folder) {
    return [folder](const FileName& name) {
        const std::optional<FolderEntry> entry = entry_of(folder / name);
        return entry && entry->kind == FolderEntry::Kind::file;
    };
}

}  // namespace dc
