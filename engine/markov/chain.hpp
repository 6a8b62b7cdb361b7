#pragma once

#include <functional>
#include <optional>

#include "core/matrix.hpp"
#include "core/random.hpp"
#include "sequence/sequence.hpp"

namespace trellis {

inline constexpr std::size_t max_chain_contexts = 1 << 20;  // order 10 for DNA

// The symbols before a position, as many as count there: a number in base alphabet.size(), the oldest highest.
struct Context {
    std::size_t depth = 0;
    std::size_t index = 0;

    bool operator==(const Context&) const = default;
};

// A Markov chain. With a begin state, a sequence's first symbols use the rows of the lower orders; without, they are
// taken as given.
struct Chain {
    // Throws if it would be too large. Every row is 0.
    Chain(Alphabet symbols, std::size_t order, bool begin, bool end);

    std::size_t order() const { return levels.size() - 1; }
    bool has_rows(std::size_t depth) const { return has_begin || depth == order(); }
    // One probability per symbol, then that of End if there is one.
    std::span<double> row(Context context) { return levels[context.depth][context.index]; }
    std::span<const double> row(Context context) const { return levels[context.depth][context.index]; }
    std::vector<Context> contexts() const;
    std::string spell(Context context) const;

    // After an ambiguity code, a context starts afresh.
    Context after(Context context, Symbol code) const {
        if (code >= alphabet.size()) return {};
        if (context.depth < order()) return {context.depth + 1, context.index * alphabet.size() + code};
        const std::size_t count = levels.back().rows();
        const std::size_t longer = context.index * alphabet.size() + code;
        return {context.depth, (count & (count - 1)) == 0 ? longer & (count - 1) : longer % count};
    }

    // Calls visit(position, context, code) for each position of `range` that has a factor; returns the last context.
    template <class Visit>
    Context for_each_factor(const PagedArray& sequence, Range range, Visit visit) const {
        constexpr std::size_t block_length = 4096;
        Context context;
        for (std::size_t first = range.first - std::min<std::size_t>(range.first, order()); first < range.end;
             first += block_length) {
            std::size_t position = first;
            for (const Symbol code : sequence.slice(first, std::min(block_length, range.end - first))) {
                if (code < alphabet.size() && position >= range.first && has_rows(context.depth))
                    visit(position, context, code);
                context = after(context, code);
                ++position;
            }
        }
        return context;
    }

    std::string name;
    Alphabet alphabet;
    bool has_begin;
    bool has_end;
    bool rescale = true;
    std::vector<Matrix<double>> levels;  // per depth, a row per context
};

// Maximum likelihood, from every overlapping word of the sequences.
class ChainCounter {
public:
    explicit ChainCounter(Chain empty);
    void add(const PagedArray& sequence);
    const Chain& counts() const { return counts_; }
    Chain estimate(double pseudocount, Notes& notes) const;

private:
    Chain counts_;
};

// At most `length` symbols. Without a begin state, it starts from the stationary distribution.
PagedArray simulate(const Chain& chain, std::span<const double> stationary, std::size_t length, Random& random);

}  // namespace trellis
