#include "api/logo.hpp"
#include "api/scan.hpp"
#include "cli/commands.hpp"

namespace trellis::cli {
namespace {

void add_source(const Command& command, const std::string& name, MotifSource& source) {
    command.input(name, source.motifs,
                  "Aligned sites, an IUPAC consensus, or matrices (JASPAR, MEME, TRANSFAC, HOMER, a plain table)");
    command.option("--id", source.id, "Take only the motif with this id or name");
    command.option("--alphabet", source.alphabet, "Of sites, in place of a guess")->type_name("dna|rna|protein");
    command.option("--rows", source.rows, "What the rows of an unlabelled square matrix are");
}

void add_scan(const Command& command) {
    const auto request = std::make_shared<ScanRequest>();
    request->format = ScanFormat::tsv;
    add_source(command, "MOTIFS", *request);
    command.input("SEQS", request->sequences, "FASTA or one bare sequence");
    CLI::Option* p_value = command.option("--pvalue", request->pvalue,
                                          std::format("Report hits up to this p-value (default: {})", default_p_value));
    command.option("--threshold", request->threshold, "Report hits of at least this many bits")->excludes(p_value);
    command.option("--background", request->background,
                   "uniform, sequence, motif, or frequencies such as 0.3,0.2,0.2,0.3");
    command.option("--pseudocount", request->pseudocount,
                   "The total added to each position, shared out by the background");
    command.flag("--even-pseudocounts", request->even_pseudocounts, "Share it out equally");
    command.flag("--one-strand", request->one_strand, "Leave out the reverse complement");
    command.option("--shuffle", request->shuffle, "As a control, scan the sequences shuffled with this seed");
    command.formats(request->format, {{ScanFormat::bed, "Write BED"}, {ScanFormat::gff, "Write GFF3"}});
    command.runs(request);
}

void add_logo(const Command& command) {
    const auto request = std::make_shared<LogoRequest>();
    request->format = LogoFormat::svg;
    add_source(command, "FILE", *request);
    command.option("--units", request->units, "What heights show");
    command.flag("--no-correction", request->correction, "Leave out the small-sample correction", false);
    command.option("--background", request->background,
                   "uniform, motif, or frequencies; others than uniform make bits a relative entropy");
    command.option("--pseudocount", request->pseudocount,
                   "The total added to each position (default: 0, or 1 for log_odds)");
    command.option("--colours", request->colours, "The colour scheme");
    command.flag("--error-bars", request->error_bars, "Draw ±1.96 standard errors");
    command.option("--title", request->title, "A title");
    command.option("--from", request->from, "The first position to draw");
    command.option("--to", request->to, "The last position to draw");
    command.option("--highlight-from", request->highlight_from, "The first position to highlight");
    command.option("--highlight-to", request->highlight_to, "The last position to highlight");
    command.option("--first-number", request->first_number, "The number printed under the motif's first position");
    command.option("--per-row", request->per_row, "Stacks per row");
    command.flag("--reverse-complement", request->reverse_complement, "Draw the other strand");
    command.formats(request->format, {{LogoFormat::json, "Write the heights as JSON"}});
    command.runs(request);
}

}  // namespace

void add_motif_commands(const Command& trellis) {
    add_scan(trellis.subcommand("scan", "Find a motif's matches, as TSV with FIMO's columns"));
    add_logo(trellis.subcommand("logo", "Draw a sequence logo, as SVG"));
}

}  // namespace trellis::cli
