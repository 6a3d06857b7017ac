#include "cli/command_line.hpp"

#include "batch/machine.hpp"
#include "batch/project.hpp"
#include "chain/binding.hpp"
#include "cli/commands.hpp"
#include "cli/syntax.hpp"
#include "support/error.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"

#include <CLI/CLI.hpp>
#include <spdlog/spdlog.h>

namespace fragbake {
namespace {

// Everything that the command line can say.
struct CommandLine {
    bool quiet = false;
    bool verbose = false;
    Job job{};
    std::string project = "fragbake.toml";
    BakeOptions bake{};
    PassesOptions passes{};
    std::string preset{};
    PaletteOptions palette{};
    DiffOptions diff{};
    std::string shell{};
};

void add_job_options(CLI::App& command, Job& job) {
    command.add_option("inputs", job.inputs, "Images, folders, @lists of them, or - for standard input")
        ->type_name("");
    for (const JobOption& option : job_options()) {
        const std::string name = "--" + std::string(option.name);
        const std::string flags = option.name == "output" ? "-o," + name
                                  : option.name == "pass" ? "-p," + name
                                                          : name;
        const auto apply = [&job, &option, name](const std::vector<std::string>& words) {
            within(option.name == "pass" || option.name == "preset" ? "" : name,
                   [&] { option.apply(job, words); });
        };
        // Acting on each as it is parsed keeps passes and presets in the order in which they were written.
        CLI::Option* added = option.takes == JobOption::Takes::words
                                 ? command.add_option_function<std::vector<std::string>>(flags, apply)
                                 : command.add_option_function<std::string>(
                                       flags, [apply](const std::string& word) { apply({word}); });
        added->description(std::string(option.help))
            ->type_name(std::string(option.value))
            ->group("What to bake");
        added->trigger_on_parse(option.takes != JobOption::Takes::one);
    }
}

void add_device_option(CLI::App& command, std::string& device) {
    const auto set = [&device](const std::string& text) {
        device = lowercase(text);
        if (device != "software" && device.find_first_not_of("0123456789") != std::string::npos)
            fail("--device: '{}' is neither `software` nor a number from `fragbake doctor`", text);
    };
    command
        .add_option_function<std::string>("--device", set,
                                          "The OpenGL device (default: hardware if it works)")
        ->type_name("N|software");
}

void add_bake_options(CLI::App& command, BakeOptions& bake) {
    command.option_defaults()->group("Pipelines");
    command.add_flag("--explain", bake.explain, "Say why each result is baked again");
    command.add_flag("--check", bake.run.check,
                     "Write nothing; list the results that are missing or differ, and exit 1 if any do");
    command.add_option("--tolerance", bake.tolerance, "Levels of 255 that --check allows (default: 1)")
        ->check(CLI::Range(0.0, 255.0).description(""))
        ->type_name("N");
    command.add_flag("--dry-run", bake.run.dry_run, "Only print the paths that would be written");
    command.add_option("--depfile", bake.depfile, "Write the dependencies for Make, Ninja or CMake")
        ->type_name("FILE");
    command
        .add_option("--stamp", bake.stamp,
                    "Touch this file if all went well, and make it the depfile's target")
        ->type_name("FILE");
    command.add_option("--state", bake.run.root, "Keep .fragbake, the incremental state, in this folder")
        ->type_name("FOLDER");
    command.add_option("--report", bake.report, "Write what became of each result, as JSON")
        ->type_name("FILE");
    command.add_option("--preview", bake.preview, "Write an HTML page of before and after")
        ->type_name("FILE");
    const auto set_shard = [&bake](const std::string& text) {
        bake.run.shard = within("--shard", [&] { return parse_shard(text); });
    };
    command.add_option_function<std::string>("--shard", set_shard, "Bake only this machine's share")
        ->type_name("K/N");
    command.add_option("-j,--jobs", bake.run.workers, "Workers (default: the cores this process may use)")
        ->check(CLI::Range(1, 1024).description(""))
        ->type_name("N");
    add_device_option(command, bake.run.device);
}

CommandSyntax syntax_of(const CLI::App& command) {
    CommandSyntax syntax{command.get_name(), command.get_description(), command.get_footer()};
    for (const CLI::Option* option : command.get_options()) {
        OptionSyntax described{.value = option->get_positional() ? option->get_name(true)
                                                                 : option->get_type_name(),
                               .help = option->get_description(),
                               .required = option->get_required(),
                               .many = option->get_allow_extra_args()};
        for (const std::string& name : option->get_snames())
            described.flags.push_back("-" + name);
        for (const std::string& name : option->get_lnames())
            described.flags.push_back("--" + name);
        syntax.options.push_back(std::move(described));
    }
    for (const CLI::App* inner : command.get_subcommands({}))
        syntax.commands.push_back(syntax_of(*inner));
    return syntax;
}

using Actions = std::map<const CLI::App*, std::function<int()>>;

Actions add_commands(CLI::App& app, CommandLine& args) {
    Actions actions;
    const auto add = [&](const char* name, const char* help, std::function<int()> action) -> CLI::App& {
        CLI::App* command = app.add_subcommand(name, help)->fallthrough();
        actions[command] = std::move(action);
        return *command;
    };

    CLI::App& run = add("run", "Bake one chain of passes over files or folders",
                        [&] { return bake_command({args.job}, args.bake); });
    add_job_options(run, args.job);
    run.add_flag("--incremental", args.bake.run.incremental, "Skip the results that are up to date")
        ->group("Pipelines");
    add_bake_options(run, args.bake);
    run.footer(
        "Example:\n  fragbake run sprites/ -o out/ -p gradient-map gradient=spooky -p outline width=1");

    CLI::App& build = add("build", "Bake every job of a fragbake.toml, redoing only what is stale", [&] {
        const std::string path =
            state_of(args.project).is_folder ? resolve(args.project, "fragbake.toml") : args.project;
        args.bake.run.incremental = true;
        if (args.bake.run.root.empty())
            args.bake.run.root = folder_of(path);
        return bake_command(load_project(path), args.bake);
    });
    build.add_option("file", args.project, "The project (default: fragbake.toml)")->type_name("");
    add_bake_options(build, args.bake);

    CLI::App& passes = add("passes", "List the passes, or show one with its parameters",
                           [&] { return passes_command(args.passes); });
    passes.add_option("name", args.passes.name, "A pass, or a shader file")->type_name("");
    passes.add_flag("--json", args.passes.json, "As JSON");
    passes.add_flag("--markdown", args.passes.markdown, "As the reference page")->excludes("--json");

    add("presets", "List the built-in presets and gradients, or print a preset",
        [&] { return presets_command(args.preset); })
        .add_option("name", args.preset, "A built-in preset")
        ->type_name("");

    CLI::App& palette = add("palette", "List, save or check the visible colours of images",
                            [&] { return palette_command(args.palette); });
    palette.add_option("inputs", args.palette.inputs, "Images, folders or @lists of them")
        ->required()
        ->type_name("");
    palette
        .add_option("-o,--output", args.palette.output,
                    "Save them as .gpl, .pal, .hex, .txt, .act, .json or an image")
        ->type_name("FILE");
    palette
        .add_option("--check", args.palette.check,
                    "List the colours that are not in this palette, and exit 1 if there are any")
        ->type_name("PALETTE");
    palette.add_option("--exclude", args.palette.excludes, "Leave out the files and folders that match")
        ->allow_extra_args(false)
        ->type_name("GLOB");

    CLI::App& diff = add("diff", "Compare two images or folders by their visible pixels",
                         [&] { return diff_command(args.diff); });
    diff.add_option("a", args.diff.first, "An image or a folder")->required()->type_name("");
    diff.add_option("b", args.diff.second, "Another of the same kind")->required()->type_name("");
    diff.add_option("--tolerance", args.diff.tolerance, "Levels of 255 to allow (default: 0)")
        ->check(CLI::Range(0.0, 255.0).description(""))
        ->type_name("N");
    diff.add_option("-o,--output", args.diff.output,
                    "Write a picture of the differences; for folders, a folder of them")
        ->type_name("PATH");

    add_device_option(add("doctor", "Show the renderer, devices and formats, and how to mend what is missing",
                          [&] { return doctor_command(args.bake.run.device); }),
                      args.bake.run.device);

    add("completion", "Print the completion script for a shell",
        [&] { return completion_command(args.shell); })
        .add_option("shell", args.shell, "bash, zsh or fish")
        ->required()
        ->type_name("");
    add("manual", "Print the man page", [&] { return manual_command(syntax_of(app)); });
    return actions;
}

// Many tools spell as an option what is here a pass's parameter or a preset's variable.
void explain_misplaced(const std::string& name, const Chain& chain) {
    for (const PassCall& call : chain)
        if (call.defaults.contains(name))
            fail("unknown option '--{0}'; a preset's variable is given as --set {0}=VALUE", name);
    if (!chain.empty() && chain.back().origin.empty() &&
        find_param(pass_named(chain.back().name)->params, name) != nullptr)
        fail("unknown option '--{0}'; a parameter is given as -p {1} {0}=VALUE", name, chain.back().name);
}

// CLI11 only says that it did not expect a word, so this finds the near miss.
void explain_unexpected(const CLI::App& app, const Chain& chain) {
    const std::vector<CLI::App*> chosen = app.get_subcommands();
    std::vector<std::string> known;
    for (const std::string& word : app.remaining(true)) {
        if (chosen.empty() && !word.starts_with('-')) {
            for (const CLI::App* command : app.get_subcommands({}))
                known.push_back(command->get_name());
            fail("unknown command '{}'{}", word, suggestion(word, known));
        }
        if (!chosen.empty() && word.starts_with("--") && word != "--") {
            for (const CLI::Option* option : std::as_const(*chosen[0]).get_options())
                for (const std::string& name : option->get_lnames())
                    known.push_back("--" + name);
            const std::string flag = word.substr(0, word.find('='));
            explain_misplaced(flag.substr(2), chain);
            fail("unknown option '{}'{}", word, suggestion(flag, known));
        }
    }
}

} // namespace

int execute(std::vector<std::string> words) {
    CommandLine args;
    args.bake.run.workers = usable_cores();
    CLI::App app("Bakes recolours, masks and distance fields into images, with or without a GPU.",
                 "fragbake");
    app.set_version_flag("--version", "fragbake " FRAGBAKE_VERSION);
    app.add_flag("-q,--quiet", args.quiet, "Print only errors");
    app.add_flag("-v,--verbose", args.verbose, "Print each result, and the renderer");
    app.require_subcommand(1); // Without the limit, a folder named `build` would start a second command.
    app.get_formatter()->column_width(36);
    const Actions actions = add_commands(app, args);
    const bool bare = words.empty();
    if (!bare && words[0] == "__complete")
        return complete_command(syntax_of(app), {words.begin() + 1, words.end()});
    if (!bare && words[0] == "help") {
        words.erase(words.begin());
        words.emplace_back("--help");
    }
    // CLI11 would read a folder named [old] as a list that holds "old".
    for (std::string& word : words)
        if (word.starts_with('[') && word.ends_with(']') && state_of(word).stamp != 0)
            word = resolve(".", word);
    std::ranges::reverse(words); // as CLI11 wants them
    try {
        app.parse(std::move(words));
    } catch (const CLI::Success& request) {
        return app.exit(request);
    } catch (const CLI::ParseError& error) {
        if (bare)
            fmt::print(stderr, "{}", app.help());
        explain_unexpected(app, args.job.chain);
        fail("{} (see --help)", error.what());
    }
    spdlog::set_level(args.quiet     ? spdlog::level::err
                      : args.verbose ? spdlog::level::debug
                                     : spdlog::level::info);
    set_worker_count(args.bake.run.workers);
    return actions.at(app.get_subcommands().at(0))();
}

} // namespace fragbake
