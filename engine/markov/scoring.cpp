#include "markov/scoring.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/semiring.hpp"

namespace trellis {

double LogSum::value() const { return zeros > 0 ? log_zero : nats; }

void LogSum::add(double factor_nats) {
    if (factor_nats == log_zero)
        ++zeros;
    else
        nats += factor_nats;
}

ChainScorer::ChainScorer(Chain chain) : logs_(std::move(chain)) {
    for (Matrix<double>& level : logs_.levels) {
        for (double& value : level.cells()) value = std::log(value);
    }
}

LogSum ChainScorer::factors(const PagedArray& sequence, Range range) const {
    LogSum sum;
    logs_.for_each_factor(sequence, range,
                          [&](std::size_t, Context context, Symbol code) { sum.add(logs_.row(context)[code]); });
    return sum;
}

std::vector<LogSum> ChainScorer::steps(const PagedArray& sequence, Range range, std::uint32_t step, LogSum& sum) const {
    std::vector<LogSum> noted;
    std::uint32_t left = 0;
    logs_.for_each_factor(sequence, range, [&](std::size_t, Context context, Symbol code) {
        if (left == 0) {
            noted.push_back(sum);
            left = step;
        }
        --left;
        sum.add(logs_.row(context)[code]);
    });
    return noted;
}

// P(x) = Π_i p(x_i | the symbols before it) · p(End | the last symbols)
double ChainScorer::log_probability(const PagedArray& sequence, std::size_t given) const {
    const auto length = static_cast<std::uint32_t>(sequence.size());
    const double product = factors(sequence, {std::min(static_cast<std::uint32_t>(given), length), length}).value();
    const Context last = logs_.for_each_factor(sequence, {length, length}, [](std::size_t, Context, Symbol) {});
    return logs_.has_end && logs_.has_rows(last.depth) ? product + logs_.row(last).back() : product;
}

LogOdds::LogOdds(Chain first, Chain second) : first_(std::move(first)), second_(std::move(second)) {
    const Chain& one = first_.log_chain();
    const Chain& other = second_.log_chain();
    if (one.alphabet != other.alphabet) fail("the two chains must have the same alphabet, in the same order");
    given_ = std::max(one.has_begin ? 0 : one.order(), other.has_begin ? 0 : other.order());
}

double LogOdds::bits(const PagedArray& sequence) const {
    return (first_.log_probability(sequence, given_) - second_.log_probability(sequence, given_)) / std::numbers::ln2;
}

WindowScorer::WindowScorer(const LogOdds& odds, const PagedArray& sequence)
    : odds_(&odds),
      sequence_(&sequence),
      context_(
          static_cast<std::uint32_t>(std::max(odds.first().log_chain().order(), odds.second().log_chain().order()))),
      running_(1) {
    for (std::uint32_t first = 0; first + stride <= sequence.size(); first += stride)
        running_.push_back(extended(running_.back(), {first, first + stride}));
}

WindowScorer::Sums WindowScorer::extended(Sums sums, Range range) const {
    return {sums.first + odds_->first().factors(*sequence_, range),
            sums.second + odds_->second().factors(*sequence_, range)};
}

WindowScorer::Sums WindowScorer::up_to(std::uint32_t position) const {
    return extended(running_[position / stride], {position / stride * stride, position});
}

double WindowScorer::bits(Sums from, Sums to) {
    return ((to.first - from.first).value() - (to.second - from.second).value()) / std::numbers::ln2;
}

double WindowScorer::bits(Range window) const {
    return bits(up_to(std::min(window.first + context_, window.end)), up_to(window.end));
}

void WindowScorer::slide(std::uint32_t width, std::uint32_t step,
                         const std::function<void(std::uint32_t, double)>& visit) const {
    if (width > sequence_->size()) return;
    const std::uint32_t skipped = std::min(context_, width);
    Sums from = up_to(skipped);
    Sums to = up_to(width);
    const auto last = static_cast<std::uint32_t>((sequence_->size() - width) / step * step);
    for (std::uint32_t first = 0, length = 0; first < last; first += length) {
        length = std::min(last - first, std::max(4096 / step, 1U) * step);
        const auto steps_from = [&](std::uint32_t start, Sums& sums) {
            return std::pair(odds_->first().steps(*sequence_, {start, start + length}, step, sums.first),
                             odds_->second().steps(*sequence_, {start, start + length}, step, sums.second));
        };
        const auto starts = steps_from(first + skipped, from);
        const auto ends = steps_from(first + width, to);
        for (std::uint32_t n = 0; n < starts.first.size(); ++n)
            visit(first + n * step, bits({starts.first[n], starts.second[n]}, {ends.first[n], ends.second[n]}));
    }
    visit(last, bits(from, to));
}

}  // namespace trellis
