#pragma once

#include <vector>

#include "core/matrix.hpp"
#include "hmm/compiled.hpp"
#include "hmm/dense_kernel.hpp"

namespace trellis {

// Which state each slot holds under each code. Codes that the same states can emit form a class and share matrices.
struct DenseLayout {
    DenseLayout(const CompiledHmm& hmm, std::size_t code_count);

    const std::vector<State>& states_of(Symbol code) const { return classes[class_of[code]]; }
    std::size_t matrix_cells() const { return classes.size() * classes.size() * width * width; }
    std::size_t cell(std::size_t from_class, std::size_t to_class, std::size_t from_slot, std::size_t to_slot) const {
        return ((from_class * classes.size() + to_class) * width + from_slot) * width + to_slot;
    }

    // Calls visit(from state, to state, cell, cell of the transposed step) for every pair of slots.
    template <class Visit>
    void for_each_cell(Visit visit) const {
        for (std::size_t from = 0; from < classes.size(); ++from) {
            for (std::size_t to = 0; to < classes.size(); ++to) {
                for (std::size_t j = 0; j < classes[from].size(); ++j) {
                    for (std::size_t k = 0; k < classes[to].size(); ++k) {
                        visit(classes[from][j], classes[to][k], cell(from, to, j, k), cell(to, from, k, j));
                    }
                }
            }
        }
    }

    DenseTables tables(const AlignedVector<double>& matrices, const AlignedVector<double>& emissions) const;

    std::vector<std::vector<State>> classes;
    std::vector<std::size_t> class_of;
    std::vector<std::uint32_t> source_offset;
    std::vector<std::uint32_t> target_offset;
    std::size_t used_slots = 1;
    std::size_t width = 0;
    bool slots_are_labels = true;
};

// A model's parameters in that layout and one semiring, with the routes through silent states folded in.
struct DenseParameters {
    template <class Ring>
    static DenseParameters of(const CompiledHmm& hmm, const DenseLayout& layout);

    AlignedVector<double> matrices;
    AlignedVector<double> transposed;
    AlignedVector<double> emissions;
    double lowest_step_nats = 0;  // no transition × emission that is possible is lower
};

}  // namespace trellis
