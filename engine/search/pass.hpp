#pragma once

#include <memory>

#include "search/local_model.hpp"

namespace trellis {

// The states around the profile. A sequence is expected to spend its length in their loops.
struct Flanks {
    Flanks(std::size_t length, bool several_domains);
    double leave;
    double loop;
    double finish;  // the share of what leaves the profile that is done with it
    double again;
};

// Sampling needs the delete states too, and would magnify a difference in the last bit, so it has a forward pass of its
// own, which rounds alike on every machine.
enum class Direction : std::uint8_t { forward, backward, forward_for_sampling };

// Per residue, the columns that are worked out.
using Band = std::span<const Range>;

// Forward or backward over a sequence, in floats that are rescaled by powers of two. It keeps its memory between runs.
class LocalPass {
public:
    // What is known after a residue. Going backward, `before` is C and `after` is N.
    struct Row {
        double before = 1;    // N
        double between = 0;   // J
        double after = 0;     // C
        double entering = 0;  // B
        double leaving = 0;   // E
        int exponent = 0;     // of the unit in which these and the row's cells are held
    };
    // Both return ln of the sum over all paths. This one keeps only the rows, and what find_band needs.
    double sweep(const LocalModel& model, Codes sequence, const Flanks& flanks, Direction direction);
    // This one keeps the cells. An empty band stands for all columns.
    double fill(const LocalModel& model, Codes sequence, const Flanks& flanks, Direction direction, Band band = {});

    // Residues count from 1. Forward has a row 0, and backward one after the last.
    const Row& row(std::size_t i) const { return rows_[i]; }
    std::span<const float> sums(std::size_t i) const { return sums_[i]; }
    Range columns(std::size_t i) const { return columns_[i]; }
    // M, I and (for sampling) D, each as wide as columns(i).
    float* cells(std::size_t i) { return cells_.get() + offsets_[i]; }
    const float* cells(std::size_t i) const { return cells_.get() + offsets_[i]; }
    // 0 outside the band.
    float cell(NodeState state, std::size_t i, std::size_t column) const {
        const Range range = columns_[i];
        const std::size_t at = column - range.first;
        return at < range.size() ? cells_[offsets_[i] + static_cast<std::size_t>(state) * range.size() + at] : 0;
    }

    std::array<float, 3> all_cells(std::size_t i, std::size_t column) const {
        const std::size_t width = columns_[i].size();
        const std::size_t at = column - columns_[i].first;
        if (at >= width) return {};
        const float* const first = &cells_[offsets_[i] + at];
        return {first[0], first[width], first[2 * width]};
    }

    // What turns the product of this forward pass at i and a backward pass at j into a posterior.
    double posterior_scale(std::size_t i, const LocalPass& backward, std::size_t j) const;

private:
    // advance(i, B) works out a row, and returns its E.
    template <class Advance>
    double walk(std::size_t length, const Flanks& flanks, bool backward, Advance advance);
    void make_room(std::uint64_t cells);

    std::vector<Row> rows_;
    std::vector<Range> columns_;
    std::vector<std::size_t> offsets_;
    // Not a vector, which would zero and copy what is about to be overwritten.
    struct FreeCells {
        void operator()(float* cells) const { AlignedAllocator<float>().deallocate(cells, 0); }
    };
    std::unique_ptr<float[], FreeCells> cells_;  // NOLINT(*-avoid-c-arrays)
    std::size_t room_ = 0;
    Matrix<float> sums_;
    std::array<std::span<float>, 2> live_;  // what a rescaling must reach
    AlignedVector<float> running_;
    double per_total_ = 0;
    int total_exponent_ = 0;
};

// Zeroes what a row of `values` held in `old` and no longer has in `now`.
void clear_outside(float* values, Range old, Range now);

// Per residue, the blocks through which more than a trace of the probability passes. Both passes were sweeps.
void find_band(const LocalModel& model, const LocalPass& forward, const LocalPass& backward, std::size_t length,
               std::vector<Range>& band);

}  // namespace trellis
