#pragma once

#include "profile/profile.hpp"

namespace trellis {

// A prior that is a mixture of Dirichlet distributions.
class DirichletMixture {
public:
    struct Component {
        double weight;
        std::vector<double> pseudocounts;
    };

    explicit DirichletMixture(std::vector<Component> components);

    std::span<const Component> components() const { return components_; }
    // P(component | counts)
    std::vector<double> posteriors(std::span<const double> counts) const;
    // Replaces counts by their posterior mean probabilities.
    void estimate(std::span<double> counts) const;

private:
    std::vector<Component> components_;
    std::vector<Component> log_gammas_;  // of each pseudocount, and as the weight that of their sum
};

// HMMER 3's priors.
struct Priors {
    DirichletMixture match;
    DirichletMixture insert;
    std::array<double, move_count> moves;

    static const Priors& of(AlphabetKind alphabet);
};

}  // namespace trellis
