#include "api/info.hpp"
#include "cli/commands.hpp"

namespace trellis::cli {

void add_info_command(const Command& trellis) {
    const Command command = trellis.subcommand("info", "Say what a file holds");
    const auto request = std::make_shared<InfoRequest>();
    const auto json = std::make_shared<bool>(false);
    command.input("FILE", request->file, "Sequences, an alignment, motifs, intervals or a model");
    command.flag("--json", *json, "Write JSON");
    command.action([request, json](Session& session) {
        const InfoResult info = run(*request, session);
        std::vector<std::string> entries;
        const auto add = [&](std::string_view key, const std::string& value, bool quoted) {
            entries.push_back(*json ? std::format(R"("{0}": {2}{1}{2})", key, value, quoted ? "\"" : "")
                                    : std::format("{:<9} {}", key, value));
        };
        add("format", name_of(info.format), true);
        add("records", std::format("{:.0f}", info.records), false);
        add("residues", std::format("{:.0f}", info.residues), false);
        if (info.columns) add("columns", std::to_string(*info.columns), false);
        if (info.match_columns) add("match_columns", std::to_string(*info.match_columns), false);
        if (info.alphabet) add("alphabet", name_of(*info.alphabet), true);
        session.output(*json ? "{" + join(entries, ", ") + "}\n" : join(entries, "\n") + "\n");
        return info.notes;
    });
}

}  // namespace trellis::cli
