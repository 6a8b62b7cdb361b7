#include "profile/priors.hpp"

#include <algorithm>
#include <cmath>

namespace trellis {
namespace {

double sum_of(std::span<const double> values) { return std::accumulate(values.begin(), values.end(), 0.0); }

// Stirling's series, after stepping up to where it is good to 1e-10. It is twice as fast as lgamma, and thread-safe.
double log_gamma(double x) {
    constexpr double half_log_two_pi = 0.9189385332046727;
    double skipped = 1;
    for (; x < 7; ++x) skipped *= x;
    const double r = 1 / (x * x);
    return (x - 0.5) * std::log(x) - x + half_log_two_pi - std::log(skipped) +
           (1.0 / 12 - r * (1.0 / 360 - r * (1.0 / 1260 - r / 1680))) / x;
}

// clang-format off
// Blocks9 (Sjölander et al. 1996), in the order ACDEFGHIKLMNPQRSTVWY.
Priors protein_priors() {
    return {DirichletMixture({
                {.178091, {.270671, .039848, .017576, .016415, .014268, .131916, .012391, .022599, .020358, .030727,
                           .015315, .048298, .053803, .020662, .023612, .216147, .147226, .065438, .003758, .009621}},
                {.056591, {.021465, .010300, .011741, .010883, .385651, .016416, .076196, .035329, .013921, .093517,
                           .022034, .028593, .013086, .023011, .018866, .029156, .018153, .036100, .071770, .419641}},
                {.0960191, {.561459, .045448, .438366, .764167, .087364, .259114, .214940, .145928, .762204, .247320,
                           .118662, .441564, .174822, .530840, .465529, .583402, .445586, .227050, .029510, .121090}},
                {.0781233, {.070143, .011140, .019479, .094657, .013162, .048038, .077000, .032939, .576639, .072293,
                           .028240, .080372, .037661, .185037, .506783, .073732, .071587, .042532, .011254, .028723}},
                {.0834977, {.041103, .014794, .005610, .010216, .153602, .007797, .007175, .299635, .010849, .999446,
                           .210189, .006127, .013021, .019798, .014509, .012049, .035799, .180085, .012744, .026466}},
                {.0904123, {.115607, .037381, .012414, .018179, .051778, .017255, .004911, .796882, .017074, .285858,
                           .075811, .014548, .015092, .011382, .012696, .027535, .088333, .944340, .004373, .016741}},
                {.114468, {.093461, .004737, .387252, .347841, .010822, .105877, .049776, .014963, .094276, .027761,
                           .010040, .187869, .050018, .110039, .038668, .119471, .065802, .025430, .003215, .018742}},
                {.0682132, {.452171, .114613, .062460, .115702, .284246, .140204, .100358, .550230, .143995, .700649,
                           .276580, .118569, .097470, .126673, .143634, .278983, .358482, .661750, .061533, .199373}},
                {.234585, {.005193, .004039, .006722, .006121, .003468, .016931, .003647, .002184, .005019, .005990,
                           .001473, .004158, .009055, .003630, .006583, .003172, .003690, .002967, .002772, .002686}},
            }),
            DirichletMixture({{1, {681, 120, 623, 651, 313, 902, 241, 371, 687, 676,
                                   143, 548, 647, 415, 551, 926, 623, 505, 102, 269}}}),
            {.7939, .0278, .0135, .1551, .1331, 0, .9002, 0, .5630}};
}

Priors nucleic_priors() {
    return {DirichletMixture({{.24, {.16, .45, .12, .39}}, {.26, {.09, .03, .09, .04}},
                              {.08, {1.29, .40, 6.58, .51}}, {.42, {1.74, 1.49, 1.57, 1.95}}}),
            DirichletMixture({{1, {1, 1, 1, 1}}}),
            {2, .1, .1, .12, .4, 0, .5, 0, 1}};
}
// clang-format on

}  // namespace

DirichletMixture::DirichletMixture(std::vector<Component> components)
    : components_(std::move(components)), log_gammas_(components_) {
    for (Component& logs : log_gammas_) {
        logs.weight = log_gamma(sum_of(logs.pseudocounts));
        for (double& value : logs.pseudocounts) value = log_gamma(value);
    }
}

// P(j | c) ∝ q_j · Γ(|α_j|) / Γ(|c| + |α_j|) · Π_a Γ(c_a + α_ja) / Γ(α_ja)
std::vector<double> DirichletMixture::posteriors(std::span<const double> counts) const {
    if (components_.size() == 1) return {1};
    std::vector<double> shares;
    const double total = sum_of(counts);
    for (std::size_t j = 0; j < components_.size(); ++j) {
        const std::vector<double>& alpha = components_[j].pseudocounts;
        double nats = log_gammas_[j].weight - log_gamma(total + sum_of(alpha));
        for (std::size_t a = 0; a < counts.size(); ++a) {
            if (counts[a] > 0) nats += log_gamma(counts[a] + alpha[a]) - log_gammas_[j].pseudocounts[a];
        }
        shares.push_back(nats);
    }
    const double largest = std::ranges::max(shares);
    for (std::size_t j = 0; j < shares.size(); ++j) shares[j] = components_[j].weight * std::exp(shares[j] - largest);
    const double all = sum_of(shares);
    for (double& share : shares) share /= all;
    return shares;
}

// p_a = Σ_j P(j | c) · (c_a + α_ja) / (|c| + |α_j|)
void DirichletMixture::estimate(std::span<double> counts) const {
    std::vector<double> factors = posteriors(counts);
    const double total = sum_of(counts);
    for (std::size_t j = 0; j < factors.size(); ++j) factors[j] /= total + sum_of(components_[j].pseudocounts);
    for (std::size_t a = 0; a < counts.size(); ++a) {
        const double count = std::exchange(counts[a], 0);
        for (std::size_t j = 0; j < factors.size(); ++j)
            counts[a] += factors[j] * (count + components_[j].pseudocounts[a]);
    }
}

const Priors& Priors::of(AlphabetKind alphabet) {
    static const Priors protein = protein_priors();
    static const Priors nucleic = nucleic_priors();
    return alphabet == AlphabetKind::protein ? protein : nucleic;
}

}  // namespace trellis
