// The filter adds up penalties: how far each part of a window falls short of the matrix's best, rounded down on a
// scale where 255 is more than a hit can afford. A lookup covers two bases at once. Amino acids do not fit in 16
// entries, so a position takes two lookups, from two planes of codes: min(code, 15), and the excess over 15.

#include "motif/scanner.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "core/semiring.hpp"

#include "core/scratch.hpp"

namespace trellis {
namespace {

constexpr std::size_t block_length = 16'384;  // stays in the first-level cache while every matrix passes over it
constexpr std::size_t table_size = 16;
constexpr std::uint8_t last_entry = table_size - 1;
constexpr std::size_t second_plane = block_length + max_motif_width + FilterKernels::overrun;

Matrix<std::uint8_t> penalties_of(const Matrix<double>& bits, std::size_t letters, double affordable,
                                  std::size_t span) {
    const std::size_t entries = span == 2 ? table_size : letters;
    Matrix<std::uint8_t> penalties((bits.rows() + span - 1) / span, entries);
    const auto deficit = [&](std::size_t position, std::size_t letter) {
        return position < bits.rows() ? std::ranges::max(bits[position].first(letters)) - bits[position][letter] : 0;
    };
    for (std::size_t row = 0; row < penalties.rows(); ++row) {
        for (std::size_t entry = 0; entry < entries; ++entry) {
            const double short_by =
                span == 2 ? deficit(2 * row, entry / 4) + deficit(2 * row + 1, entry % 4) : deficit(row, entry);
            penalties[row][entry] =
                short_by > affordable ? 255 : static_cast<std::uint8_t>(short_by / affordable * 254.9);
        }
    }
    return penalties;
}

// The most selective rows, and only as many as pay for themselves.
std::vector<std::size_t> useful_rows(const Matrix<std::uint8_t>& penalties, std::size_t most) {
    std::vector<std::size_t> rows(penalties.rows());
    std::iota(rows.begin(), rows.end(), 0);
    std::ranges::stable_sort(rows, std::greater{}, [&](std::size_t row) {
        return std::accumulate(penalties[row].begin(), penalties[row].end(), 0);
    });

    constexpr double rescoring_in_lookups = 600;  // scoring a survivor, against one more lookup for one window
    std::array<double, 255> surviving = {1};
    double lowest_cost = rescoring_in_lookups + 1;
    std::size_t best_count = 1;
    for (std::size_t count = 1; count <= std::min(most, rows.size()); ++count) {
        std::array<double, 255> next{};
        const double share = 1.0 / static_cast<double>(penalties.columns());
        for (const std::size_t penalty : penalties[rows[count - 1]]) {
            for (std::size_t sum = penalty; sum < next.size(); ++sum) next[sum] += share * surviving[sum - penalty];
        }
        surviving = next;
        const double cost =
            static_cast<double>(count) + rescoring_in_lookups * std::accumulate(next.begin(), next.end(), 0.0);
        if (cost < lowest_cost) {
            lowest_cost = cost;
            best_count = count;
        }
    }
    rows.resize(best_count);
    return rows;
}

std::vector<Lookup> lookups_for(const Matrix<double>& bits, const Alphabet& alphabet, double affordable) {
    const bool pairs = alphabet.is_nucleic();
    const Matrix<std::uint8_t> penalties = penalties_of(bits, alphabet.size(), affordable, pairs ? 2 : 1);
    std::vector<Lookup> lookups;
    for (const std::size_t row : useful_rows(penalties, FilterKernels::most_lookups / (pairs ? 1 : 2))) {
        Lookup low{.offset = static_cast<std::uint32_t>(pairs ? 2 * row : row)};
        std::copy_n(penalties[row].begin(), table_size, low.table);
        if (!pairs) {
            const std::span<const std::uint8_t> rest = penalties[row].subspan(last_entry);
            low.table[last_entry] = std::ranges::min(rest);
            Lookup high{.offset = static_cast<std::uint32_t>(second_plane + row)};
            for (std::size_t i = 0; i < rest.size(); ++i) high.table[i + 1] = rest[i] - low.table[last_entry];
            lookups.push_back(high);
        }
        lookups.push_back(low);
    }
    return lookups;
}

}  // namespace

Scanner::Scanner(const Alphabet& alphabet, bool both_strands, Isa isa)
    : alphabet_(&alphabet),
      both_strands_(both_strands && alphabet.is_nucleic()),
      kernels_(kernels_for<FilterKernels>(isa)) {}

void Scanner::add(const ScoreMatrix& matrix, double threshold, std::uint32_t motif) {
    if (matrix.best() < threshold - tie_tolerance) return;
    add_strand(matrix, threshold, motif, false);
    if (both_strands_) add_strand(matrix, threshold, motif, true);
    widest_ = std::max(widest_, matrix.width());
}

void Scanner::add_strand(const ScoreMatrix& matrix, double threshold, std::uint32_t motif, bool minus) {
    Matrix<double> bits(matrix.width(), alphabet_->code_count(), log_zero);
    for (std::size_t position = 0; position < matrix.width(); ++position) {
        for (std::size_t letter = 0; letter < alphabet_->size(); ++letter) {
            bits[position][letter] =
                minus ? matrix.bits[matrix.width() - 1 - position][alphabet_->complement(static_cast<Symbol>(letter))]
                      : matrix.bits[position][letter];
        }
    }
    constexpr double lowest_threshold = -1e300;  // still excludes the windows that score −∞
    threshold = std::max(threshold - tie_tolerance, lowest_threshold);
    std::vector<Lookup> lookups = lookups_for(bits, *alphabet_, matrix.best() - threshold + tie_tolerance);
    probes_.push_back({std::move(bits), threshold, motif, minus, std::move(lookups)});
}

void Scanner::scan(const PagedArray& sequence, Range starts, std::vector<Hit>& hits) const {
    struct Buffers {
        std::vector<std::uint8_t> letters = std::vector<std::uint8_t>(second_plane + 1);
        AlignedVector<std::uint8_t> planes = AlignedVector<std::uint8_t>(2 * second_plane);
        std::vector<std::uint32_t> found = std::vector<std::uint32_t>(block_length + FilterKernels::overrun);
    };
    Scratch<Buffers> buffers;
    auto& [letters, planes, found] = *buffers;
    const std::uint8_t* const letter = letters.data();
    std::uint8_t* const code = planes.data();
    for (std::size_t first = starts.first; first < starts.end; first += block_length) {
        const std::size_t count = std::min<std::size_t>(block_length, starts.end - first);
        const std::size_t available = std::min(count + widest_, sequence.size() - first);
        sequence.read(first, std::span(letters).first(available));
        if (alphabet_->is_nucleic()) {
            for (std::size_t i = 0; i < available; ++i)
                code[i] = static_cast<std::uint8_t>((letter[i] & 3) * 4 + (letter[i + 1] & 3));
        } else {
            for (std::size_t i = 0; i < available; ++i) {
                code[i] = std::min(letter[i], last_entry);
                code[second_plane + i] = letter[i] < last_entry ? 0 : letter[i] - last_entry + 1;
            }
        }
        for (const Probe& probe : probes_) {
            const std::size_t width = probe.bits.rows();
            if (available < width) continue;
            const std::size_t windows = std::min(count, available - width + 1);
            const std::size_t survivors =
                kernels_.survivors(probe.lookups.data(), probe.lookups.size(), code, windows, found.data());
            for (const std::uint32_t start : std::span(found).first(survivors)) {
                if (start >= windows) break;
                // Both strands add in the matrix's own order, so a word has one score to the last bit.
                double score = 0;
                if (probe.minus) {
                    for (std::size_t i = width; i-- > 0;) score += probe.bits[i][letter[start + i]];
                } else {
                    for (std::size_t i = 0; i < width; ++i) score += probe.bits[i][letter[start + i]];
                }
                if (score >= probe.threshold)
                    hits.push_back({score, static_cast<std::uint32_t>(first + start), probe.motif, probe.minus});
            }
        }
    }
}

void WindowCounter::add(const PagedArray& sequence, const Alphabet& alphabet) {
    ++lengths_[sequence.size()];
    std::size_t clean_from = 0;
    for (std::size_t first = 0; first < sequence.size(); first += block_length) {
        const auto block = sequence.slice<std::uint8_t>(first, std::min(block_length, sequence.size() - first));
        std::uint8_t highest = 0;
        for (const std::uint8_t code : block) highest = std::max(highest, code);
        for (std::size_t i = 0; highest >= alphabet.size() && i < block.size(); ++i) {
            if (block[i] < alphabet.size()) continue;
            if (first + i > clean_from) ++clean_lengths_[first + i - clean_from];
            clean_from = first + i + 1;
        }
    }
    ++clean_lengths_[sequence.size() - clean_from];
}

std::uint64_t WindowCounter::windows_in(const Tally& lengths, std::size_t width) {
    std::uint64_t windows = 0;
    for (auto entry = lengths.lower_bound(width); entry != lengths.end(); ++entry)
        windows += (entry->first - width + 1) * entry->second;
    return windows;
}

}  // namespace trellis
