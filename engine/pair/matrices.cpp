#include "pair/matrices.hpp"

#include <algorithm>
#include <bit>
#include <numbers>

#include "core/semiring.hpp"

#include "core/power_of_two.hpp"

namespace trellis {
namespace {

constexpr std::size_t checkpoint_rows = 128;
constexpr std::size_t rows_per_scaling = 8;

int exponent_of(double value) { return static_cast<int>(std::bit_cast<std::uint64_t>(value) >> 52) - 1023; }

std::shared_ptr<const PairMatrices::Scales> scales_for(std::vector<int> exponent) {
    PairMatrices::Scales scales{std::move(exponent)};
    scales.from_left.resize(scales.exponent.size());
    scales.one.resize(scales.exponent.size());
    for (std::size_t j = 0; j < scales.exponent.size(); ++j) {
        scales.from_left[j] = j == 0 ? 0 : power_of_two(scales.exponent[j - 1] - scales.exponent[j]);
        scales.one[j] = power_of_two(-scales.exponent[j]);
    }
    return std::make_shared<PairMatrices::Scales>(std::move(scales));
}

}  // namespace

PairMatrices::PairMatrices(const PairHmm& hmm, std::span<const Symbol> first, std::span<const Symbol> second, Kind kind,
                           const Progress& progress)
    : hmm_(&hmm),
      kind_(kind),
      first_(first.begin(), first.end()),
      columns_(second.size() + 1),
      transition_(hmm.transition),
      begin_(hmm.begin),
      end_(hmm.end),
      match_(hmm.match_odds.rows(), columns_) {
    const bool backward = kind == Kind::backward;
    if (backward) {
        std::ranges::reverse(first_);
        std::swap(begin_, end_);
        for (const PairState from : pair_states) {
            for (const PairState to : pair_states) transition_[from][to] = hmm.transition[to][from];
        }
    }
    for (std::size_t code = 0; code < match_.rows(); ++code) {
        for (std::size_t j = 1; j < columns_; ++j) {
            const double odds = hmm.match_odds[code][second[backward ? second.size() - j : j - 1]];
            match_[code][j] = kind == Kind::viterbi ? std::log(odds) : odds;
        }
    }
    Row current = first_row();
    Row next;
    total_ = log_zero;
    for (std::size_t i = 0; i <= first.size(); ++i) {
        if (i > 0) {
            advance(i, current, next);
            std::swap(current, next);
        }
        if (i % checkpoint_rows == 0) {
            checkpoints_.push_back(current);
            progress(kind == Kind::viterbi ? "Viterbi" : backward ? "Backward" : "Forward", i, first.size());
        }
        row_totals_.push_back(hmm.parameters.local || i == first.size() ? ending_in(current) : log_zero);
        total_ = kind == Kind::viterbi ? std::max(total_, row_totals_.back()) : log_add(total_, row_totals_.back());
    }
}

// Only Y can reach row 0: Y(0, j) = begin_Y · g · (ε · g)^(j − 1)
PairMatrices::Row PairMatrices::first_row() const {
    const bool in_logs = kind_ == Kind::viterbi;
    const std::vector<double> zeros(columns_, in_logs ? log_zero : 0);
    Row row{{zeros, zeros, zeros}};
    std::vector<int> exponent(columns_);
    for (std::size_t j = 1; j < columns_ && begin_.y > 0; ++j) {
        const double nats = std::log(begin_.y * hmm_->gap_odds) +
                            static_cast<double>(j - 1) * std::log(transition_.y.y * hmm_->gap_odds);
        exponent[j] = in_logs ? 0 : static_cast<int>(nats / std::numbers::ln2);
        row.values.y[j] = in_logs ? nats : std::exp(nats - exponent[j] * std::numbers::ln2);
    }
    row.scales = scales_for(std::move(exponent));
    return row;
}

// With s the odds of a pair, g those of a letter against a gap, and ⊕ either max or +:
//   M(i, j) = s(x_i, y_j) · (a_MM M ⊕ a_XM X ⊕ a_YM Y ⊕ begin_M)(i − 1, j − 1)
//   X(i, j) = g · (a_MX M ⊕ a_XX X ⊕ begin_X)(i − 1, j)
//   Y(i, j) = g · (a_MY M ⊕ a_YY Y)(i, j − 1)
// A global alignment can begin only at (0, 0), a local one anywhere.
template <class Ring>
void PairMatrices::advance(std::size_t i, const Row& above, Row& row) const {
    constexpr bool scaled = std::is_same_v<Ring, SumReal>;
    const auto weight = [](double probability) { return Ring::value(Weight::of(probability)); };
    const double g = hmm_->gap_odds;
    const double mm = weight(transition_.m.m);
    const double xm = weight(transition_.x.m);
    const double mx = weight(transition_.m.x * g);
    const double xx = weight(transition_.x.x * g);
    const double entry = weight(hmm_->parameters.local ? begin_.m : 0);
    for (const PairState state : pair_states) row.values[state].resize(columns_);
    row.scales = above.scales;
    const double* __restrict const up_m = above.values.m.data();
    const double* __restrict const up_x = above.values.x.data();
    const double* __restrict const up_y = above.values.y.data();
    const double* __restrict const match = match_[first_[i - 1]].data();
    const double* __restrict const from_left = row.scales->from_left.data();
    const double* __restrict const one = row.scales->one.data();
    double* __restrict const m = row.values.m.data();
    double* __restrict const x = row.values.x.data();
    double* __restrict const y = row.values.y.data();
    const auto moved_right = [&](double value, std::size_t j) { return scaled ? value * from_left[j] : value; };
    constexpr auto plus = &Ring::plus;
    constexpr auto times = &Ring::times;

    m[0] = y[0] = Ring::zero;
    x[0] = i == 1 ? weight(begin_.x * g) : times(xx, up_x[0]);
    for (std::size_t j = 1; j < columns_; ++j) {  // X and Y mirror each other, so they share their weights
        const double diagonal = plus(times(mm, up_m[j - 1]), times(xm, plus(up_x[j - 1], up_y[j - 1])));
        m[j] = times(match[j], plus(moved_right(diagonal, j), scaled ? entry * one[j] : entry));
        x[j] = plus(times(mx, up_m[j]), times(xx, up_x[j]));
    }
    if (i == 1 && columns_ > 1) m[1] = times(match[1], scaled ? begin_.m * one[1] : weight(begin_.m));
    double left = Ring::zero;
    for (std::size_t j = 1; j < columns_; ++j)
        y[j] = left = plus(moved_right(times(mx, m[j - 1]), j), times(moved_right(xx, j), left));
}

void PairMatrices::advance(std::size_t i, const Row& above, Row& row) const {
    if (kind_ == Kind::viterbi) return advance<MaxLog>(i, above, row);
    advance<SumReal>(i, above, row);
    if (i % rows_per_scaling == 0) rescale(row);
}

void PairMatrices::rescale(Row& row) const {
    std::vector<int> exponent = row.scales->exponent;
    auto& [m, x, y] = row.values;
    for (std::size_t j = 0; j < columns_; ++j) {
        const double largest = std::max(m[j], std::max(x[j], y[j]));
        const int shift = largest > 0 ? exponent_of(largest) : 0;
        const double factor = power_of_two(-shift);
        exponent[j] += shift;
        m[j] *= factor;
        x[j] *= factor;
        y[j] *= factor;
    }
    row.scales = scales_for(std::move(exponent));
}

double PairMatrices::ending_in(const Row& row) const {
    const auto& [m, x, y] = row.values;
    const bool local = hmm_->parameters.local;
    if (kind_ == Kind::viterbi)
        return std::log(end_.m) + (local ? std::ranges::max(m) : std::max({m.back(), x.back(), y.back()}));
    const std::vector<int>& exponent = row.scales->exponent;
    if (!local)
        return std::log(end_.m * m.back() + end_.x * x.back() + end_.y * y.back()) +
               exponent.back() * std::numbers::ln2;
    const int highest = std::ranges::max(exponent);
    double sum = 0;
    for (std::size_t j = 0; j < columns_; ++j)
        sum += m[j] * power_of_two(std::max(exponent[j] - highest, -700));  // the floor avoids denormals
    return std::log(end_.m * sum) + highest * std::numbers::ln2;
}

const PairMatrices::Row& PairMatrices::row(std::size_t i) {
    if (i < block_first_ || i >= block_first_ + block_rows_) {
        // A block holds both of its checkpoints, so a row and the one above it are always in one block.
        const std::size_t index = (std::max<std::size_t>(i, 1) - 1) / checkpoint_rows;
        block_first_ = index * checkpoint_rows;
        block_rows_ = std::min(checkpoint_rows, first_.size() - block_first_) + 1;
        block_.resize(std::max(block_.size(), block_rows_));
        block_[0] = checkpoints_[index];
        for (std::size_t k = 1; k < block_rows_; ++k) advance(block_first_ + k, block_[k - 1], block_[k]);
    }
    return block_[i - block_first_];
}

double PairMatrices::value(PairCell cell) {
    const Row& found = row(cell.i);
    const double stored = found.values[cell.state][cell.j];
    return kind_ == Kind::viterbi ? stored : std::log(stored) + found.scales->exponent[cell.j] * std::numbers::ln2;
}

std::vector<PairMatrices::Term> PairMatrices::terms(PairCell cell) {
    std::vector<Term> terms;
    if ((cell.state != PairState::y && cell.i == 0) || (cell.state != PairState::x && cell.j == 0)) return terms;
    PairCell source = cell.before();
    if (hmm_->parameters.local || (source.i == 0 && source.j == 0))
        terms.push_back({std::nullopt, 0, begin_[cell.state]});
    for (const PairState state : pair_states) {
        source.state = state;
        terms.push_back({state, value(source), transition_[state][cell.state]});
    }
    std::erase_if(terms, [](const Term& term) { return term.value == log_zero || term.transition == 0; });
    return terms;
}

}  // namespace trellis
