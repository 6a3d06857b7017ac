#include "batch/naming.hpp"

#include "support/error.hpp"
#include "support/text.hpp"

namespace fragbake {
namespace {

// Whether a placeholder differs between variants, as an axis does and a plain --set does not.
bool varies(const std::string& name, const Variant& any_variant) {
    return name == "variant" || std::ranges::count(any_variant.axes, name) > 0;
}

// Whoever asks for icon.avif wants that file or an error, and not a folder of that name.
bool has_image_extension(const std::string& path) {
    const auto foreign = words(
        "ase aseprite astc avif basis dds heic ico jp2 jxl kra ktx ktx2 pcx pdf pgm ppm pvr qoi svg xcf");
    return file_type_of(path) != nullptr || std::ranges::count(foreign, extension_of(path)) > 0;
}

// What a template of folders leaves unsaid.
std::string name_in_folder(const std::string& folders, const Job& job, const Variant& any_variant) {
    const std::vector<std::string> named = placeholders_in(folders);
    const bool needs_variant =
        !any_variant.name.empty() && job.sheet_columns == 0 &&
        std::ranges::none_of(named, [&](const std::string& name) { return varies(name, any_variant); });
    return std::string(std::ranges::count(named, "dir") > 0 ? "" : "{dir}/") +
           (needs_variant ? "{stem}-{variant}.{ext}" : "{stem}.{ext}");
}

} // namespace

OutputNamer::OutputNamer(const Job& job, const Variant& any_variant) : format_(job.format) {
    const bool joined = job.sheet_columns > 0;
    std::string pattern = job.output;
    std::string prefix = pattern == "-" || pattern.starts_with('/') ? "" : resolve(job.base, "");
    if (pattern != "-" && pattern.find('{') == std::string::npos && !has_image_extension(pattern)) {
        folder_ = resolve(job.base, pattern);
        if (is_file(folder_))
            fail("-o {}: it is a file, but has no image extension", job.output);
        prefix = resolve(folder_, "");
        pattern = "";
    }
    // A template without a file name, such as out/{team}/, names folders.
    const bool names_file = pattern == "-" || pattern.ends_with("{ext}") || file_type_of(pattern) != nullptr;
    if (!names_file && file_name_of(pattern).find("{stem}") != std::string::npos)
        pattern += file_name_of(pattern).find('.') == std::string::npos ? ".{ext}" : "";
    else if (!names_file && file_name_of(pattern).find('.') == std::string::npos)
        pattern = resolve(pattern, name_in_folder(pattern, job, any_variant));

    std::vector<std::string> known{"dir", "stem", "ext", "variant"};
    for (const auto& [name, label] : any_variant.labels)
        known.push_back(name);
    for (size_t open = pattern.find('{'); open != std::string::npos; open = pattern.find('{')) {
        const size_t close = pattern.find('}', open);
        const std::string name = pattern.substr(open + 1, close - open - 1);
        if (close == std::string::npos || std::ranges::count(known, name) == 0)
            fail("-o {}: unknown placeholder {{{}}}{}", job.output, name, suggestion(name, known));
        if (joined && varies(name, any_variant))
            fail("-o {}: --sheet joins the variants into one file, so its name cannot have {{{}}}",
                 job.output, name);
        parts_.push_back({std::exchange(prefix, "") + pattern.substr(0, open), name});
        pattern.erase(0, close + 1);
    }
    parts_.push_back({prefix + pattern, ""});
}

std::string OutputNamer::path_for(const Input& input, const Variant& variant) const {
    const bool has_name = !input.path.empty() && input.path != "-";
    const std::string relative = has_name             ? input.relative()
                                 : input.path.empty() ? "canvas.png"
                                                      : "stdin.png";
    const std::string name = file_name_of(relative);
    const std::string stem = without_extension(name);
    const auto extension = [&] {
        const FileType* type = file_type_of(name);
        return !format_.empty()                      ? format_
               : type != nullptr && type->writable() ? name.substr(stem.size() + 1)
                                                     : "png";
    };

    std::string path;
    bool after_empty_folder = false;
    for (const auto& [text, placeholder] : parts_) {
        path.append(text, after_empty_folder && text.starts_with('/') ? 1 : 0);
        if (placeholder.empty())
            break;
        const std::string value = placeholder == "dir"       ? folder_of(relative)
                                  : placeholder == "stem"    ? stem
                                  : placeholder == "ext"     ? extension()
                                  : placeholder == "variant" ? variant.name
                                                             : variant.labels.at(placeholder).text;
        after_empty_folder = value.empty() && (path.empty() || path.ends_with('/'));
        path += value;
    }
    return path;
}

} // namespace fragbake
