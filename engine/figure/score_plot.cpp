#include "figure/score_plot.hpp"

#include <cmath>

#include "motif/distribution.hpp"

namespace trellis {

Plot score_plot(const FrequencyMatrix& frequencies, const ScoreMatrix& scores, const Background& background) {
    constexpr std::size_t bars = 70;
    constexpr std::size_t steps_per_bar = 24;
    // Far enough down to take in the bulk of the background.
    double mean = 0;
    double variance = 0;
    for (std::size_t position = 0; position < scores.width(); ++position) {
        double first_moment = 0;
        for (std::size_t letter = 0; letter < background.size(); ++letter) {
            const double bits = frequencies.probabilities[position][letter] > 0 ? scores.bits[position][letter] : 0;
            first_moment += background[letter] * bits;
            variance += background[letter] * bits * bits;
        }
        mean += first_moment;
        variance -= first_moment * first_moment;
    }
    const double best = scores.best();
    const double low = std::min(best - 1, std::max(scores.worst(), mean - 3 * std::sqrt(std::max(variance, 0.0))));
    const double bar = (best - low) / (bars - 1);
    const double step = bar / steps_per_bar;
    const std::vector<double> mass = score_histogram(scores, background, step, bars * steps_per_bar);

    // P_motif(word) = P_background(word) · 2^score
    std::vector<double> by_chance(bars);
    std::vector<double> as_sites(bars);
    for (std::size_t i = 0; i < mass.size(); ++i) {
        const std::size_t index = bars - 1 - i / steps_per_bar;
        by_chance[index] += mass[i] / bar;
        as_sites[index] += std::exp2(std::log2(mass[i]) + best - static_cast<double>(i) * step) / bar;
    }
    return {"Score distribution",
            "score (bits)",
            "density",
            {{"background words", ink::muted, histogram_outline(by_chance, low - bar, bar), true},
             {"the motif's words", ink::series[2], histogram_outline(as_sites, low - bar, bar), true}}};
}

}  // namespace trellis
