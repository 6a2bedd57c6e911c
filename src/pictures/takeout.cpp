#include "pictures/takeout.h"

#include <charconv>
#include <cstdint>
#include <nlohmann/json.hpp>

namespace dc {
namespace {

// Takes values as the library meets them. Building a tree would cost a hostile file a hundred times its length.
class TakeoutReader final : public nlohmann::json::json_sax_t {
public:
    TakeoutRecord record;

    bool start_object(std::size_t /*count*/) override { return ++depth_ < kMaxDepth; }
    bool start_array(std::size_t /*count*/) override { return ++depth_ < kMaxDepth; }
    bool end_object() override { return --depth_ >= 0; }
    bool end_array() override { return --depth_ >= 0; }

    bool key(std::string& name) override {
        (depth_ == 1 ? outer_key_ : inner_key_) = name;
        return true;
    }

    bool boolean(bool value) override {
        const bool hides = outer_key_ == "trashed" || outer_key_ == "archived" || outer_key_ == "inLockedFolder";
        if (depth_ == 1 && hides && value) record.put_away = true;
        return true;
    }

    bool string(std::string& value) override {
        if (depth_ == 1 && outer_key_ == "description") record.description = value;
        std::int64_t seconds = 0;
        std::from_chars(value.data(), value.data() + value.size(), seconds);
        return number_integer(seconds);
    }

    bool number_integer(std::int64_t seconds) override {
        // From 1800 to 2200. Google writes 0 or -1 where it does not know.
        const bool plausible = seconds > -5'364'662'400 && seconds < 7'258'118'400 && seconds != 0 && seconds != -1;
        if (depth_ == 2 && outer_key_ == "photoTakenTime" && inner_key_ == "timestamp" && plausible) {
            record.taken = std::chrono::sys_seconds(std::chrono::seconds(seconds));
        }
        return true;
    }

    bool number_unsigned(std::uint64_t value) override { return number_integer(static_cast<std::int64_t>(value)); }
    bool number_float(double /*value*/, const std::string& /*text*/) override { return true; }
    bool null() override { return true; }
    bool binary(binary_t& /*value*/) override { return true; }
    bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                     const nlohmann::json::exception& /*error*/) override {
        return false;
    }

private:
    static constexpr int kMaxDepth = 100;

    int depth_ = 0;
    std::string outer_key_;
    std::string inner_key_;
};

}  // namespace

TakeoutRecord parse_takeout(std::string_view json) {
    TakeoutReader reader;
    nlohmann::json::sax_parse(json.substr(0, kMaxTakeoutBytes), &reader);
    return reader.record;
}

}  // namespace dc
