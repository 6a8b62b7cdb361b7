#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "hmm/model.hpp"

namespace trellis {

struct Problem {
    std::string message;
    std::size_t line = 0;
    std::optional<Row> unnormalised;  // set if normalising this row would mend it
};

std::vector<Problem> find_problems(const Hmm& hmm);

// The model ready for use, with rounded rows rescaled. Throws its first problem, as a fault of `file`.
Hmm validated(Hmm hmm, const std::string& file, Notes& notes);

// The silent states, each after the silent states that lead to it. Those on or after a cycle are left out.
std::vector<State> silent_order(const Hmm& hmm);

// Whether probabilities that were rounded for print could sum to 1.
bool sums_to_one_within_rounding(std::span<const double> probabilities);

}  // namespace trellis
