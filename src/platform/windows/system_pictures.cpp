#include "platform/system_pictures.h"

#include "platform/files.h"
#include "platform/windows/handle.h"
#include "platform/windows/text.h"

#include <wincodec.h>

#include <algorithm>
#include <limits>
#include <new>
#include <stdexcept>

namespace dc {
namespace {

void check_decoder(HRESULT result) {
    if (result == E_OUTOFMEMORY) throw std::bad_alloc();
    if (result == WINCODEC_ERR_COMPONENTNOTFOUND || result == WINCODEC_ERR_COMPONENTINITIALIZEFAILURE) {
        throw std::runtime_error("the picture is damaged, or Windows has no decoder installed for its kind");
    }
    if (FAILED(result))
        throw std::runtime_error("the picture is damaged, or of a kind that Windows cannot read (" +
                                 system_message(result) + ")");
}

bool has_alpha(IWICImagingFactory& factory, IWICBitmapSource& source) {
    WICPixelFormatGUID format{};
    ComPtr<IWICComponentInfo> component;
    ComPtr<IWICPixelFormatInfo2> info;
    BOOL transparency = TRUE;
    if (SUCCEEDED(source.GetPixelFormat(&format)) && SUCCEEDED(factory.CreateComponentInfo(format, &component)) &&
        SUCCEEDED(component.As(&info))) {
        info->SupportsTransparency(&transparency);
    }
    return transparency != FALSE;
}

// WIC gives the rows as they are stored: it leaves EXIF orientation to its caller.
Raster decode_with_wic(const std::filesystem::path& file) {
    const ComScope com;
    ComPtr<IWICImagingFactory> factory;
    ComPtr<IWICBitmapDecoder> decoder;
    ComPtr<IWICBitmapFrameDecode> frame;
    ComPtr<IWICBitmapSource> converted;
    UINT width = 0;
    UINT height = 0;
    check_decoder(CoCreateInstance(CLSID_WICImagingFactory, nullptr, CLSCTX_INPROC_SERVER, IID_PPV_ARGS(&factory)));
    check_decoder(factory->CreateDecoderFromFilename(extended_path(file).c_str(), nullptr, GENERIC_READ,
                                                     WICDecodeMetadataCacheOnDemand, &decoder));
    check_decoder(decoder->GetFrame(0, &frame));
    check_decoder(frame->GetSize(&width, &height));

    // Inks and greys are kept as they are, for their profile. Every format converts to BGRA, and going without alpha
    // saves a quarter of the memory.
    WICPixelFormatGUID own{};
    check_decoder(frame->GetPixelFormat(&own));
    const auto convert = [&](const GUID& format) { return WICConvertBitmapSource(format, frame.Get(), &converted); };
    const bool cmyk = (own == GUID_WICPixelFormat32bppCMYK || own == GUID_WICPixelFormat64bppCMYK) &&
                      SUCCEEDED(convert(GUID_WICPixelFormat32bppCMYK));
    int channels = 4;
    if (own == GUID_WICPixelFormat8bppGray && SUCCEEDED(convert(own))) {
        channels = 1;
    } else if (!cmyk && !has_alpha(*factory.Get(), *frame.Get()) && SUCCEEDED(convert(GUID_WICPixelFormat24bppBGR))) {
        channels = 3;
    } else if (!cmyk) {
        check_decoder(convert(GUID_WICPixelFormat32bppBGRA));
    }
    Raster raster = Raster::allocate(width, height, channels);
    raster.cmyk = cmyk;
    const auto stride = static_cast<UINT>(raster.stride());
    check_decoder(converted->CopyPixels(nullptr, stride, stride * height, raster.bytes.get()));
    if (cmyk || channels == 1) return raster;
    const std::uint8_t* end = raster.row(raster.size.height);
    for (std::uint8_t* pixel = raster.row(0); pixel < end; pixel += channels) std::swap(pixel[0], pixel[2]);
    return raster;
}

}  // namespace

PictureDecoder system_decoder() {
    return decode_with_wic;
}

std::int64_t free_memory() {
    MEMORYSTATUSEX status{.dwLength = sizeof(MEMORYSTATUSEX)};
    if (GlobalMemoryStatusEx(&status) == FALSE) return std::numeric_limits<std::int64_t>::max();
    return static_cast<std::int64_t>(std::min(status.ullAvailPhys, status.ullAvailPageFile));
}

}  // namespace dc
