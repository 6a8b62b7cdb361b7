#include "state/workspace.hpp"

#include "io/json_fields.hpp"

namespace trellis::web {
namespace {

constexpr std::string_view workspace_format = "trellis-workspace/1";

template <class T>
void collect_files(const T& value, std::vector<std::string>& keys) {
    if constexpr (std::is_same_v<T, Input>) {
        if (!value.file.empty() && !std::ranges::contains(keys, value.file)) keys.push_back(value.file);
    } else if constexpr (Described<T>) {
        for_each_field(value, [&](const std::string&, const auto& field) { collect_files(field, keys); });
    }
}

}  // namespace

// The format comes first, where detect_format looks for it.
std::string write_workspace(const Document& document) {
    return std::format(R"({{"format":"{}",{})", workspace_format, dump(to_json(document)).substr(1));
}

Document read_workspace(const std::string& name, std::string_view text) {
    LineReader lines(name, bytes_of(text));
    const JsonFile file(lines, workspace_format);
    Document document = first_document();
    from_json(file, file.root(), document, "the workspace");
    return document;
}

std::vector<std::string> files_of(const Document& document) {
    std::vector<std::string> keys;
    collect_files(document, keys);
    return keys;
}

}  // namespace trellis::web
