#include "chain/preset.hpp"
#include "cli/commands.hpp"
#include "cli/syntax.hpp"
#include "kernel/kernel.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

namespace fragbake {
namespace {

// Text that roff prints as it is, even at the start of a line.
std::string roff(std::string_view plain) {
    std::string text = "\\&" + replace_all(plain, "\\", "\\e");
    for (const auto& [from, to] : {std::pair("-", "\\-"), {"'", "\\(aq"}, {"`", "\\(ga"}, {"\n", "\n\\&"}})
        text = replace_all(text, from, to);
    return text;
}

void print_entry(const std::string& name, const std::string& value, const std::string& help) {
    fmt::print(".TP\n\\fB{}\\fR{}\n{}\n", roff(name), value.empty() ? "" : " \\fI" + roff(value) + "\\fR",
               roff(help));
}

std::string value_of(const OptionSyntax& option) {
    return option.value + (option.many ? "..." : "");
}

void print_command(const CommandSyntax& command) {
    std::string usage = "fragbake " + command.name;
    for (const OptionSyntax& option : command.options)
        if (option.flags.empty())
            usage += option.required ? " " + value_of(option) : " [" + value_of(option) + "]";
    fmt::print(".SS {}\n{}.\n", roff(usage), roff(command.help));
    for (const OptionSyntax& option : command.options) {
        if (option.flags.empty())
            print_entry(option.value, "", option.help);
        else if (option.flags.back() != "--help")
            print_entry(join(option.flags, ", "), value_of(option), option.help);
    }
    if (!command.footer.empty())
        fmt::print(".PP\n{}\n", roff(command.footer));
}

} // namespace

int manual_command(const CommandSyntax& program) {
    fmt::print(
        ".TH FRAGBAKE 1 \"\" \"fragbake {}\"\n.nh\n.ad l\n.SH NAME\nfragbake \\- batch image post-processor\n"
        ".SH SYNOPSIS\n.B fragbake\n.I command\n.RI [ options ]\n.SH DESCRIPTION\n{}\n.SH OPTIONS\n",
        FRAGBAKE_VERSION, roff(program.help));
    for (const OptionSyntax& option : program.options)
        print_entry(join(option.flags, ", "), option.value, option.help);

    fmt::print(".SH COMMANDS\n");
    std::ranges::for_each(program.commands, print_command);

    fmt::print(".SH PASSES\n.B fragbake passes\n.I name\nshows a pass's parameters.\n");
    for (const std::string& name : builtin_pass_names())
        print_entry(name, "", builtin_pass(name)->summary);
    fmt::print(".SH PRESETS\n");
    for (const auto& [name, text] : builtin_presets())
        print_entry(name, "", parse_preset(text, name).description);

    fmt::print(".SH EXIT STATUS\n");
    for (const auto& [code, meaning] :
         {std::pair(exit_done, "All is done."),
          {exit_file_failed,
           "A file failed, and the others were still written; or a check found a difference."},
          {exit_wrong_call, "The call, a preset, a shader or an asset is wrong."},
          {exit_no_context, "There is no OpenGL context; `fragbake doctor` says how to get one."}})
        print_entry(std::to_string(code), "", meaning);
    fmt::print(".SH ENVIRONMENT\n");
    print_entry("NO_COLOR", "", "If it is set, messages have no colour.");
    fmt::print(".SH FILES\n");
    print_entry("fragbake.toml", "", "The jobs that `fragbake build` bakes.");
    print_entry(".fragbake/", "", "The state of incremental runs. Losing it only costs a rebake.");
    return exit_done;
}

} // namespace fragbake
