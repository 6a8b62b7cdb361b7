#include "search/pass.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>

namespace trellis {
namespace {

constexpr std::uint64_t most_kept_values = 400'000'000;

double two_to(int exponent) {
    return std::bit_cast<double>(static_cast<std::uint64_t>(std::clamp(exponent, -1000, 1000) + 1023) << 52);
}

void require_room(std::uint64_t values, std::size_t length, const LocalModel& model) {
    if (values > most_kept_values)
        fail("{} residues against {} nodes need more than the limit of 1.6 GB; split the sequence", with_commas(length),
             with_commas(model.length));
}

}  // namespace

Flanks::Flanks(std::size_t length, bool several_domains)
    : leave(several_domains ? 3 / (static_cast<double>(length) + 3) : 2 / (static_cast<double>(length) + 2)),
      loop(1 - leave),
      finish(several_domains ? 0.5 : 1),
      again(1 - finish) {}

void clear_outside(float* values, Range old, Range now) {
    if (old.first < now.first) std::fill(values + old.first, values + std::min(old.end, now.first), 0.0F);
    if (old.end > now.end) std::fill(values + std::max(old.first, now.end), values + old.end, 0.0F);
}

// N_i = N_{i−1} · loop     J_i = J_{i−1} · loop + E_i · again     C_i = C_{i−1} · loop + E_i · finish
// B_i = (N_i + J_i) · leave;     total = C_L · leave
double LocalPass::run(const LocalModel& model, Codes sequence, const Flanks& flanks, bool backward, Keeps keeps,
                      Band band) {
    constexpr int rescaling = 30;
    const std::size_t length = sequence.size();
    rows_.resize(length + 2);
    columns_.assign(length + 2, {0, static_cast<std::uint32_t>(model.width)});
    columns_.front() = columns_.back() = {};
    std::ranges::copy(band, columns_.begin() + 1);
    if (keeps == Keeps::block_sums) {
        require_room(std::uint64_t{length} * model.width / block_nodes, length, model);
        block_sums_.reshape(length + 1, model.width / block_nodes);
    } else if (keeps >= Keeps::cells) {
        offsets_.resize(length + 2);
        std::uint64_t total = 0;
        for (std::size_t i = 0; i < offsets_.size(); total += 3 * std::uint64_t{columns_[i++].size()})
            offsets_[i] = static_cast<std::size_t>(total);
        require_room(total, length, model);
        if (cells_.size() < total) cells_.resize(static_cast<std::size_t>(total));
    }
    running_.assign(2 * model.width + 2 * block_nodes, 0);
    const bool portable = keeps == Keeps::portable_cells;
    SumRow job{(portable ? model.portable_weights : model.weights.at(backward ? 1 : 0)).data(), nullptr,
               &running_[block_nodes], &running_[model.width + 2 * block_nodes]};
    const auto advance = portable   ? kernels_for<SumKernels>(Isa::base).forward
                         : backward ? model.kernels.backward
                                    : model.kernels.forward;

    Row row{.entering = flanks.leave};
    rows_[backward ? length + 1 : 0] = row;
    Range old;
    for (std::size_t done = 0; done < length; ++done) {
        const std::size_t i = backward ? length - done : done + 1;
        const Range now = columns_[i];
        job.emissions = model.emissions[sequence[i - 1]].data();
        job.first = now.first;
        job.end = now.end;
        job.entering = row.entering < 1e-22 ? 0 : static_cast<float>(row.entering);
        job.block_sums = keeps == Keeps::block_sums ? block_sums_[i].data() : nullptr;
        job.cells = keeps >= Keeps::cells ? cells(i) : nullptr;
        row.leaving = now.size() > 0 ? advance(job) : 0;
        clear_outside(job.onward, old, now);
        clear_outside(job.inserts, old, now);
        old = now;
        row.before *= flanks.loop;
        row.between = row.between * flanks.loop + row.leaving * flanks.again;
        row.after = row.after * flanks.loop + row.leaving * flanks.finish;
        row.entering = (row.before + row.between) * flanks.leave;
        rows_[i] = row;
        if (row.leaving < two_to(rescaling)) continue;
        for (float* values : {job.onward, job.inserts}) {
            for (std::size_t c = now.first; c < now.end; ++c)
                values[c] = values[c] < 1e-18F ? 0 : values[c] * static_cast<float>(two_to(-rescaling));
        }
        for (double* value : {&row.before, &row.between, &row.after, &row.entering})
            *value = *value < 1e-250 ? 0 : *value * two_to(-rescaling);
        row.exponent += rescaling;
    }
    per_total_ = flanks.finish / (row.after * flanks.leave);
    total_exponent_ = row.exponent;
    return std::log(row.after * flanks.leave) + row.exponent * std::numbers::ln2;
}

double LocalPass::posterior_scale(std::size_t i, const LocalPass& backward, std::size_t j) const {
    return per_total_ * two_to(rows_[i].exponent + backward.rows_[j].exponent - total_exponent_);
}

void find_band(const LocalPass& forward, const LocalPass& backward, std::size_t length, std::vector<Range>& band) {
    // Low, because the two sums understate a path in an insert by the weight of opening it.
    constexpr double trace = 3e-8;
    band.resize(length);
    for (std::size_t i = 1; i <= length; ++i) {
        const std::span<const float> from = forward.block_sums(i);
        const std::span<const float> to = backward.block_sums(i);
        const auto least = static_cast<float>(trace / forward.posterior_scale(i, backward, i));
        std::size_t first = 0;
        std::size_t end = from.size();
        while (first < end && from[first] * to[first] < least) ++first;
        while (first < end && from[end - 1] * to[end - 1] < least) --end;
        band[i - 1] = {static_cast<std::uint32_t>(first * block_nodes), static_cast<std::uint32_t>(end * block_nodes)};
    }
}

}  // namespace trellis
