#include "search/filters.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>

namespace trellis {
namespace {

constexpr std::int8_t lowest = -128;

double in_thirds(double bits) { return std::round(bits * UngappedFilter::per_bit) / UngappedFilter::per_bit; }

std::int8_t to_byte(float units) {
    const float clamped = units < -128 ? -128 : units > 127 ? 127 : units;
    return static_cast<std::int8_t>(static_cast<int>(clamped + 128.5F) -
                                    128);  // NOLINT(bugprone-incorrect-roundings): not negative
}

// Writes the values in striped order, `pitch` bytes from one vector to the next.
void stripe(std::span<const std::int8_t> values, std::size_t vectors, std::size_t lanes, std::int8_t* out,
            std::size_t pitch) {
    for (std::size_t q = 0; q < vectors; ++q, out += pitch) {
        for (std::size_t lane = 0; lane < lanes; ++lane) out[lane] = values[lane * vectors + q];
    }
}

}  // namespace

// Both filters take the loops of the flanks to cost 3 nats in all, as they do in a long sequence.
LengthCost::LengthCost(std::size_t length) {
    const double leave = std::log2((static_cast<double>(length) + 3) / 3);
    const double fixed = 1 + (3 + null_length_nats(length)) / std::numbers::ln2;
    bits = static_cast<float>(2 * leave + fixed);
    rounded_bits = static_cast<float>(2 * in_thirds(leave) + fixed);
    restart_bits = static_cast<float>(leave + 1);
}

UngappedFilter::UngappedFilter(std::size_t length, std::size_t codes, Isa isa)
    : kernels_(kernels_for<ProfileFilterKernels>(isa)),
      length_(length),
      lanes_(vector_bytes(isa)),
      entry_bits_(in_thirds(std::log2(static_cast<double>(length) * (static_cast<double>(length) + 1) / 2))) {
    const std::size_t vectors = (length + lanes_ - 1) / lanes_;
    const std::size_t block_count = (vectors + kernels_.most_vectors - 1) / kernels_.most_vectors;
    table_.assign(codes * vectors * lanes_, lowest);
    for (std::size_t b = 0, used = 0; b < block_count; ++b) {
        blocks_.push_back({&table_[used * lanes_ * codes], (vectors + b) / block_count});
        used += blocks_.back().vectors;
    }
}

UngappedFilter::UngappedFilter(const Matrix<float>& match_scores, Isa isa)
    : UngappedFilter(match_scores.columns(), match_scores.rows(), isa) {
    std::vector<std::int8_t> row(length_);
    for (std::size_t code = 0; code < match_scores.rows(); ++code) {
        std::ranges::transform(match_scores[code], row.data(), [](float nats) {
            return to_byte(nats * static_cast<float>(per_bit / std::numbers::ln2));
        });
        set_scores(code, row.data(), 1);
    }
}

// round(3 · log2(e / f)) = floor(log2((e · 2^(1/6) / f)³)), which is a float's exponent.
UngappedFilter::UngappedFilter(const Profile& header, std::span<const float> match_chances, Isa isa)
    : UngappedFilter(header.length(), Alphabet::standard(header.alphabet).code_count(), isa) {
    constexpr std::size_t period = 80;  // whole vectors, and whole nodes of either alphabet
    const std::vector<double> background = header.background();
    std::array<float, period> scales{};
    for (std::size_t n = 0; n < period; ++n)
        scales[n] = n < background.size() ? static_cast<float>(1.122462048309373 / background[n])
                                          : scales[n - background.size()];
    std::vector<std::int8_t> thirds(match_chances.size());
    for (std::size_t first = 0; first < thirds.size(); first += period) {
        const std::span<const float> chances = match_chances.subspan(first, std::min(period, thirds.size() - first));
        std::ranges::transform(chances, scales, &thirds[first], [](float chance, float scale) {
            const float odds = chance * scale;
            return static_cast<std::int8_t>((std::bit_cast<std::uint32_t>(odds * odds * odds) >> 23) - 127);
        });
    }
    for (std::size_t a = 0; a < background.size(); ++a) set_scores(a, &thirds[a], background.size());
}

void UngappedFilter::set_scores(std::size_t code, const std::int8_t* scores, std::size_t stride) {
    const std::size_t lanes = lanes_;
    for (std::size_t first = 0; const UngappedBlock block : blocks_) {
        std::int8_t* const out =
            &table_[static_cast<std::size_t>(block.scores - table_.data()) + code * block.vectors * lanes];
        for (std::size_t q = 0; q < block.vectors && first + q < length_; ++q) {
            const std::size_t filled = std::min(lanes, (length_ - first - q + block.vectors - 1) / block.vectors);
            const std::int8_t* const from = scores + (first + q) * stride;
            for (std::size_t lane = 0; lane < filled; ++lane)
                out[q * lanes + lane] = from[lane * block.vectors * stride];
        }
        first += block.vectors * lanes;
    }
}

void UngappedFilter::score(const PackedSequences& sequences, std::size_t first, std::span<std::uint8_t> scores) {
    if (scores.empty()) return;
    if (blocks_.size() > 1) {
        std::size_t longest = 0;
        for (std::size_t n = first; n < first + scores.size(); ++n) longest = std::max(longest, sequences[n].size());
        scratch_.resize(2 * longest + 4 * vector_bytes(Isa::avx512));
    }
    // A WebAssembly engine optimises a function only between its calls, so the first are kept short.
    for (std::size_t done = 0, count = 0; done < scores.size(); done += count) {
        count = std::min(scores.size() - done, std::max<std::size_t>(done / 2, 200));
        const std::uint32_t* const starts = &sequences.starts[first + done];
        kernels_.ungapped(blocks_.data(), blocks_.size(), {sequences.codes.data(), starts, starts + 1, count},
                          &scores[done], scratch_.data());
    }
}

GappedFilter::GappedFilter(const Profile& profile, const Matrix<float>& match_scores, Isa isa)
    : kernels_(kernels_for<ProfileFilterKernels>(isa)),
      vectors_((profile.length() + vector_bytes(isa) - 1) / vector_bytes(isa)) {
    using enum GappedTable::Cost;
    const std::size_t lanes = vector_bytes(isa);
    const std::size_t length = profile.length();
    const std::size_t width = vectors_ * lanes;
    const auto units = [](double nats) { return to_byte(static_cast<float>(nats * (per_bit / std::numbers::ln2))); };
    const auto move = [&](std::size_t column, Move which) {
        return column + 1 < length ? std::max(profile.nats.move(column + 1)[which], -30.0) : which == mm ? 0 : -30;
    };
    const std::vector<double> entries = local_entries(profile);
    entry_bits_ = -std::log2(std::accumulate(entries.begin(), entries.end(), 0.0) / static_cast<double>(length));

    std::vector<std::int8_t> row(width, lowest);
    std::vector<double> onward(length);
    for (std::size_t k = 0; k < length; ++k) onward[k] = move(k, mm);
    scores_.resize(match_scores.rows() * width);
    for (std::size_t code = 0; code < match_scores.rows(); ++code) {
        std::ranges::transform(match_scores[code], onward, row.data(),
                               [&](float nats, double step) { return units(nats + step); });
        stripe(row, vectors_, lanes, &scores_[code * width], lanes);
    }
    std::vector<double> deleted_before = {0};
    for (std::size_t k = 0; k < width; ++k) deleted_before.push_back(deleted_before[k] + move(k, dd));
    costs_.resize(cost_count * width);
    const auto fill = [&](GappedTable::Cost cost, const auto& nats_of) {
        for (std::size_t k = 0; k < width; ++k) row[k] = units(nats_of(k));
        stripe(row, vectors_, lanes, &costs_[cost * lanes], cost_count * lanes);
    };
    fill(insert_open, [&](std::size_t k) { return move(k, mi) + move(k, im) - move(k, mm); });
    fill(insert_extend, [&](std::size_t k) { return move(k, ii); });
    fill(delete_open, [&](std::size_t k) { return move(k, md) - move(k, mm); });
    fill(delete_extend, [&](std::size_t k) { return move(k, dd); });
    fill(delete_close, [&](std::size_t k) { return move(k, dm); });
    fill(carried, [&](std::size_t k) { return deleted_before[k] - deleted_before[k - k % vectors_] + move(k, dm); });
    for (std::size_t apart = 1; apart < lanes; apart *= 2) {
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            lane_costs_.push_back(
                lane < apart ? lowest
                             : units(deleted_before[lane * vectors_] - deleted_before[(lane - apart) * vectors_]));
            if (lane_costs_.back() > lowest) steps_ = (lane_costs_.size() + lanes - 1) / lanes;
        }
    }
    scratch_.resize(2 * width * most_gapped_streams);
}

std::vector<std::uint8_t> GappedFilter::score(const PackedSequences& sequences, std::span<const std::uint32_t> chosen) {
    std::vector<std::uint32_t> firsts;
    std::vector<std::uint32_t> ends;
    for (const std::uint32_t index : chosen) {
        firsts.push_back(sequences.starts[index]);
        ends.push_back(sequences.starts[index + 1]);
    }
    std::vector<std::uint8_t> scores(chosen.size());
    if (chosen.empty()) return scores;
    kernels_.gapped({scores_.data(), costs_.data(), lane_costs_.data(), vectors_, steps_},
                    {sequences.codes.data(), firsts.data(), ends.data(), chosen.size()}, scores.data(),
                    scratch_.data());
    return scores;
}

std::vector<double> composition_odds(const Profile& profile) {
    const Alphabet& alphabet = Alphabet::standard(profile.alphabet);
    const std::vector<double> background = profile.background();
    std::vector<double> odds;
    for (std::size_t code = 0; code < alphabet.code_count(); ++code) {
        double own = 0;
        double usual = 0;
        for (const Symbol member : alphabet.members(static_cast<Symbol>(code))) {
            own += profile.composition[member];
            usual += background[member];
        }
        odds.push_back(own / usual);
    }
    return odds;
}

// Forward on two states: the background, for about the whole sequence, and the profile's composition, for about an
// eighth of its length.
double composition_bits(const Profile& profile, std::span<const double> composition_odds, Codes sequence) {
    constexpr std::size_t between_rescalings = 64;
    if (sequence.empty()) return 0;
    const double enter = 1 / (static_cast<double>(sequence.size()) + 1);
    const double leave = 1 / (static_cast<double>(profile.length()) / 8 + 1);
    double plain = 0.999;
    double biased = 0.001 * composition_odds[sequence[0]];
    double bits = 0;
    for (std::size_t first = 1; first < sequence.size(); first += between_rescalings) {
        for (const std::uint8_t code : sequence.subspan(first, std::min(between_rescalings, sequence.size() - first))) {
            const double odds = composition_odds[code];
            plain = plain * (1 - enter) +
                    leave * std::exchange(biased, plain * (enter * odds) + biased * ((1 - leave) * odds));
        }
        if (const double total = plain + biased; total > 1e100) {
            bits += std::log2(total);
            plain /= total;
            biased /= total;
        }
    }
    return bits + std::log2(plain + biased);
}

}  // namespace trellis
