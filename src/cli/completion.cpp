#include "assets/gradient.hpp"
#include "chain/preset.hpp"
#include "cli/commands.hpp"
#include "cli/syntax.hpp"
#include "kernel/kernel.hpp"
#include "support/embedded.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace fragbake {
namespace {

using Candidates = std::map<std::string, std::string>; // each word with its help
using Words = std::vector<std::string>;

Candidates each_of(const Words& names) {
    Candidates candidates;
    for (const std::string& name : names)
        candidates.try_emplace(name);
    return candidates;
}

Words shell_names() {
    Words names;
    for (const auto& [name, script] : embedded_in("src/cli/completion/"))
        names.push_back(name);
    return names;
}

Candidates passes() {
    Candidates candidates;
    for (const std::string& name : builtin_pass_names())
        candidates[name] = builtin_pass(name)->summary;
    return candidates;
}

Candidates presets() {
    Candidates candidates;
    for (const auto& [name, text] : builtin_presets())
        candidates[name] = parse_preset(text, name).description;
    return candidates;
}

// A pass's "key=", and once that is typed its "key=value".
Candidates settings_of(const std::string& pass, const std::string& current) {
    Candidates candidates;
    if (std::ranges::count(builtin_pass_names(), pass) == 0)
        return candidates;
    const auto kernel = builtin_pass(pass);
    for (const Param& param : kernel->params) {
        const std::string key = param.name + "=";
        if (!param.is_input && !current.starts_with(key))
            candidates[key] = param.help;
        else if (!param.is_input)
            for (const std::string& value : param.type == ParamType::gradient ? builtin_gradients()
                                            : param.type == ParamType::toggle ? Words{"true", "false"}
                                                                              : param.choices)
                candidates.try_emplace(key + value);
    }
    return candidates;
}

Candidates values_of(const OptionSyntax& option) {
    const std::string& flag = option.flags.back();
    if (flag == "--pass" || flag == "--preset")
        return flag == "--pass" ? passes() : presets();
    Candidates candidates;
    if (flag == "--format")
        for (const std::string& extension : writable_extensions())
            candidates.try_emplace(extension);
    // In "N|software", capitals stand for a value and the rest are the choices themselves.
    for (const std::string_view choice : words(option.value, "|"))
        if (choice == lowercase(choice))
            candidates.try_emplace(std::string(choice));
    return candidates;
}

Candidates flags_of(const CommandSyntax& command) {
    Candidates candidates;
    for (const OptionSyntax& option : command.options)
        for (const std::string& flag : option.flags)
            candidates[flag] = option.help;
    return candidates;
}

Candidates arguments_of(const CommandSyntax& command, const Words& before, const std::string& current) {
    const auto flag = std::find_if(before.rbegin(), before.rend(),
                                   [](const std::string& word) { return word.starts_with('-'); });
    for (const OptionSyntax& option : command.options) {
        if (flag == before.rend() || option.value.empty() || std::ranges::count(option.flags, *flag) == 0)
            continue;
        if (flag == before.rbegin())
            return values_of(option);
        if (option.flags.back() == "--pass")
            return settings_of(*flag.base(), current);
    }
    return command.name == "passes"       ? passes()
           : command.name == "presets"    ? presets()
           : command.name == "completion" ? each_of(shell_names())
                                          : Candidates();
}

Candidates candidates_for(const CommandSyntax& program, const Words& before, const std::string& current) {
    Candidates candidates = current.starts_with('-') ? flags_of(program) : Candidates();
    const auto name =
        std::ranges::find_if(before, [](const std::string& word) { return !word.starts_with('-'); });
    for (const CommandSyntax& command : program.commands) {
        if (name == before.end())
            candidates[command.name] = command.help;
        else if (*name == command.name)
            candidates.merge(current.starts_with('-') ? flags_of(command)
                                                      : arguments_of(command, before, current));
    }
    return candidates;
}

} // namespace

int completion_command(const std::string& shell) {
    const auto scripts = embedded_in("src/cli/completion/");
    if (!scripts.contains(shell))
        fail("unknown shell '{}'{}", shell, suggestion(shell, shell_names()));
    fmt::print("{}", scripts.at(shell));
    return exit_done;
}

int complete_command(const CommandSyntax& program, std::vector<std::string> typed) {
    const std::string current = typed.empty() ? "" : typed.back();
    typed.resize(std::max<size_t>(typed.size(), 1) - 1);
    for (const auto& [word, help] : candidates_for(program, typed, current))
        if (word.starts_with(current))
            fmt::print("{}\t{}\n", word, help);
    return exit_done;
}

} // namespace fragbake
