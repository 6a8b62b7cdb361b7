#include "predict/gene_finder.hpp"

#include <algorithm>

#include "core/semiring.hpp"

namespace trellis {
namespace {

constexpr int most_overlap = 60;
constexpr int most_overlap_of_ends = 120;  // where two genes run into each other
constexpr int operon_distance = 40;

// In bits, for two neighbours `gap` bases apart. Genes of an operon lie close, and often share a base or four.
double neighbour_bits(bool first_minus, bool second_minus, int gap) {
    constexpr double near_bits = 2;
    constexpr double shared_bits = 3.5;
    constexpr double per_base = 0.05;
    const bool same = first_minus == second_minus;
    if (gap < -(same ? most_overlap : first_minus ? 10 : most_overlap_of_ends)) return log_zero;
    if (!same) return gap < 0 ? per_base * gap - (first_minus ? 2 : 0) : 0;
    return gap == -1 || gap == -4   ? shared_bits
           : gap < 0                ? per_base * gap + near_bits / 2
           : gap <= operon_distance ? near_bits
                                    : 0;
}

}  // namespace

void GeneFinder::add(const PagedArray& sequence, std::uint32_t record) {
    std::vector<Range> gaps = find_gaps(sequence, Alphabet::standard(AlphabetKind::dna));
    gaps.push_back({static_cast<std::uint32_t>(sequence.size()), 0});
    for (std::uint32_t first = 0; const Range gap : gaps) {
        const Range range{std::exchange(first, gap.end), gap.first};
        if (range.size() < shortest_gene) continue;
        pieces_.push_back({record, range});
        std::vector<std::uint8_t> codes = sequence.slice<std::uint8_t>(range.first, range.size());
        strands_.emplace_back(codes, code_ == 11);
        std::ranges::reverse(codes);
        for (std::uint8_t& base : codes) base = base < 4 ? 3 - base : base;
        strands_.emplace_back(codes, code_ == 11);
    }
}

GeneFinder::Candidate GeneFinder::candidate(std::size_t piece, bool minus, const Strand::Frame& frame,
                                            Strand::Start start, const GeneEvidence& evidence) const {
    const std::uint32_t length = pieces_[piece].range.size();
    return {{&strands_[2 * piece + (minus ? 1 : 0)], start, frame.end},
            minus ? Range{length - frame.end, length - start.position} : Range{start.position, frame.end},
            minus,
            frame.has_stop,
            evidence};
}

std::vector<GeneFinder::Candidate> GeneFinder::candidates(std::size_t piece, const GeneScorer& scorer) const {
    constexpr std::size_t most_starts = 4;
    constexpr double least_bits = -5;
    std::vector<Candidate> kept;
    std::vector<std::pair<Strand::Start, GeneEvidence>> own;
    const std::function<void(Strand::Start, const GeneEvidence&)> note = [&](Strand::Start start,
                                                                             const GeneEvidence& evidence) {
        if (evidence.total() > least_bits) own.emplace_back(start, evidence);
    };
    for (const bool minus : {false, true}) {
        const Strand& strand = strands_[2 * piece + (minus ? 1 : 0)];
        for (const Strand::Frame& frame : strand.frames) {
            own.clear();
            scorer.score(strand, frame, note);
            const std::size_t count = std::min(own.size(), most_starts);
            std::ranges::partial_sort(
                own, own.begin() + static_cast<std::ptrdiff_t>(count), std::greater{},
                [](const auto& one) { return std::pair(one.second.total(), one.first.position); });
            for (std::size_t rank = 0; rank < count; ++rank) {
                Candidate& made = kept.emplace_back(candidate(piece, minus, frame, own[rank].first, own[rank].second));
                if (count == 1) continue;
                const auto& [start, evidence] = own[rank == 0 ? 1 : 0];
                made.other_start = pieces_[piece].range.first +
                                   (minus ? pieces_[piece].range.size() - start.position : start.position + 1);
                made.other_bits = evidence.total();
            }
        }
    }
    return kept;
}

// best(g) = bits(g) + max over earlier genes h of best(h) + neighbour(h, g). Those that end well before g all count
// alike, so a running maximum stands for them.
std::vector<GeneFinder::Candidate> GeneFinder::best_set(std::vector<Candidate> candidates) {
    constexpr std::size_t none = ~std::size_t{0};
    std::ranges::sort(candidates, {},
                      [](const Candidate& one) { return std::tuple(one.range.end, one.range.first, one.minus); });
    std::vector<double> best(candidates.size());
    std::vector<std::size_t> before(candidates.size(), none);
    std::vector<std::size_t> leader = {none};  // among the first so many
    const auto best_of = [&](std::size_t index) { return index == none ? 0 : best[index]; };
    for (std::size_t g = 0; g < candidates.size(); ++g) {
        const Candidate& gene = candidates[g];
        const auto gap_after = [&](const Candidate& other) {
            return static_cast<int>(gene.range.first) - static_cast<int>(other.range.end);
        };
        auto h = static_cast<std::size_t>(
            std::ranges::partition_point(std::span(candidates).first(g),
                                         [&](const Candidate& other) { return gap_after(other) > operon_distance; }) -
            std::span(candidates).begin());
        double arriving = best_of(before[g] = leader[h]);
        for (; h < g && gap_after(candidates[h]) >= -most_overlap_of_ends; ++h) {
            const double through = best[h] + neighbour_bits(candidates[h].minus, gene.minus, gap_after(candidates[h]));
            if (through > arriving && candidates[h].range.first < gene.range.first)
                std::tie(arriving, before[g]) = std::pair(through, h);
        }
        best[g] = arriving + gene.evidence.total();
        leader.push_back(best[g] > best_of(leader.back()) ? g : leader.back());
    }
    std::vector<Candidate> chosen;
    for (std::size_t g = leader.back(); g != none; g = before[g]) chosen.push_back(candidates[g]);
    std::ranges::reverse(chosen);
    return chosen;
}

GeneModel GeneFinder::train(const Progress& progress) const {
    constexpr std::size_t rounds = 2;
    constexpr std::uint32_t long_frame = 450;
    constexpr std::size_t fewest_genes = 10;
    std::optional<GeneModel> model;
    for (std::size_t round = 0; round <= rounds; ++round) {
        progress("Training on the genome", round, rounds + 2);
        const std::optional<GeneScorer> scorer =
            model.transform([](const GeneModel& known) { return GeneScorer(known); });
        std::vector<Placed> genes;
        for (std::size_t piece = 0; piece < pieces_.size(); ++piece) {
            std::vector<Candidate> possible = scorer ? candidates(piece, *scorer) : std::vector<Candidate>();
            for (std::size_t side = 0; side < 2 && !scorer; ++side) {
                const Strand& strand = strands_[2 * piece + side];
                for (const Strand::Frame& frame : strand.frames) {
                    // The farthest start is often too far, and would clash with the gene before.
                    const Strand::Start start = strand.starts[std::min(frame.starts.first + 2, frame.starts.end - 1)];
                    if (frame.end - start.position >= long_frame)
                        possible.push_back(candidate(piece, side == 1, frame, start,
                                                     {static_cast<double>(frame.end - start.position)}));
                }
            }
            for (const Candidate& gene : best_set(std::move(possible))) genes.push_back(gene.placed);
        }
        if (genes.size() < fewest_genes)
            fail(
                "there are too few long reading frames here to train on; give a model that was trained on a related "
                "genome");
        model = train_gene_model(strands_, genes, model ? &*model : nullptr, code_);
    }
    return std::move(*model);
}

std::vector<Gene> GeneFinder::find(const GeneModel& model) const {
    const GeneScorer scorer(model);
    std::vector<Gene> genes;
    for (std::size_t piece = 0; piece < pieces_.size(); ++piece) {
        const auto [record, range] = pieces_[piece];
        for (const Candidate& one : best_set(candidates(piece, scorer)))
            genes.push_back({record, range.first + one.range.first + 1, range.first + one.range.end, one.minus,
                             one.placed.start.codon, one.has_stop, one.evidence, one.other_start, one.other_bits});
    }
    return genes;
}

}  // namespace trellis
