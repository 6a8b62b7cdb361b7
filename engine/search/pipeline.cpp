#include "search/pipeline.hpp"

#include <algorithm>
#include <cmath>

namespace trellis {
namespace {

// Its matrices are large, and fresh memory is slow.
DomainFinder& finder() {
    thread_local DomainFinder kept;
    return kept;
}

// The filters score one alignment, where HMMER's may add up several. An alignment adds what it scores beyond the cost
// of restarting, so this is the most that `copies` as good as the best could give.
double with_repeats(double bits, double own_bits, double restart_bits, double copies) {
    return bits + (copies - 1) * std::max(0.0, own_bits - restart_bits);
}

}  // namespace

void Targets::add(Sequence sequence, std::size_t index) {
    if (sequence.size() > max_target_length) {
        fail("{} has {} residues, but a profile search takes up to {} in one sequence; split it", sequence.name,
             with_commas(sequence.size()), with_commas(max_target_length));
    }
    sequences.add(sequence.symbols);
    costs.emplace_back(sequence.size());
    entries.push_back({std::move(sequence.name), std::move(sequence.accession), std::move(sequence.description),
                       static_cast<std::uint32_t>(sequence.size()), static_cast<std::uint32_t>(index)});
}

Pipeline::Pipeline(const Profile& profile, const SearchOptions& options)
    : profile_(&profile),
      options_(&options),
      statistics_(profile.statistics.value()),
      match_scores_(match_scores(profile)),
      ungapped_(match_scores_),
      least_ungapped_bits_(options.filters
                               ? gumbel_threshold(options.ungapped_p, statistics_.ungapped_mode, statistics_.lambda)
                               : log_zero) {
    if (!options.cutoffs) return;
    cutoff_ = options.cutoffs == CutoffKind::gathering ? profile.gathering
              : options.cutoffs == CutoffKind::trusted ? profile.trusted
                                                       : profile.noise;
    if (!cutoff_) fail("the profile {} has no {} cutoffs; use an E-value", profile.name, name_of(*options.cutoffs));
}

const LocalModel& Pipeline::model() { return model_ ? *model_ : model_.emplace(*profile_, match_scores_); }

Stage Pipeline::filter(Codes sequence, const LengthCost& cost, std::uint8_t ungapped_score, FilterScores& scores,
                       bool all) {
    // Rounding to bytes and the even cost of entry move a Viterbi score by up to about this much.
    constexpr double viterbi_margin = 0.5;
    std::optional<Stage> failed;
    const auto stops = [&](Stage stage, double bits, double credited, double least) {
        scores.bits.at(static_cast<std::size_t>(stage)) = bits;
        if (!failed && options_->filters && credited < least) failed = stage;
        return failed && !all;
    };
    // Pieces of a long profile, such as a coiled coil, can repeat more often than the whole would fit.
    const double copies =
        2 + static_cast<double>(sequence.size()) / std::min(2.0 * static_cast<double>(profile_->length()), 200.0);
    double own = ungapped_score / UngappedFilter::per_bit - ungapped_.entry_bits();
    double bits = own - cost.rounded_bits;
    if (stops(Stage::ungapped, bits, bits, least_ungapped_bits_)) return *failed;

    if (composition_odds_.empty()) composition_odds_ = composition_odds(*profile_);
    scores.composition_bits =
        options_->bias_filter && options_->filters ? composition_bits(*profile_, composition_odds_, sequence) : 0;
    bits -= scores.composition_bits;
    const double most =
        ungapped_score == GappedFilter::saturated ? INFINITY : with_repeats(bits, own, cost.restart_bits, copies);
    if (stops(Stage::bias, bits, most, least_ungapped_bits_)) return *failed;

    const bool already_good =
        !options_->filters ||
        bits >= gumbel_threshold(options_->viterbi_p, statistics_.ungapped_mode, statistics_.lambda);
    if (!already_good || all) {
        if (!gapped_) gapped_.emplace(*profile_, match_scores_);
        const std::uint8_t score = gapped_->score(sequence);
        own = score / GappedFilter::per_bit - gapped_->entry_bits();
        bits = own - cost.bits - scores.composition_bits;
        const double credited = already_good || score == GappedFilter::saturated
                                    ? INFINITY
                                    : with_repeats(bits, own, cost.restart_bits, copies) + viterbi_margin;
        if (stops(Stage::viterbi, bits, credited,
                  gumbel_threshold(options_->viterbi_p, statistics_.viterbi_mode, statistics_.lambda)))
            return *failed;
    }

    bits = finder().forward_bits(model(), sequence) - scores.composition_bits;
    stops(Stage::forward, bits, -forward_log_p(bits, statistics_), -std::log(options_->forward_p));
    return failed.value_or(std::isfinite(bits) ? Stage::domains : Stage::forward);
}

ProfileHit Pipeline::finish() {
    ProfileHit hit = finder().find(*options_);
    hit.log_p = forward_log_p(hit.bits, statistics_);
    hit.statistics = statistics_;
    hit.cutoff = cutoff_;
    for (Domain& domain : hit.domains) {
        domain.log_p = forward_log_p(domain.bits, statistics_);
        describe(domain, *profile_);
    }
    return hit;
}

std::vector<Pipeline::Survivor> Pipeline::search(const Targets& targets, Range range, double search_space,
                                                 std::span<double> score_tally) {
    // Scoring the envelopes together saves the cost of going from one to the next, so it can beat the forward sum.
    constexpr double most_gained_bits = 8;
    const std::optional<double> least_bits = cutoff_ ? cutoff_->sequence : options_->bits;
    const auto reportable = [&](double bits) {
        return least_bits ? bits >= *least_bits
                          : std::exp(forward_log_p(bits, statistics_)) * options_->targets.value_or(search_space) <=
                                options_->evalue;
    };
    std::vector<std::uint8_t> thirds(range.size());
    ungapped_.score(targets.sequences, range.first, thirds);
    std::vector<Survivor> survivors;
    for (std::size_t index = range.first; index < range.end; ++index) {
        const std::uint8_t score = thirds[index - range.first];
        const double bits =
            score * (1 / UngappedFilter::per_bit) - ungapped_.entry_bits() - targets.costs[index].rounded_bits;
        ++score_tally[static_cast<std::size_t>(
            std::clamp(bits - statistics_.ungapped_mode - lowest_tallied_bits, 0.0, tallied_bits - 1.0))];
        if (bits < least_ungapped_bits_ || targets.entries[index].length == 0) continue;
        FilterScores scores;
        const Stage reached = filter(targets.sequences[index], targets.costs[index], score, scores, false);
        survivors.push_back({index, reached});
        if (reached != Stage::domains || !reportable(scores.bits.back() + scores.composition_bits + most_gained_bits))
            continue;
        if (ProfileHit hit = finish(); !hit.domains.empty() && reportable(hit.bits))
            survivors.back().hit = std::move(hit);
    }
    return survivors;
}

FilterScores Pipeline::filter_scores(const Targets& targets, std::size_t index) {
    std::uint8_t score = 0;
    ungapped_.score(targets.sequences, index, {&score, 1});
    FilterScores scores;
    scores.reached = filter(targets.sequences[index], targets.costs[index], score, scores, true);
    return scores;
}

ProfileHit Pipeline::unfiltered(Codes sequence) {
    return std::isfinite(finder().forward_bits(model(), sequence))
               ? finish()
               : ProfileHit{.bits = log_zero, .statistics = statistics_};
}

}  // namespace trellis
