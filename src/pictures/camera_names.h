// Tells the names that cameras and programs give by themselves from those that a person chose.
#pragma once

#include <string_view>

namespace dc {

// A file's name, such as IMG_0001, PXL_20230612_101512345 or P7140032.
bool is_camera_name(std::string_view name);

// A folder's name, such as DCIM or 100APPLE.
bool is_camera_folder(std::string_view name);

// A title that is such a file's name, or a camera's stock text, such as OLYMPUS DIGITAL CAMERA.
bool is_camera_title(std::string_view title);

// A UUID or a hash, with or without an extension.
bool is_random_name(std::string_view name);

}  // namespace dc
