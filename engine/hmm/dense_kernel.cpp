// The recurrence of recurrence.hpp as vector × matrix products. Sums are taken in the same order on every
// instruction set, so the columns are the same to the last bit.

#include "hmm/dense_kernel.hpp"

#include "hmm/kernel_rings.hpp"

namespace trellis {
namespace {

using Doubles = Vector<double>;
using Code = std::uint16_t;
using Slot = std::uint16_t;
constexpr std::size_t lanes = Doubles::size;
constexpr std::size_t any_width = 0;

using rings::Max;
using rings::Sum;

TRELLIS_INLINE Doubles load(const double* values) { return Doubles::load_aligned(values); }

TRELLIS_INLINE std::size_t matrix_offset(const DenseTables& tables, Code from, Code to) {
    return tables.source_offset[from] + tables.target_offset[to];
}

// Calls body with the width as a constant if it is small, else with any_width.
template <class Body>
TRELLIS_INLINE void with_width(std::size_t width, Body body) {
    if constexpr (lanes <= 2) {
        if (width == 2) return body(std::integral_constant<std::size_t, 2>{});
    }
    if constexpr (lanes <= 4) {
        if (width == 4) return body(std::integral_constant<std::size_t, 4>{});
    }
    if (width == 8) return body(std::integral_constant<std::size_t, 8>{});
    body(std::integral_constant<std::size_t, any_width>{});
}

// A balanced tree keeps the chain of dependent operations short, which is what limits small models.
template <class Ring, std::size_t First, std::size_t Count, class Term>
TRELLIS_INLINE Doubles tree(Term term) {
    if constexpr (Count == 1)
        return term(First);
    else
        return Ring::plus(tree<Ring, First, Count / 2>(term), tree<Ring, First + Count / 2, Count / 2>(term));
}

// A sweep whose column fits the registers.
template <class Ring, std::size_t Width>
class NarrowSweep {
public:
    TRELLIS_INLINE explicit NarrowSweep(const DenseWalk& walk) : walk_(walk) {
        unrolled<Width / lanes>([&](auto v) { load(walk.columns + v * lanes).store_aligned(held_ + v * lanes); });
    }

    TRELLIS_INLINE void step() {
        auto& [tables, codes, direction, columns] = walk_;
        const double* matrix = tables.matrices + matrix_offset(tables, codes[0], codes[direction]);
        codes += direction;
        columns += direction * static_cast<std::ptrdiff_t>(Width);
        const double* emission = tables.emissions + *codes * Width;
        Doubles next[Width / lanes];
        unrolled<Width / lanes>([&](auto v) {
            const Doubles emit = load(emission + v * lanes);
            const auto from = [&](std::size_t j) { return load(matrix + j * Width + v * lanes); };
            if constexpr (Width == 2) {  // folding the emission in first takes it off the chain
                next[v] = tree<Ring, 0, Width>(
                    [&](std::size_t j) { return Ring::times(Doubles(held_[j]), Ring::times(from(j), emit)); });
            } else {
                next[v] = Ring::times(
                    emit, tree<Ring, 0, Width>([&](std::size_t j) { return Ring::times(Doubles(held_[j]), from(j)); }));
            }
        });
        unrolled<Width / lanes>([&](auto v) {
            next[v].store_aligned(walk_.columns + v * lanes);
            next[v].store_aligned(held_ + v * lanes);
        });
    }

private:
    alignas(64) double held_[Width];
    DenseWalk walk_;
};

// Calls body(first slot, number of vectors) over the width, in tiles that fit the registers.
template <std::size_t Vectors = 8, class Body>
TRELLIS_INLINE void for_each_tile(std::size_t width, Body body, std::size_t first = 0) {
    for (; first + Vectors * lanes <= width; first += Vectors * lanes)
        body(first, std::integral_constant<std::size_t, Vectors>{});
    if constexpr (Vectors * lanes > 8) for_each_tile<Vectors / 2>(width, body, first);
}

template <class Ring>
void sweep_in_tiles(const DenseWalk& walk, std::size_t count) {
    const DenseTables tables = walk.tables;
    const std::ptrdiff_t direction = walk.direction;
    const Code* codes = walk.codes;
    double* columns = walk.columns;
    for (; count > 0; --count) {
        const double* matrix = tables.matrices + matrix_offset(tables, codes[0], codes[direction]);
        const double* previous = columns;
        codes += direction;
        columns += direction * static_cast<std::ptrdiff_t>(tables.width);
        const double* emission = tables.emissions + *codes * tables.width;
        for_each_tile(tables.width, [&](std::size_t first, auto vectors) {
            const double* row = matrix + first;
            Doubles total[vectors];
            unrolled<vectors>([&](auto v) { total[v] = Ring::times(Doubles(previous[0]), load(row + v * lanes)); });
            for (std::size_t j = 1; j < tables.used_slots; ++j) {
                row += tables.width;
                const Doubles source(previous[j]);
                unrolled<vectors>(
                    [&](auto v) { total[v] = Ring::plus(Ring::times(source, load(row + v * lanes)), total[v]); });
            }
            unrolled<vectors>([&](auto v) {
                Ring::times(load(emission + first + v * lanes), total[v]).store_aligned(columns + first + v * lanes);
            });
        });
    }
}

template <class Ring>
void sweep(const DenseWalk& walk, std::size_t count) {
    with_width(walk.tables.width, [&](auto width) {
        if constexpr (width == any_width) {
            sweep_in_tiles<Ring>(walk, count);
        } else {
            NarrowSweep<Ring, width> narrow(walk);
            for (std::size_t i = count; i > 0; --i) narrow.step();
        }
    });
}

// A narrow step spends most of its time waiting for the one before, so two sweeps in one loop take little longer than
// one. With two lanes, a column of 8 already keeps the processor busy.
void sweep_two_sums(const DenseWalk& first, const DenseWalk& second, std::size_t count) {
    with_width(first.tables.width, [&](auto width) {
        if constexpr (width == any_width || width > 2 * lanes) {
            sweep<Sum>(first, count);
            sweep<Sum>(second, count);
        } else {
            NarrowSweep<Sum, width> one(first);
            NarrowSweep<Sum, width> other(second);
            for (std::size_t i = count; i > 0; --i) {
                one.step();
                other.step();
            }
        }
    });
}

Slot lowest_ranked(std::uint32_t slots, const std::uint64_t* ranks) {
    int best = __builtin_ctz(slots);
    while ((slots &= slots - 1) != 0) best = ranks[__builtin_ctz(slots)] < ranks[best] ? __builtin_ctz(slots) : best;
    return static_cast<Slot>(best);
}

// The first slot, by `ranks` if there are any, at which value(slot) reaches `enough`. One must.
template <class Value>
TRELLIS_INLINE Slot first_reaching(std::size_t width, double enough, const std::uint64_t* ranks, Value value) {
    constexpr std::size_t group = DenseKernels::widest_ranked;
    for (std::size_t first = 0;; first += group) {
        std::uint32_t reached = 0;
        for (std::size_t slot = 0; slot < group && first + slot < width; slot += lanes) {
            reached |= static_cast<std::uint32_t>((value(first + slot) >= Doubles(enough)).mask()) << slot;
        }
        if (ranks != nullptr && (reached & (reached - 1)) != 0) return lowest_ranked(reached, ranks);
        if (width <= group || reached != 0)
            return static_cast<Slot>(first + static_cast<std::size_t>(__builtin_ctz(reached)));
    }
}

TRELLIS_INLINE Slot best_slot(std::size_t width, const double* column) {
    Doubles largest = load(column);
    for (std::size_t slot = lanes; slot < width; slot += lanes) largest = xsimd::max(largest, load(column + slot));
    return first_reaching(width, xsimd::reduce_max(largest) - tie_tolerance, nullptr,
                          [&](std::size_t slot) { return load(column + slot); });
}

// Back-pointers are not stored: only the one on the path is worked out again. Each step waits for the last, so the
// block is traced as several stretches at once, each from a guess; a wrong guess is retraced until the paths meet.
void trace(const DenseTables& given, const std::uint64_t* ranks, const Code* codes, std::size_t count,
           const double* columns, Slot* slots) {
    with_width(given.width, [=, tables = given](auto fixed) {
        const std::size_t width = fixed == any_width ? tables.width : fixed;
        const auto source_of = [&](std::size_t i, std::size_t slot) __attribute__((always_inline)) {
            const std::size_t row = matrix_offset(tables, codes[i], codes[i - 1]) + slot * width;
            const double* incoming = tables.matrices + row;
            const double* previous = columns + (i - 1) * width;
            const double best = previous[width + slot] - tables.emissions[codes[i] * width + slot];
            return first_reaching(width, best - tie_tolerance, ranks != nullptr ? ranks + row : nullptr,
                                  [&](std::size_t j) { return load(previous + j) + load(incoming + j); });
        };
        constexpr std::size_t stretches = 4;
        const std::size_t length = (count - 1) / stretches;
        for (std::size_t i = count - 1; i > length * stretches; --i) slots[i - 1] = source_of(i, slots[i]);
        Slot guesses[stretches];
        Slot current[stretches];
        unrolled<stretches>([&](auto s) {
            const std::size_t last = (s + 1) * length;
            current[s] = guesses[s] = s + 1 == stretches ? slots[last] : best_slot(width, columns + last * width);
        });
        for (std::size_t i = length; i > 0; --i) {
            unrolled<stretches>(
                [&](auto s) { slots[s * length + i - 1] = current[s] = source_of(s * length + i, current[s]); });
        }
        for (std::size_t s = stretches - 1; s > 0; --s) {
            bool met = slots[s * length] == guesses[s - 1];
            for (std::size_t i = s * length; !met && i > (s - 1) * length; --i) {
                const Slot source = source_of(i, slots[i]);
                met = source == slots[i - 1];
                slots[i - 1] = source;
            }
        }
    });
}

void combine(const DenseTables& given, const Code* codes, std::size_t count, const double* forward,
             const double* backward, double* posteriors, double* inverse_totals) {
    with_width(given.width, [=, tables = given](auto fixed) {
        const std::size_t width = fixed == any_width ? tables.width : fixed;
        for (std::size_t i = 0; i < count; ++i) {
            const double* inverse_emission = tables.emissions + codes[i] * width;
            const auto product = [&](std::size_t slot) {
                return load(forward + i * width + slot) * load(backward + i * width + slot) *
                       load(inverse_emission + slot);
            };
            Doubles total = product(0);
            for (std::size_t slot = lanes; slot < width; slot += lanes) total += product(slot);
            const double inverse = 1 / xsimd::reduce_add(total);
            for (std::size_t slot = 0; slot < width; slot += lanes)
                (product(slot) * inverse).store_aligned(posteriors + i * width + slot);
            inverse_totals[i] = inverse;
        }
    });
}

void best_slots(std::size_t given_width, std::size_t count, const double* columns, Slot* slots) {
    with_width(given_width, [=](auto fixed) {
        const std::size_t width = fixed == any_width ? given_width : fixed;
        for (std::size_t i = 0; i < count; ++i) slots[i] = best_slot(width, columns + i * width);
    });
}

void count_pairs(const DenseTables& given, const Code* codes, std::size_t count, const double* forward,
                 const double* backward, const double* weights, double* pairs) {
    with_width(given.width, [=, tables = given](auto fixed) {
        const std::size_t width = fixed == any_width ? tables.width : fixed;
        // Positions that share a matrix are summed in registers first, a cache's worth at a time.
        const std::size_t run = tables.single_matrix ? 32 : 1;
        for (std::size_t start = 1; start < count; start += run) {
            const std::size_t end = start + run < count ? start + run : count;
            double* matrix = pairs + matrix_offset(tables, codes[start - 1], codes[start]);
            const auto add_tile = [&](std::size_t first, auto vectors) __attribute__((always_inline)) {
                constexpr std::size_t rows = fixed != any_width && fixed * vectors < 8 ? fixed : 8 / vectors;
                for (std::size_t j = 0; j < tables.used_slots; j += rows) {
                    Doubles total[rows * vectors];
                    const auto cell = [&](std::size_t t) {
                        return matrix + (j + t / vectors) * width + first + t % vectors * lanes;
                    };
                    unrolled<rows * vectors>([&](auto t) { total[t] = load(cell(t)); });
                    for (std::size_t i = start; i < end; ++i) {
                        unrolled<rows * vectors>([&](auto t) {
                            const Doubles source(forward[(i - 1) * width + j + t / vectors] * weights[i]);
                            total[t] += source * load(backward + i * width + first + t % vectors * lanes);
                        });
                    }
                    unrolled<rows * vectors>([&](auto t) { total[t].store_aligned(cell(t)); });
                }
            };
            if constexpr (fixed == any_width)
                for_each_tile(width, add_tile);
            else
                add_tile(0, std::integral_constant<std::size_t, fixed / lanes>{});
        }
    });
}

void sum_by_code(std::size_t width, const Code* codes, std::size_t count, const double* columns, double* sums) {
    for (std::size_t slot = 0; slot < width; slot += lanes) {
        for (std::size_t i = 0; i < count; ++i) {
            double* sum = sums + codes[i] * width + slot;
            (load(sum) + load(columns + i * width + slot)).store_aligned(sum);
        }
    }
}

}  // namespace

template <>
DenseKernels compiled_kernels<DenseKernels, Isa::TRELLIS_ISA>() {
    return {sweep<Max>, sweep<Sum>, sweep_two_sums, trace, combine, best_slots, count_pairs, sum_by_code};
}

}  // namespace trellis
