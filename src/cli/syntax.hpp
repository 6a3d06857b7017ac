#pragma once

#include <string>
#include <vector>

namespace fragbake {

// The parser's definitions as plain data, from which completion and the man page are made.

struct OptionSyntax {
    std::vector<std::string> flags{}; // "-o", "--output"; none for a positional argument
    std::string value{};              // what help calls it; empty for a switch
    std::string help{};
    bool required = false;
    bool many = false; // takes every word up to the next option
};

struct CommandSyntax {
    std::string name{};
    std::string help{};
    std::string footer{};
    std::vector<OptionSyntax> options{};
    std::vector<CommandSyntax> commands{};
};

int manual_command(const CommandSyntax& program);

// Prints a shell's script, which only hands the words typed so far to `fragbake __complete`.
int completion_command(const std::string& shell);
// Prints what the last of the `typed` words may become, as lines of word, tab and help. None means a file.
int complete_command(const CommandSyntax& program, std::vector<std::string> typed);

} // namespace fragbake
