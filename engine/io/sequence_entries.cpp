// The formats of SequenceReader that are not FASTA.

#include <algorithm>

#include "io/feature_table.hpp"
#include "io/sequence_file.hpp"

namespace trellis {
namespace {

void add_words(std::string& text, std::string_view words) {
    text += (text.empty() ? "" : " ") + std::string(trim(words));
}

}  // namespace

// A line of qualities may itself start with '@' or '+', so they end where they are as many as the residues.
std::optional<Sequence> SequenceReader::next_read() {
    std::string_view line;
    do {
        if (!lines_->next_filled(line)) return std::nullopt;
    } while (!any_read_ && !line.starts_with('@'));
    any_read_ = true;
    if (!line.starts_with('@')) lines_->fail("expected the next read's '@' header here");
    auto [name, description] = parse_header(line);
    Sequence sequence{std::move(name), std::move(description), PagedArray(alphabet_->code_count()),
                      lines_->line_number()};
    std::size_t residues = 0;
    for (; lines_->next_filled(line) && !line.starts_with('+'); residues += line.size()) {
        std::string called;  // older Illumina machines write a dot for a base that they could not call
        if (line.contains('.')) std::ranges::replace_copy(line, std::back_inserter(called), '.', 'X');
        append(called.empty() ? line : called, sequence);
    }
    std::size_t qualities = 0;
    while (qualities < residues && lines_->next(line)) qualities += line.size();
    if (qualities != residues)
        lines_->fail_at(sequence.line, std::format("{} has {}, but {} qualities; the file may have been cut short",
                                                   sequence.name, counted(residues, "residue"), qualities));
    flush(sequence);
    return sequence;
}

// GenBank, EMBL and UniProt: tagged lines, then the sequence, then "//".
std::optional<Sequence> SequenceReader::next_entry(FeatureTable* features) {
    const bool genbank = format_ == Format::genbank;
    std::optional<Sequence> sequence;
    std::string tag;
    bool in_residues = false;
    std::optional<double> stated_length;
    for (std::string_view line; lines_->next_filled(line) && (!sequence || trim(line) != "//");) {
        if (in_residues) {
            append(line, *sequence);
            continue;
        }
        const std::size_t blank = std::min(line.find_first_of(" \t"), line.size());
        if (blank > 0 || (tag != "FEATURES" && line.find_first_not_of(' ') < 10)) tag = to_upper(line.substr(0, blank));
        if (tag == "FT" || (tag == "FEATURES" && blank == 0)) {
            constexpr std::size_t margin = 5;
            if (features != nullptr && line.size() > margin) features->add_line(line.substr(margin));
            continue;
        }
        const std::string_view text = line.substr(blank);
        const std::vector<std::string_view> words = sequence && tag != "AC" && tag != "VERSION" && tag != "ACCESSION"
                                                        ? std::vector<std::string_view>()
                                                        : split(text, " \t;");
        if (!sequence) {
            if (tag != (genbank ? "LOCUS" : "ID") || words.empty()) continue;
            sequence = Sequence{std::string(words[0]), "", PagedArray(alphabet_->code_count()), lines_->line_number()};
            const auto unit = std::ranges::find_if(words.begin() + 1, words.end(), [](std::string_view word) {
                return to_upper(trim(word, ".")) == "BP" || to_upper(trim(word, ".")) == "AA";
            });
            if (unit != words.end()) stated_length = parse_number(unit[-1]);
        } else if (tag == "DE" || tag == "DEFINITION") {
            add_words(sequence->description, text);
        } else if (!words.empty() && (tag == "VERSION" || sequence->accession.empty())) {
            sequence->accession = words[0];
        }
        in_residues = tag == (genbank ? "ORIGIN" : "SQ");
    }
    if (!sequence) return sequence;
    flush(*sequence);
    if (!in_residues)
        lines_->fail_at(sequence->line,
                        std::format("the entry {} has no sequence; download it in full", sequence->name));
    if (stated_length > static_cast<double>(sequence->size() + gaps_in_record_))
        lines_->fail_at(sequence->line,
                        std::format("{} should have {:.0f} residues, but has {}; the file may have been cut short",
                                    sequence->name, *stated_length, sequence->size()));
    return sequence;
}

std::optional<Sequence> SequenceReader::next_row() {
    if (rows_read_ == rows_.size()) return std::nullopt;
    const AlignedRow& row = rows_[rows_read_++];
    Sequence sequence{row.name, row.description, PagedArray(alphabet_->code_count()), row.line};
    if (const std::optional<std::string_view> unknown = encode(row.text))
        lines_->fail_at(row.line, std::format("'{}' in {} is not {}", *unknown, row.name, alphabet_->description()));
    flush(sequence);
    return sequence;
}

}  // namespace trellis
