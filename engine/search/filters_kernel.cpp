#include "search/filters_kernel.hpp"

#include "core/shuffle.hpp"

namespace trellis {
namespace {

using Scores = Vector<std::int8_t>;
constexpr std::size_t lanes = Scores::size;
constexpr std::int8_t restart = -128;
#ifdef __wasm__
constexpr std::size_t most_vectors = 10;
#else
constexpr std::size_t most_vectors = lanes == 64 ? 20 : 12;
#endif

TRELLIS_INLINE std::uint8_t score_of(Scores best) { return static_cast<std::uint8_t>(largest_lane(best) - restart); }

// S_i(k) = max(0, S_{i−1}(k − 1) + s_k(x_i))
template <std::size_t Vectors>
struct Diagonals {
    // Two maxima, so that one's latency does not hold up the row.
    static constexpr std::size_t maxima = Vectors > 3 ? 2 : 1;
    Scores row[Vectors];
    Scores best[maxima];

    TRELLIS_INLINE void clear() {
        unrolled<Vectors>([&](auto q) { row[q] = best[q % maxima] = Scores(restart); });
    }

    TRELLIS_INLINE void advance(const std::int8_t* table, std::uint8_t code, Scores from_block_before) {
        const std::int8_t* const scores = table + code * (Vectors * lanes);
        const Scores wrapped = moved_up(row[Vectors - 1], from_block_before);
        unrolled<Vectors>([&](auto n) __attribute__((always_inline)) {
            constexpr std::size_t q = Vectors - 1 - n;
            row[q] = xsimd::sadd(q == 0 ? wrapped : row[q == 0 ? 0 : q - 1], Scores::load_aligned(scores + q * lanes));
        });
        unrolled<(Vectors + 1) / 2>([&](auto pair) __attribute__((always_inline)) {
            constexpr std::size_t other = 2 * pair + 1 < Vectors ? 2 * pair + 1 : 2 * pair;
            best[pair % maxima] = xsimd::max(best[pair % maxima], xsimd::max(row[2 * pair], row[other]));
        });
    }

    TRELLIS_INLINE std::uint8_t score() const { return score_of(xsimd::max(best[0], best[maxima - 1])); }
};

// A short profile leaves registers free and the processor waiting, so several sequences run side by side.
template <std::size_t Vectors>
[[gnu::noinline]] void one_block(const std::int8_t* table, const std::uint8_t* codes, const std::uint32_t* starts,
                                 std::size_t count, std::uint8_t* scores) {
    constexpr std::size_t streams = lanes == 64    ? (Vectors <= 3   ? 4
                                                      : Vectors <= 8 ? 2
                                                                     : 1)
                                    : Vectors == 1 ? 4
                                    : Vectors == 2 ? 3
                                    : Vectors <= 4 ? 2
                                                   : 1;
    Diagonals<Vectors> diagonals[streams];
    const std::uint8_t* next[streams];
    std::size_t left[streams];
    std::size_t sequence[streams];
    std::size_t begun = 0;
    std::size_t finished = 0;
    const auto begin = [&](auto s) __attribute__((always_inline)) {
        sequence[s] = begun++;
        // A stream with nothing left to do reads the last sequence again.
        const std::size_t n = sequence[s] < count ? sequence[s] : count - 1;
        next[s] = codes + starts[n];
        left[s] = starts[n + 1] - starts[n];
        diagonals[s].clear();
    };
    unrolled<streams>(begin);
    while (finished < count) {
        std::size_t steps = ~std::size_t{0};
        unrolled<streams>([&](auto s) { steps = sequence[s] < count && left[s] < steps ? left[s] : steps; });
        unrolled<streams>([&](auto s) {
            unrolled<streams>(
                [&](auto busy) { next[s] = sequence[s] >= count && sequence[busy] < count ? next[busy] : next[s]; });
        });
        for (std::size_t i = 0; i < steps; ++i) {
            unrolled<streams>([&](auto s) __attribute__((always_inline)) {
                diagonals[s].advance(table, next[s][i], Scores(restart));
            });
        }
        unrolled<streams>([&](auto s) __attribute__((always_inline)) {
            if (sequence[s] >= count) return;
            next[s] += steps;
            if ((left[s] -= steps) > 0) return;
            scores[sequence[s]] = diagonals[s].score();
            ++finished;
            begin(s);
        });
    }
}

// Only the top lane of a block's last vector matters to the next block, so these are stored overlapping, a byte lower
// for each row.
template <std::size_t Vectors>
[[gnu::noinline]] std::uint8_t next_block(const std::int8_t* table, const std::uint8_t* codes, std::size_t length,
                                          const std::int8_t* from_before, std::int8_t* for_next) {
    Diagonals<Vectors> diagonals;
    diagonals.clear();
    for (std::size_t i = 0; i < length; ++i) {
        diagonals.row[Vectors - 1].store_unaligned(for_next - i);
        diagonals.advance(table, codes[i], Scores::load_unaligned(from_before - i));
    }
    return diagonals.score();
}

void ungapped(const UngappedBlock* blocks, std::size_t block_count, const std::uint8_t* codes,
              const std::uint32_t* starts, std::size_t count, std::uint8_t* scores, std::int8_t* scratch) {
    if (block_count == 1) {
        return unrolled<most_vectors>([&](auto q) {
            if (q + 1 == blocks->vectors) one_block<q + 1>(blocks->scores, codes, starts, count, scores);
        });
    }
    for (std::size_t n = 0; n < count; ++n) {
        const std::size_t length = starts[n + 1] - starts[n];
        std::int8_t* const edges[] = {scratch + length, scratch + 2 * length + 2 * lanes};
        for (std::size_t i = 0; i <= length; i += lanes) Scores(restart).store_unaligned(scratch + lanes + i);
        scratch[length + lanes - 1] = restart;
        scores[n] = 0;
        for (std::size_t b = 0; b < block_count; ++b) {
            unrolled<most_vectors / 2 + 1>([&](auto fewer) {
                if (most_vectors - fewer != blocks[b].vectors) return;
                const std::uint8_t score = next_block<most_vectors - fewer>(blocks[b].scores, codes + starts[n], length,
                                                                            edges[b % 2], edges[1 - b % 2]);
                scores[n] = score > scores[n] ? score : scores[n];
            });
        }
    }
}

// Viterbi, with H the best way to reach the next node's match state:
//   M_i(k) = H_{i−1}(k − 1) + s_k(x_i)              H_i(k) = max(M_i(k), I_i(k), D_i(k) + close)
//   I_{i+1}(k) = max(M_i(k) + open, I_i(k) + extend)    D_i(k + 1) = max(M_i(k) + open, D_i(k) + extend)
// Deletes that cross from one lane to the next are known only at the end of a row, and are added while the next is
// read.
std::uint8_t gapped(const GappedTable& table, const std::uint8_t* codes, std::size_t length, std::int8_t* scratch) {
    using enum GappedTable::Cost;
    const Scores none(restart);
    const std::size_t width = table.vectors * lanes;
    for (std::size_t at = 0; at < 2 * width; at += lanes) none.store_aligned(scratch + at);
    const Scores carried_to_last = Scores::load_aligned(table.costs + (width - lanes) * cost_count + carried * lanes);
    Scores best = none;
    Scores crossing = none;
    Scores last = none;
    for (std::size_t i = 0; i < length; ++i) {
        const std::int8_t* costs = table.costs;
        const auto plus = [&](Scores value, GappedTable::Cost cost) {
            return xsimd::sadd(value, Scores::load_aligned(costs + cost * lanes));
        };
        Scores diagonal = moved_up(xsimd::max(last, xsimd::sadd(crossing, carried_to_last)), none);
        Scores deleted = none;
        const std::int8_t* scores = table.scores + codes[i] * width;
        for (std::int8_t* cell = scratch; cell < scratch + 2 * width;
             cell += 2 * lanes, scores += lanes, costs += cost_count * lanes) {
            const Scores matched = xsimd::sadd(diagonal, Scores::load_aligned(scores));
            const Scores inserted = Scores::load_aligned(cell + lanes);
            diagonal = xsimd::max(Scores::load_aligned(cell), plus(crossing, carried));
            best = xsimd::max(best, matched);
            last = xsimd::max(xsimd::max(matched, inserted), plus(deleted, delete_close));
            last.store_aligned(cell);
            xsimd::max(plus(matched, insert_open), plus(inserted, insert_extend)).store_aligned(cell + lanes);
            deleted = xsimd::max(plus(matched, delete_open), plus(deleted, delete_extend));
        }
        crossing = moved_up(deleted, none);
        unrolled<lane_doublings<std::int8_t>>([&](auto step) __attribute__((always_inline)) {
            if (step >= table.steps) return;
            crossing = xsimd::max(crossing, xsimd::sadd(moved_up<1U << step>(crossing, none),
                                                        Scores::load_aligned(table.lane_costs + step * lanes)));
        });
    }
    return score_of(best);
}

}  // namespace

template <>
ProfileFilterKernels compiled_kernels<ProfileFilterKernels, Isa::TRELLIS_ISA>() {
    return {most_vectors, ungapped, gapped};
}

}  // namespace trellis
