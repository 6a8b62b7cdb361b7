#include "cli/commands.hpp"

#include <filesystem>

#include "core/assets.hpp"

namespace trellis::cli {
namespace {

Input input_named(const std::string& argument) {
    std::error_code ignored;
    if (find_asset(argument) && !std::filesystem::is_regular_file(argument, ignored))
        return Input::of_example(argument);
    return {.name = argument, .file = argument};
}

}  // namespace

void refuse_overwriting(const std::string& output, const Input& input) {
    std::error_code ignored;
    if (std::filesystem::is_regular_file(output, ignored) && std::filesystem::equivalent(output, input.file, ignored))
        throw UsageError(std::format("{} is both read and written; write to another file", output));
}

CLI::App* Command::add_undeclared(const std::string& name, const std::string& description,
                                  const Declare& declare) const {
    CLI::App* const app = app_->add_subcommand(name, description);
    return app->preparse_callback(
        [declare, command = Command(*app, *common_, *chosen_)](std::size_t) { declare(command); });
}

void Command::add_group(const std::string& name, const std::string& description, const Declare& declare) const {
    add_undeclared(name, description, declare)->require_subcommand(1);
}

void Command::add(const std::string& name, const std::string& description, const Declare& declare,
                  const std::string& alias) const {
    CLI::App* const app = add_undeclared(name, description, [declare](const Command& command) {
        CommonOptions& common = *command.common_;
        const std::string shared = "Options of every command";
        command.option("-o,--output", common.output, "Write here, not to standard output")
            ->type_name("FILE")
            ->group(shared);
        command.option("--cpu", common.threads, "Threads to use (default: one per core)")->group(shared);
        command.option("--seed", common.seed, "Seed of the random numbers")->group(shared);
        declare(command);
    });
    if (!alias.empty()) app->alias(alias);
}

CLI::Option* Command::text_option(const std::string& name, const std::string& help,
                                  const std::function<void(const std::string&)>& assign) const {
    return app_->add_option_function<std::string>(name, assign, help);
}

CLI::Option* Command::input(const std::string& name, Input& field, const std::string& help) const {
    return text_option(name, help, [&field](const std::string& text) { field = input_named(text); })
        ->type_name("FILE")
        ->required();
}

CLI::Option* Command::input(const std::string& name, std::optional<Input>& field, const std::string& help) const {
    return text_option(name, help, [&field](const std::string& text) { field = input_named(text); })->type_name("FILE");
}

CLI::Option* Command::inputs(const std::string& name, std::vector<Input>& field, const std::string& help) const {
    const auto assign = [&field](const std::vector<std::string>& texts) {
        std::ranges::transform(texts, std::back_inserter(field), input_named);
    };
    return app_->add_option_function<std::vector<std::string>>(name, assign, help)->type_name("FILE")->required();
}

CLI::Option* Command::flag(const std::string& name, bool& field, const std::string& help, bool value) const {
    return app_->add_flag_callback(name, [&field, value] { field = value; }, help);
}

void Command::record(std::uint32_t& field) const {
    const auto choose = [&field](const std::string& text) {
        assign(field, "--record", text);
        if (field-- == 0) throw UsageError("--record counts from 1");
    };
    text_option("--record", "Which record of the file", choose)->type_name("N")->default_str("1");
}

void Command::action(Action action) const {
    app_->callback([chosen = chosen_, action = std::move(action)] { *chosen = action; });
}

}  // namespace trellis::cli
