#include <iostream>

#include "cli/commands.hpp"
#include "cli/host.hpp"
#include "cli/output_file.hpp"
#include "core/parallel.hpp"
#include "core/simd.hpp"

namespace trellis::cli {
namespace {

constexpr int bad_input = 1;
constexpr int bad_usage = 2;

int report(std::string_view message, int status) {
    std::cerr << "trellis: " << message << (status == bad_usage ? " (see --help)\n" : "\n");
    return status;
}

int run_command(int argc, char** argv) {
    CLI::App app("Hidden Markov models, motifs and sequence profiles. Inputs may be gzipped, or - for standard input.",
                 "trellis");
    app.set_version_flag("--version", std::format("trellis {} ({})", TRELLIS_VERSION, isa_name(best_isa())));
    app.require_subcommand(0, 1);
    CommonOptions common;
    Command::Action action;
    const Command trellis(app, common, action);
    add_file_commands(trellis);
    add_hmm_commands(trellis);
    add_chain_commands(trellis);
    add_pair_commands(trellis);
    add_motif_commands(trellis);
    add_profile_commands(trellis);
    add_search_commands(trellis);
    add_family_commands(trellis);
    add_predict_commands(trellis);
    add_exercise_commands(trellis);
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return error.get_exit_code() == 0 ? app.exit(error) : report(error.what(), bad_usage);
    }
    if (!action) {
        std::cerr << app.help();
        return bad_usage;
    }

    OutputFile output(common.output);
    Session session;
    session.open_file = open_file;
    session.compress = compress;
    session.output = [&](std::string_view text) { output.write(text); };
    session.threads = std::clamp(common.threads.value_or(available_threads()), 1U, available_threads());
    const Notes notes = action(session);
    output.commit();
    for (const std::string& note : notes) std::cerr << "trellis: note: " << note << '\n';
    return 0;
}

int status_of_command(int argc, char** argv) {
    try {
        return run_command(argc, argv);
    } catch (const UsageError& error) {
        return report(error.what(), bad_usage);
    } catch (const std::bad_alloc&) {
        return report(out_of_memory, bad_input);
    } catch (const std::exception& error) {
        return report(error.what(), bad_input);
    }
}

}  // namespace
}  // namespace trellis::cli

// After a return, Emscripten closes the standard descriptors. A thread that is still starting may then be given one of
// them, and Node aborts.
int main(int argc, char** argv) {
    const int status = trellis::cli::status_of_command(argc, argv);
    static_cast<void>(std::fflush(stdout));
    std::_Exit(status);
}
