#include "search/domains.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "search/ensemble.hpp"

namespace trellis {
namespace {

using std::numbers::ln2;

// Biased composition is a second explanation of the residues, with prior odds of 1 to 256.
double bias_nats(double composition_nats) { return log_add(0, composition_nats - std::log(256.0)); }

double sum_of(std::span<const float> values) { return std::accumulate(values.begin(), values.end(), 0.0); }

}  // namespace

double DomainFinder::forward_bits(const LocalModel& model, Codes sequence) {
    model_ = &model;
    sequence_ = sequence;
    forward_nats_ = forward_.sweep(model, sequence, Flanks(sequence.size(), true), Direction::forward);
    return (forward_nats_ - null_length_nats(sequence.size())) / ln2;
}

void DomainFinder::tally_domains() {
    backward_.sweep(*model_, sequence_, Flanks(sequence_.size(), true), Direction::backward);
    find_band(*model_, forward_, backward_, sequence_.size(), band_);
    tally_.assign(1, {});
    for (std::size_t i = 1; i <= sequence_.size(); ++i) {
        tally_.push_back({tally_.back().begun + forward_.row(i - 1).entering * backward_.row(i).leaving *
                                                    forward_.posterior_scale(i - 1, backward_, i),
                          tally_.back().ended + forward_.row(i).leaving * backward_.row(i + 1).entering *
                                                    forward_.posterior_scale(i, backward_, i + 1)});
    }
}

// A region is somewhere a quarter likely to be in a domain, and reaches as far as that chance stays above a tenth.
std::vector<Range> DomainFinder::regions() const {
    constexpr double trigger = 0.25;
    constexpr double edge = 0.1;
    const auto open_after = [&](std::size_t i) { return tally_[i].begun - tally_[i].ended; };
    std::vector<Range> found;
    std::optional<std::uint32_t> first;
    bool triggered = false;
    for (std::uint32_t i = 1; i <= sequence_.size(); ++i) {
        if (!triggered) {
            if (!first || open_after(i - 1) < edge) first = i - 1;
            triggered = tally_[i].begun - tally_[i - 1].ended >= trigger;
        } else if (open_after(i) < edge) {
            found.push_back({*std::exchange(first, std::nullopt), i});
            triggered = false;
        }
    }
    return found;
}

// Whether, at some residue, a domain is a fifth likely to have ended and another to be still to come.
bool DomainFinder::holds_several(Range region) const {
    for (std::size_t i = region.first + 1; i <= region.end; ++i) {
        if (std::min(tally_[i].ended - tally_[region.first].ended, tally_[region.end].begun - tally_[i - 1].begun) >=
            0.2)
            return true;
    }
    return false;
}

std::vector<Range> DomainFinder::split(Range region, std::uint32_t seed) {
    // One path that leaves the band would shift all later draws, so there is no band unless memory needs it.
    constexpr std::uint64_t most_cells = 8'000'000;
    const Flanks flanks(sequence_.size(), true);
    forward_.fill(*model_, codes_of(region), flanks, Direction::forward_for_sampling,
                  std::uint64_t{region.size()} * model_->width > most_cells ? band_of(region) : Band());
    std::vector<Range> envelopes = sample_envelopes(*model_, codes_of(region), flanks, forward_, seed,
                                                    std::span(composition_nats_).subspan(region.first, region.size()));
    for (Range& envelope : envelopes) envelope = {envelope.first + region.first, envelope.end + region.first};
    return envelopes;
}

// A domain scores V + (L − L_d) · ln(L / (L + 3)) − null − bias, where V is its envelope's own forward sum.
// The sequence scores the more of forward − null − bias, and the same as a domain for all its good envelopes together.
ProfileHit DomainFinder::find(const SearchOptions& options) {
    tally_domains();
    const auto length = static_cast<double>(sequence_.size());
    composition_nats_.assign(sequence_.size(), 0);
    struct Sums {
        double nats = 0;
        double residues = 0;
        double composition = 0;
    };
    const auto bias_of = [&](const Sums& sums) {
        return options.bias_correction ? bias_nats(sums.composition) / ln2 : 0;
    };
    const auto bits_of = [&](const Sums& sums) {
        return (sums.nats + (length - sums.residues) * std::log(length / (length + 3)) -
                null_length_nats(sequence_.size())) /
                   ln2 -
               bias_of(sums);
    };
    ProfileHit hit{.expected_domains = tally_.back().begun};
    Sums good;
    for (const Range region : regions()) {
        const bool several = holds_several(region);
        ++hit.regions;
        hit.clustered += several ? 1 : 0;
        std::uint32_t reached = 0;
        for (const Range range : several ? split(region, options.seed) : std::vector{region}) {
            ++hit.envelopes;
            hit.overlaps += range.first < std::exchange(reached, range.end) ? 1 : 0;
            const std::optional<double> nats =
                envelope_.decode(*model_, codes_of(range), Flanks(sequence_.size(), false), band_of(range));
            if (!nats) continue;
            const std::span<float> composition = std::span(composition_nats_).subspan(range.first, range.size());
            if (!several) {
                const std::vector<float> odds = envelope_.composition_odds();
                std::vector<float> by_code;
                for (std::size_t code = 0; code < model_->alphabet->code_count(); ++code)
                    by_code.push_back(std::log(mean_over_members(*model_->alphabet, static_cast<Symbol>(code), odds)));
                std::ranges::transform(codes_of(range), composition.begin(),
                                       [&](std::uint8_t code) { return by_code[code]; });
            }
            const Sums own{*nats, static_cast<double>(range.size()), sum_of(composition)};
            Domain& domain = hit.domains.emplace_back(Domain{.envelope_from = range.first + 1,
                                                             .envelope_to = range.end,
                                                             .bits = bits_of(own),
                                                             .bias = bias_of(own)});
            envelope_.align(domain);
            domain.from += range.first;
            domain.to += range.first;
            if (own.nats > (options.bias_correction ? own.composition : 0))
                good = {good.nats + own.nats, good.residues + own.residues, good.composition + own.composition};
        }
    }
    const Sums whole{forward_nats_, length, sum_of(composition_nats_)};
    const Sums& best = good.residues > 0 && bits_of(good) > bits_of(whole) ? good : whole;
    hit.bits = bits_of(best);
    hit.bias = bias_of(best);
    return hit;
}

AlignedRow DomainFinder::align(const LocalModel& model, Codes sequence, bool trim) {
    const Flanks flanks(sequence.size(), false);
    Range range{0, static_cast<std::uint32_t>(sequence.size())};
    model_ = &model;
    sequence_ = sequence;
    const double nats = forward_.sweep(model, sequence, flanks, Direction::forward);
    bool decoded = false;
    if (std::abs(nats - backward_.sweep(model, sequence, flanks, Direction::backward)) < 0.1) {
        find_band(model, forward_, backward_, sequence.size(), band_);
        decoded = envelope_.decode(model, sequence, flanks, band_).has_value();
    }
    // Floats cannot weigh two strong domains against each other, so the better of them is taken.
    if (!decoded && std::isfinite(forward_bits(model, sequence))) {
        if (const ProfileHit hit = find({}); !hit.domains.empty()) {
            range = {hit.best_domain().envelope_from - 1, hit.best_domain().envelope_to};
            decoded = envelope_.decode(model, codes_of(range), flanks, band_of(range)).has_value();
        }
    }
    Domain domain{.from = 1, .node_from = 1};
    if (decoded) envelope_.align(domain);
    AlignedRow row;
    const auto add_flank = [&](std::size_t first, std::size_t end, float (Envelope::*posterior)(std::size_t) const) {
        for (std::size_t i = first; i < end && !trim; ++i) {
            const char letter = model.alphabet->name(sequence[i])[0];
            row.text += letter == '*' ? 'x' : to_lower(letter);
            row.confidence += confidence_mark(
                decoded && i >= range.first && i < range.end ? (envelope_.*posterior)(i - range.first + 1) : 1);
        }
    };
    add_flank(0, range.first + domain.from - 1, &Envelope::before);
    row.text += std::string(domain.node_from - 1, '-') + domain.path + std::string(model.length - domain.node_to, '-');
    row.confidence +=
        std::string(domain.node_from - 1, '.') + domain.confidence + std::string(model.length - domain.node_to, '.');
    add_flank(range.first + domain.to, sequence.size(), &Envelope::after);
    return row;
}

}  // namespace trellis
