#pragma once

#include <cstddef>
#include <new>
#include <span>
#include <vector>

namespace trellis {

// Starts storage on a cache line, so that no vector load straddles two.
template <class T>
struct AlignedAllocator {
    using value_type = T;
    static constexpr std::align_val_t alignment{64};

    AlignedAllocator() = default;
    template <class Other>
    explicit AlignedAllocator(const AlignedAllocator<Other>& /*other*/) {}
    T* allocate(std::size_t count) { return static_cast<T*>(::operator new(count * sizeof(T), alignment)); }
    void deallocate(T* storage, std::size_t /*count*/) { ::operator delete(storage, alignment); }
    bool operator==(const AlignedAllocator&) const = default;
};

template <class T>
using AlignedVector = std::vector<T, AlignedAllocator<T>>;

// Row-major; matrix[row] is a span.
template <class T>
class Matrix {
public:
    Matrix() = default;
    Matrix(std::size_t rows, std::size_t columns, T value = {})
        : rows_(rows), columns_(columns), cells_(rows * columns, value) {}

    std::size_t rows() const { return rows_; }
    std::size_t columns() const { return columns_; }
    std::span<T> operator[](std::size_t row) { return {cells_.data() + row * columns_, columns_}; }
    std::span<const T> operator[](std::size_t row) const { return {cells_.data() + row * columns_, columns_}; }
    std::span<T> cells() { return {cells_.data(), rows_ * columns_}; }
    std::span<const T> cells() const { return {cells_.data(), rows_ * columns_}; }

    // For scratch space: keeps the storage, and leaves the cells unspecified.
    void reshape(std::size_t rows, std::size_t columns) {
        rows_ = rows;
        columns_ = columns;
        if (cells_.size() < rows * columns) cells_.resize(rows * columns);
    }

private:
    std::size_t rows_ = 0;
    std::size_t columns_ = 0;
    AlignedVector<T> cells_;
};

}  // namespace trellis
