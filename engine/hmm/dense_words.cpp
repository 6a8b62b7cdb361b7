#include "hmm/dense_words.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

namespace trellis {
namespace {

static_assert(std::endian::native == std::endian::little, "a route's slots are copied as bytes");

// A word's number has the class of the symbol before it as its first digit, then its symbols in the pass's order.
std::uint64_t word_count(const DenseLayout& layout, std::size_t length) {
    std::uint64_t count = layout.classes.size();
    while (length-- > 0) count = std::min<std::uint64_t>(count * layout.class_of.size(), 1U << 30);
    return count;
}

template <std::size_t Length, std::ptrdiff_t Direction>
void number_words(const DenseLayout& layout, const Symbol* symbols, Symbol* codes, std::size_t count) {
    const std::size_t base = layout.class_of.size();
    const std::size_t* const class_of = layout.class_of.data();
    for (; count > 0; --count) {
        std::size_t word = class_of[*symbols];
        for (std::size_t i = 0; i < Length; ++i) word = word * base + *(symbols += Direction);
        *(codes += Direction) = static_cast<Symbol>(word);
    }
}

}  // namespace

std::size_t DenseWords::length_for(const DenseLayout& layout) {
    constexpr std::uint64_t most_words = 2048;
    constexpr std::uint64_t most_cells = 65'536;
    for (const std::size_t length : {4, 2}) {
        const std::uint64_t words = word_count(layout, length);
        if (layout.width <= DenseKernels::widest_ranked && words <= most_words &&
            words * layout.width * layout.width <= most_cells)
            return length;
    }
    return 1;
}

DenseWords::DenseWords(const DenseLayout& layout, const DenseParameters& parameters, const DenseKernels& kernels,
                       Pass pass)
    : layout_(&layout), kernels_(&kernels), backward_(pass == Pass::backward), length_(length_for(layout)) {
    const bool best = pass == Pass::viterbi;
    const double zero = best ? log_zero : 0;
    const double one = best ? 0 : 1;
    const std::size_t width = layout.width;
    const auto words = static_cast<std::size_t>(word_count(layout, length_));
    matrices_.assign(words * width * width, zero);
    ones_.assign(words * width, one);
    zeros_.resize(words);
    if (best) {
        transposed_ = matrices_;
        routes_.resize(matrices_.size());
    }

    const DenseTables steps =
        layout.tables(backward_ ? parameters.transposed : parameters.matrices, parameters.emissions);
    const DenseTables steps_back = layout.tables(parameters.transposed, parameters.emissions);
    std::vector<Symbol> symbols(length_ + 1);
    std::vector<State> slots(length_ + 1);
    Matrix<double> columns(length_ + 1, width);
    for (std::size_t word = 0; word < words; ++word) {
        const std::size_t offset = offsets_.emplace_back(static_cast<std::uint32_t>(word * width * width));
        spell(word, symbols);
        for (std::size_t from = 0; from < layout.used_slots; ++from) {
            std::ranges::fill(columns[0], zero);
            columns[0][from] = one;
            (best ? kernels.sweep_max : kernels.sweep_sum)({steps, symbols.data(), 1, columns[0].data()}, length_);
            std::ranges::copy(columns[length_], &matrices_[offset + from * width]);
            for (std::size_t to = 0; best && to < width; ++to) {
                if (columns[length_][to] == zero) continue;
                transposed_[offset + to * width + from] = columns[length_][to];
                slots.back() = static_cast<State>(to);
                kernels.trace(steps_back, nullptr, symbols.data(), symbols.size(), columns[0].data(), slots.data());
                std::memcpy(&routes_[offset + to * width + from], slots.data(), length_ * sizeof(State));
            }
        }
    }
}

void DenseWords::spell(std::size_t word, std::span<Symbol> symbols) const {
    const std::vector<std::size_t>& class_of = layout_->class_of;
    for (std::size_t i = length_; i > 0; --i, word /= class_of.size())
        symbols[i] = static_cast<Symbol>(word % class_of.size());
    symbols[0] = static_cast<Symbol>(std::ranges::find(class_of, word) - class_of.begin());
}

DenseWords::Block DenseWords::encode(Block block) {
    const std::size_t count = (block.size() - 1) / length_;
    codes_.resize(count + 1);
    (backward_ ? codes_.back() : codes_.front()) = 0;
    if (backward_)
        (length_ == 4 ? number_words<4, -1> : number_words<2, -1>)(*layout_, &block.back(), &codes_.back(), count);
    else
        (length_ == 4 ? number_words<4, 1> : number_words<2, 1>)(*layout_, block.data(), codes_.data(), count);
    return codes_;
}

DenseTables DenseWords::tables() const {
    return {layout_->width, layout_->used_slots, false, zeros_.data(), offsets_.data(), matrices_.data(), ones_.data()};
}

void DenseWords::trace(const double* columns, std::span<State> slots) {
    const std::size_t width = layout_->width;
    const DenseTables steps_back = {width,         layout_->used_slots, false,       offsets_.data(),
                                    zeros_.data(), transposed_.data(),  ones_.data()};
    between_.resize(codes_.size());
    between_.back() = slots.back();
    kernels_->trace(steps_back, routes_.data(), codes_.data(), codes_.size(), columns, between_.data());
    const auto copy_routes = [=, routes = routes_.data(), codes = Block(codes_),
                              between = between_.data()](auto length) {
        for (std::size_t i = 1; i < codes.size(); ++i) {
            const std::size_t cell = (codes[i] * width + between[i]) * width + between[i - 1];
            std::memcpy(&slots[(i - 1) * length], routes + cell, length * sizeof(State));
        }
    };
    if (length_ == 4)
        copy_routes(std::integral_constant<std::size_t, 4>{});
    else
        copy_routes(std::integral_constant<std::size_t, 2>{});
}

}  // namespace trellis
