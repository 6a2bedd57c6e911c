#include "base/path.h"
#include "pictures/load.h"
#include "support/catch.h"
#include "support/sample_pictures.h"
#include "support/scratch_folder.h"

using namespace dc;

#ifdef _WIN32
TEST_CASE("Windows decodes RLE BMP and TIFF, and the orientation is applied once") {
    const ScratchFolder folder;
    const auto load = [file = folder.path() / to_path("画像")](const std::string& bytes) {
        write_bytes(file, bytes);
        return load_picture(file, probe_picture(file, ProbeDepth::whole).upright_size(), Crop::centred);
    };
    Image stripes({3, 2}, rgb(0, 0, 255));
    paste(stripes, Image({3, 1}, rgb(255, 0, 0)), 0, 0);
    CHECK(load(rle_bmp_file()) == stripes);

    const Image image = speckled_image({5, 3});
    for (const std::endian order : {std::endian::little, std::endian::big}) {
        CHECK(load(tiff_file(image, 1, order)) == image);
        const Image turned = load(tiff_file(image, 6, order));
        REQUIRE(turned.size() == Size{3, 5});
        CHECK(turned.at(2, 0) == image.at(0, 0));
        CHECK(turned.at(0, 4) == image.at(4, 2));
    }
    CHECK_THROWS_WITH(load("\xFF\x0A and no more"), ContainsSubstring("画像: the picture is damaged"));
}
#else
TEST_CASE("without the system's decoders, a TIFF is refused by name") {
    const ScratchFolder folder;
    const std::filesystem::path file = folder.path() / "scan.tif";
    write_bytes(file, tiff_file(speckled_image({5, 3}), 1, std::endian::little));
    CHECK_THROWS_WITH(load_picture(file, {5, 3}, Crop::centred), ContainsSubstring("scan.tif"));
}
#endif
