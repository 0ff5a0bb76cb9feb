#pragma once

#include <filesystem>
#include <fstream>
#include <random>
#include <string>
#include <string_view>

namespace support {

// A file that holds these bytes for as long as it lives.
class TempFile {
public:
    explicit TempFile(std::string_view bytes) { std::ofstream(path, std::ios::binary) << bytes; }
    ~TempFile() { std::filesystem::remove(path); }
    TempFile(const TempFile&) = delete;
    TempFile& operator=(const TempFile&) = delete;

    // A reader's error, with the file's changing name as FILE.
    [[nodiscard]] std::string shortened(const std::string& error) const {
        return error.starts_with(path) ? "FILE" + error.substr(path.size()) : error;
    }

    const std::string path =
        (std::filesystem::temp_directory_path() / ("steer-" + std::to_string(std::random_device{}())))
            .string();
};

}  // namespace support
