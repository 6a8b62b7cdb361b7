#include "state/model_edits.hpp"

#include <algorithm>
#include <cmath>

namespace trellis::web {

void set_keeping_sum(Hmm& hmm, Row row, std::size_t entry, double probability) {
    std::vector<double*> entries;
    for_each_entry(hmm, row, [&](double& value, std::string_view) { entries.push_back(&value); });
    if (entries.size() < 2) return;
    probability = std::clamp(probability, 0.0, 1.0);
    const double others = row_sum(hmm, row) - *entries[entry];
    for (double* value : entries) {
        const double share = others > 1e-12 ? *value / others : 1.0 / static_cast<double>(entries.size() - 1);
        // Rounding to 14 places turns 1 − 0.9 back into 0.1.
        *value = std::round((1 - probability) * share * 1e14) / 1e14;
    }
    *entries[entry] = probability;
}

}  // namespace trellis::web
