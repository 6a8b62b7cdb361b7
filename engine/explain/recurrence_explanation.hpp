#pragma once

#include "core/number_scale.hpp"
#include "explain/explanation.hpp"

namespace trellis {

// Any DP cell as "emission · (max or Σ of source · transition)", whatever the model.
struct Recurrence {
    struct Term {
        std::string source;
        double value;  // these three in nats
        double transition;
        std::optional<double> emission;
        bool taken = false;
    };

    std::string cell;     // "v_L(4)"
    std::string formula;  // its right-hand side in symbols
    bool maximises = false;
    std::string source_heading = "From";
    std::vector<Term> terms;
    std::optional<double> emission;
    double value = 0;
};

// The formula, the table of terms, and the result.
void explain_recurrence(Explanation& why, Recurrence recurrence, NumberScale scale);

// "x = a · b / c = d", or with sums for logarithms.
std::string posterior_formula(const std::string& left, double forward, double backward, double total, double posterior,
                              NumberScale scale);

}  // namespace trellis
