#pragma once

#include "markov/chain.hpp"

namespace trellis {

// A sum of logarithms that keeps its zeros apart, so that one sum can be taken from another.
struct LogSum {
    double nats = 0;
    std::int64_t zeros = 0;

    double value() const;
    void add(double factor_nats);
    LogSum operator+(LogSum other) const { return {nats + other.nats, zeros + other.zeros}; }
    LogSum operator-(LogSum other) const { return {nats - other.nats, zeros - other.zeros}; }
};

// A chain with its probabilities as logarithms.
class ChainScorer {
public:
    explicit ChainScorer(Chain chain);

    const Chain& log_chain() const { return logs_; }
    // Of the factors at the positions of `range`.
    LogSum factors(const PagedArray& sequence, Range range) const;
    // Adds them to `sum`, and notes it at the start of each step.
    std::vector<LogSum> steps(const PagedArray& sequence, Range range, std::uint32_t step, LogSum& sum) const;
    // ln P(x), End included. The first `given` symbols are not scored.
    double log_probability(const PagedArray& sequence, std::size_t given = 0) const;

private:
    Chain logs_;
};

// Two chains as a classifier: S(x) = log2 P(x | first) − log2 P(x | second).
class LogOdds {
public:
    // Throws unless they share an alphabet.
    LogOdds(Chain first, Chain second);

    const ChainScorer& first() const { return first_; }
    const ChainScorer& second() const { return second_; }
    // Symbols at the start that either chain takes as given count for neither.
    std::size_t given() const { return given_; }
    double bits(const PagedArray& sequence) const;

private:
    ChainScorer first_;
    ChainScorer second_;
    std::size_t given_;
};

// The log-odds of any window of one sequence, from running sums. A window's first symbols only give context.
class WindowScorer {
public:
    WindowScorer(const LogOdds& odds, const PagedArray& sequence);
    double bits(Range window) const;
    // Visits the windows that start at 0, step, 2 · step and so on.
    void slide(std::uint32_t width, std::uint32_t step,
               const std::function<void(std::uint32_t first, double bits)>& visit) const;

private:
    struct Sums {
        LogSum first;
        LogSum second;
    };

    static double bits(Sums from, Sums to);
    Sums extended(Sums sums, Range range) const;
    Sums up_to(std::uint32_t position) const;

    static constexpr std::uint32_t stride = 256;
    const LogOdds* odds_;
    const PagedArray* sequence_;
    std::uint32_t context_;
    std::vector<Sums> running_;
};

}  // namespace trellis
