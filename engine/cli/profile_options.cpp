#include "cli/profile_options.hpp"

namespace trellis::cli {

void add_alphabet_flags(const Command& command, std::optional<AlphabetKind>& alphabet) {
    for (const auto& [flag, kind] :
         {std::pair("--amino", AlphabetKind::protein), {"--dna", AlphabetKind::dna}, {"--rna", AlphabetKind::rna}})
        command.choice(flag, alphabet, kind,
                       std::format("The sequences are {}", Alphabet::standard(kind).description()));
}

void add_alignment_format(const Command& command, AlignmentFormat& format) {
    const auto choose = [&format](const std::string& text) {
        const std::string name = to_upper(text) == "AFA"    ? "FASTA"
                                 : to_upper(text) == "PFAM" ? "STOCKHOLM"
                                                            : to_upper(text);
        const std::span<const std::string> names = std::span(names_of<AlignmentFormat>()).subspan(1);
        const auto found = std::ranges::find(names, name, [](const std::string& known) { return to_upper(known); });
        if (found == names.end())
            throw UsageError(std::format("--outformat: '{}' is not one of afa, pfam, {}", text, join(names, ", ")));
        format = enum_named<AlignmentFormat>(*found);
    };
    command.text_option("--outformat", "afa, stockholm, pfam, clustal, a2m, a3m, phylip, msf or selex", choose)
        ->type_name("NAME")
        ->default_str(name_of(format));
}

}  // namespace trellis::cli
