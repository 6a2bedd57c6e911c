#include "cli/flags.h"

#include <algorithm>

#include "settings/text.h"

namespace dc {

Arguments parse_flags(const std::vector<std::string>& arguments, const std::vector<Flag>& flags) {
    Arguments args;
    for (auto word = arguments.begin(); word != arguments.end(); ++word) {
        if (*word == "--") {
            args.names.insert(args.names.end(), word + 1, arguments.end());
            break;
        }
        if (!word->starts_with('-')) {
            args.names.push_back(*word);
            continue;
        }
        const std::size_t equals = word->find('=');
        const std::string typed = word->substr(0, equals);
        const auto flag = std::ranges::find(flags, folded(typed), [](const Flag& one) { return "--" + one.name; });
        if (flag == flags.end())
            throw UsageError("unknown flag " + *word + "; see --help, or put -- before a name that starts with a dash");

        const bool takes_value = !flag->value.empty();
        if (equals != std::string::npos) {
            if (!takes_value) throw UsageError(typed + " takes no value");
            args.flags[flag->name] = word->substr(equals + 1);
        } else if (takes_value && word + 1 == arguments.end()) {
            throw UsageError(typed + " needs a value");
        } else {
            args.flags[flag->name] = takes_value ? *++word : "";
        }
    }
    return args;
}

}  // namespace dc
