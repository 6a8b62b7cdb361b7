#include "motif/logo.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace trellis {

// Schneider and Stephens (1990), for s letters and n sites:
//   information R = Σ_a f_a log2(f_a / q_a), which is log2 s − H under a uniform background q
//   stack = max(0, R − e),  e = (s − 1) / (2 n ln 2),  letter = f_a · stack
//   Var R ≈ (Σ_a f_a log2²(f_a / q_a) − R²) / n + (s − 1) / (2 n² ln² 2)      (Basharin 1959; Harris 1975)
std::vector<LogoStack> logo_stacks(const Motif& motif, const LogoSettings& settings) {
    const FrequencyMatrix frequencies = estimate(motif, {settings.pseudocount, settings.background});
    const ScoreMatrix scores = log_odds(frequencies, settings.background);
    const auto letters = static_cast<double>(settings.background.size());
    std::vector<LogoStack> stacks(motif.width());
    for (std::size_t position = 0; position < motif.width(); ++position) {
        LogoStack& stack = stacks[position];
        stack.occupancy = motif.occupancy(position);
        const double sites = motif.total(position);
        if (sites == 0) continue;
        const std::span<const double> f = frequencies.probabilities[position];
        const std::span<const double> bits = scores.bits[position];
        double second_moment = 0;
        for (std::size_t a = 0; a < f.size(); ++a) {
            if (f[a] == 0) continue;
            stack.information += f[a] * bits[a];
            second_moment += f[a] * bits[a] * bits[a];
        }
        if (motif.sites_known && settings.units == LogoUnits::bits) {
            const double bias = (letters - 1) / (2 * sites * std::numbers::ln2);
            const double spread = std::max(0.0, second_moment - stack.information * stack.information);
            stack.correction = settings.correction ? bias : 0;
            stack.error = std::sqrt(spread / sites + bias / (sites * std::numbers::ln2));
        }
        const double scale =
            settings.units == LogoUnits::probability ? 1 : std::max(0.0, stack.information - stack.correction);
        for (std::size_t a = 0; a < f.size(); ++a) {
            if (f[a] == 0) continue;
            const double height = settings.units == LogoUnits::log_odds ? bits[a] : f[a] * scale;
            stack.letters.push_back({static_cast<Symbol>(a), height});
            (height < 0 ? stack.depth : stack.height) += std::abs(height);
        }
        std::ranges::stable_sort(stack.letters, {}, &LogoLetter::height);
    }
    return stacks;
}

std::optional<std::string> why_flat(std::span<const LogoStack> stacks) {
    if (std::ranges::any_of(stacks, [](const LogoStack& stack) { return stack.height > 0; }) ||
        stacks.front().correction == 0)
        return std::nullopt;
    return std::format(
        "every height is 0: with so few sites the small-sample correction, {} bits, exceeds the information; add "
        "sites, or switch it off",
        rounded(stacks.front().correction));
}

}  // namespace trellis
