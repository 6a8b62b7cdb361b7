#include "api/decode.hpp"
#include "api/models.hpp"
#include "api/sample.hpp"
#include "cli/commands.hpp"

namespace trellis::cli {
namespace {

std::string model_help() { return "A model file, or a built-in model: " + join(built_in_models(), ", "); }
const char* const sequences_help = "FASTA or one bare sequence";

void add_decode(const Command& command) {
    const auto request = std::make_shared<DecodeRequest>();
    request->format = DecodeFormat::summary;
    command.input("MODEL", request->model, model_help());
    command.input("SEQS", request->sequences, sequences_help);
    command.option("--only", request->only, "Run one algorithm");
    command.formats(request->format,
                    {{DecodeFormat::json, "Write natural-log scores and both decoders' segments as JSON"},
                     {DecodeFormat::bed, "Write segments as BED: Viterbi's, or those of --only posterior"},
                     {DecodeFormat::table, "Write each position's posteriors as TSV"}});
    command.flag("--by-state", request->by_state, "Report states, not their labels");
    command.input("--labels", request->known_labels,
                  "Known labels (BED, or one per position) to measure accuracy against");
    command.runs(request);
}

void add_model(const Command& command) {
    const auto request = std::make_shared<ModelRequest>();
    command.input("MODEL", request->model, model_help());
    command.flag("--normalise", request->normalise, "Scale the rows that do not sum to 1");
    command.action([request](Session& session) {
        const ModelResult result = run(*request, session);
        session.output(result.model);
        return result.notes;
    });
}

void add_sample(const Command& command) {
    const auto request = std::make_shared<SampleRequest>();
    command.input("MODEL", request->model, model_help());
    command.option("--length", request->length, "Symbols per sequence; with an End state, the most");
    command.option("--count", request->count, "How many sequences");
    command.formats(request->format, {{SampleFormat::states, "Write the hidden states of the same seed's sample"},
                                      {SampleFormat::bed, "Write its hidden labels as BED"}});
    command.runs(request);
}

}  // namespace

void add_hmm_commands(const Command& trellis) {
    add_decode(trellis.subcommand("decode", "Run Viterbi, forward and posterior decoding"));
    add_model(trellis.subcommand("model", "Check a model and write it out; a built-in one makes a starting point"));
    add_sample(trellis.subcommand("sample", "Draw sequences from a model, as FASTA"));
}

}  // namespace trellis::cli
